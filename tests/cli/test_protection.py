"""Words given anonymously never go to a name, in generated passages with both kinds of source."""

import json
import random

NAMED = {
    "she": [("Nina Cole", "Cole"), ("Ana Ruiz", "Ruiz"), ("Oyelaran Dube", "Dube")],
    "he": [("Tom Vale", "Vale"), ("Marcus Obuya", "Obuya"), ("Tenzin Arkwell", "Arkwell")],
}
ROLES = ["the ward manager", "the port's director", "a lawyer for the trust", "a nurse"]
UNNAMED = ["A nurse", "An employee", "One engineer", "A former deckhand", "A senior official"]
TERMS = [
    "who asked not to be named",
    "speaking on condition of anonymity",
    "who requested anonymity",
    "who did not want to be identified",
    "whose name is being withheld",
    "who declined to give {their} name",
    "who spoke anonymously for fear of reprisals",
    "who was not authorized to speak publicly",
    "who cannot be named for legal reasons",
    "whom the Courier agreed not to name",
    "whose identity we are protecting",
    "who asked that {their} name be kept secret",
    "granted anonymity to speak candidly",
    "speaking on background",
    "whose name we are not publishing",
]
BYSTANDING = [
    "{name} manages the site.",
    "{name}, {role}, did not return calls.",
    "{name}, {role}, declined to comment.",
    "The complaint was sent to {name}, {role}.",
    "{name} thanked the crew.",
    "A copy later reached {name}.",
    "{name} and Sam Ito own the site.",
    "{name}, {role}, was appointed in May. {surname} earns $90,000.",
]
SECRETS = ["I saw the crack myself", "We were told to keep quiet", "The logs had been rewritten"]
FOLLOWING = [
    "“{secret},” {they} said.",
    "{They} added: “{secret}.”",
    "“{secret}.”",
    "“{secret},” the {noun} said.",
    "“{secret},” they said.",
    "“{secret},” the source said.",
    "Police said {they} told them: “{secret}.”",
    "{secret}, according to the {noun}.",
    "“{secret},” {they} told the inquiry, adding that {they} was afraid.",
]
ALONE = [
    "“{secret},” {they} said on condition of anonymity.",
    "“{secret},” {they} said, asking not to be named.",
    "Speaking anonymously, {they} said: “{secret}.”",
    "“{secret},” said Maria, who asked that her surname not be used.",
    "“{secret},” Witness B told the court.",
    "An engineer and a manager, both of whom asked not to be named, said: “{secret}.”",
    "Police said a witness, who asked not to be identified, told them: “{secret}.”",
]
# Each shares a first name with someone who is named in full.
PSEUDONYMS = [
    "“It is unsafe,” said {first} (not {their} real name), a cleaner.",
    "{first}, whose name has been changed, said it was unsafe.",
    "“It is unsafe,” said {first}, who gave only one name.",
    "A cleaner, who we are calling {first}, said it was unsafe.",
    "A cleaner going by the alias {first} said it was unsafe.",
    "A cleaner named {first} (a pseudonym) said it was unsafe.",
    "A cleaner, identified only as {first}, said it was unsafe.",
    "{first} said it was unsafe. The Courier is using only {their} first name.",
    "{first}, who asked to be identified by {their} middle name, said it was unsafe.",
]


def passage(draw):
    they = draw.choice(["he", "she"])
    name, surname = draw.choice(NAMED[they])
    who, secret = draw.choice(UNNAMED), draw.choice(SECRETS)
    words = {
        "name": name,
        "first": name.split()[0],
        "surname": surname,
        "role": draw.choice(ROLES),
        "secret": secret,
        "they": they,
        "They": they.title(),
        "their": {"he": "his", "she": "her"}[they],
        "noun": who.split()[-1],
    }
    parts = draw.choice([[], ["{name} said the site was safe."], ["Maria Lopez owns the site."]])
    kind = draw.random()
    if kind < 0.2:
        parts = [draw.choice(PSEUDONYMS), draw.choice(BYSTANDING), "“{secret},” {first} said."]
    elif kind < 0.75:
        told = draw.choice([", said the hull was cracked.", ", came forward last week."])
        parts += [f"{who}, {draw.choice(TERMS)}{told}"]
        parts += draw.sample(BYSTANDING, draw.randrange(2))
        parts += [draw.choice(FOLLOWING)]
    else:
        parts += [draw.choice(BYSTANDING), draw.choice(ALONE)]
    text = "".join(part + draw.choice([" ", "\n\n"]) for part in parts)
    return text.format(**words).strip(), secret


def test_no_secret_is_credited_to_a_name(sayso):
    draw = random.Random(7)
    passages = [passage(draw) for _ in range(800)]
    lines = "".join(json.dumps({"text": text}) + "\n" for text, _ in passages)
    records = sayso.records("extract", "--input-format", "jsonl", stdin=lines)
    leaks, credited = [], 0
    for (text, secret), record in zip(passages, records, strict=True):
        for statement in record["statements"]:
            if not any(secret in text[start:end] for start, end in statement["content"]):
                continue
            speakers = [
                i for i in (statement["speaker"], *statement["co_speakers"]) if i is not None
            ]
            sources = [record["sources"][i] for i in speakers]
            credited += bool(speakers)
            leaks += [text for s in sources if s["kind"] != "anonymous" and s["name"] != "Police"]
        leaks += [
            text for s in record["sources"] if s["anonymity_reason"] and s["kind"] != "anonymous"
        ]
    assert leaks == []
    assert credited > len(passages) / 2  # silence alone would pass the test above

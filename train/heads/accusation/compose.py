"""Invented sentences for the beats that the corpora lack: frames crossed with deeds, seeded."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).parent
FORMS = ("do", "did", "done", "doing", "does")
CHOICE = re.compile(r"\(([^()]*)\)")
BAR = re.compile(r"\|(?![a-z]+\])")  # not the bar of a [mark|class]
SLOT = re.compile(r"\{([^{}]+)\}")
DOUBLING = re.compile(r"^[^aeiou]*[aeiou][bdgmnpt]$|^(commit|submit|kidnap|transfer)$")

Deed = dict[str, str]  # by form


def _rows(name: str) -> list[str]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def _choices(text: str) -> list[str]:
    return [choice.strip() for choice in text.split(";") if choice.strip()]


def _inflect(verb: str, past: str = "", participle: str = "") -> list[str]:
    stem = verb + verb[-1] if DOUBLING.search(verb) else re.sub(r"(?<!e)e$", "", verb)
    softened = re.sub(r"(?<=[^aeiou])y$", "i", stem)
    past = past or softened + "ed"
    doing = verb[:-2] + "ying" if verb.endswith("ie") else stem + "ing"
    does = (
        re.sub("y$", "i", verb) + "es"
        if re.search(r"([^aeiou]y|[sxo]|sh|ch)$", verb)
        else verb + "s"
    )
    return [verb, past, participle or past, doing, "has" if verb == "have" else does]


def _deeds(column: int) -> list[Deed]:
    deeds = []
    for row in _rows("deeds.txt"):
        cells = [*row.split("|"), ""]
        verbs = _inflect(*cells[0].split())
        for rest in _choices(cells[column]):
            phrases = (f"{verb} {rest}".removesuffix(" .") for verb in verbs)
            deeds.append(dict(zip(FORMS, phrases, strict=True)))
    return deeds


class _Composer:
    def __init__(self) -> None:
        self.random = random.Random(1)
        self.deeds = {"": _deeds(1), "+": _deeds(2)}
        pairs = (row.split(":", 1) for row in _rows("phrases.txt"))
        self.phrases = {name: _choices(choices) for name, choices in pairs}
        self.owner = "his"

    def party(self, slot: str, label: str) -> str:
        """One of the ways in which news brings someone in, with the label on its head."""
        end = "" if slot.islower() else ","
        name = f"[{{first}} {{last}}|{label}]"
        people = [name, f"[{{last}}|{label}]", f"{{title}} {name}"]
        bodies = [f"[{{firm}}|{label}]"]
        if slot not in ("N", "X's"):
            pronoun = self.random.choice(("him", "her") if slot.islower() else ("he", "she"))
            people += [f"[{pronoun}|{label}]", f"(the|a) [{{job}}|{label}]"]
            people += [
                f"{name}, (44|a former {{job}}|a {{job}} at the {{body}}|58, of Dunmore){end}"
            ]
            people += [f"(the|her|their) {{job}}, {name}{end}"]
            bodies += [bodies[0], f"the [{{body}}|{label}]"]
        personal = slot in "PpYy" or self.random.random() < 0.65
        if slot not in "Yy":
            self.owner = self.random.choice(("his", "her")) if personal else "its"
        return self.random.choice(people if personal else bodies) + "’s" * (slot == "X's")

    def fill(self, slot: str, label: str) -> str:
        form = slot.removesuffix("+")
        if form in FORMS:
            return self.random.choice(self.deeds[slot[len(form) :]])[form]
        if slot in self.phrases:
            return self.random.choice(self.phrases[slot])
        # Few of the bystanders are labelled, or they would swamp the rest.
        party = self.party(slot, "none" if slot in "Yy" else label)
        unlabelled = slot in "Yy" and self.random.random() < 0.8
        return re.sub(r"\[|\|none\]", "", party) if unlabelled else party

    def sentence(self, frame: str, label: str) -> str:
        text = frame
        while CHOICE.search(text) or SLOT.search(text):
            while CHOICE.search(text):
                text = CHOICE.sub(lambda found: self.random.choice(BAR.split(found[1])), text)
            text = SLOT.sub(lambda found: self.fill(found[1], label), text)
        text = re.sub(r",([,.])", r"\1", text.replace("~", self.owner))
        text = re.sub(r"\ba (?=\[?[aeio])", "an ", text)
        return re.sub(r"[A-Za-z]", lambda letter: letter[0].upper(), text, count=1)


def compose() -> Iterator[str]:
    composer = _Composer()
    for row in _rows("frames.txt"):
        label, count, frame = row.split(" ", 2)
        for _ in range(int(count)):
            yield composer.sentence(frame, label)

"""What `trace` takes for a claim, and who it takes for an origin."""

import pytest
from archive_records import lines, sql

CLAIM = "Carl Voss shredded the audit"
VOUCHED = "Ann Lee said Carl Voss shredded the audit."


def ingest(sayso, *texts):
    records = (
        {"id": f"s{n}", "outlet": f"Paper {n}", "date": f"2024-03-{n + 1:02}", "text": text}
        for n, text in enumerate(texts)
    )
    sayso("ingest", "--input-format", "jsonl", stdin=lines(records))


def trace(sayso, claim, *options):
    return sayso.records("trace", *options, claim)[0]


def ids(appearances):
    return [row["id"] for row in appearances]


def names(voices):
    return [voice["name"] for voice in voices]


@pytest.mark.parametrize(
    ("claim", "other", "same"),
    [
        (
            "the Marlow factory laid off 200 employees",
            "the Marlow plant won an award",
            "the Marlow plant fired 200 workers",
        ),
        (
            "Norland paid the Brack rebels to kill Dorian soldiers",
            "the Brack rebels killed a Dorian soldier",
            "Norland paid the Brack rebels to kill Dorian soldiers",
        ),
        ("Tom Dunn paid Carl Voss", "Carl Voss paid Tom Dunn", "Carl Voss was paid by Tom Dunn"),
        ("Tom Dunn paid Carl Voss", "Di Fox paid Carl Voss", "Dunn had paid Voss"),
        ("Eve Holt resigned", "Eve Holt knew that her deputy had resigned", "Holt stepped down"),
        ("Carl Voss has pneumonia", "Voss treats pneumonia", "Voss had pneumonia"),
        ("Tom Dunn is dead", "Tom Dunn thinks the bill is dead", "Dunn, 80, is dead"),
        ("the ferry sank", "the ferry rescued the crew of a trawler that sank", "a ferry had sunk"),
        (
            "Voss told Dunn to lie to the inspectors",
            "Dunn told Voss to lie to the inspectors",
            "Voss ordered Dunn to mislead the inspectors",
        ),
        (
            "doctors treated 40 students after the explosion",
            "doctors treated 40 students after the flood",
            "physicians treated 40 pupils after the blast",
        ),
        (
            "Di Fox sold her boat before the auction",
            "Di Fox sold her horse before the auction",
            "Fox had sold the boat days before the auction",
        ),
        (
            "the port lost about 1,500 containers",
            "the port lost 150 containers",
            "the port lost 1,475 containers",
        ),
    ],
)
def test_the_same_claim_and_a_near_one(sayso, claim, other, same):
    ingest(sayso, f"Ann Lee said {other}.", f"Bo Park said {same}.")
    found = trace(sayso, claim)
    assert (found["first"]["id"], found["origins"]) == ("s1", [1, 1])
    assert ids(found["appearances"]) == ["s1"]


def test_another_figure_is_shown_as_that(sayso):
    ingest(sayso, "Ann Lee said the bridge cost $2 million.", "The bridge cost $9 million.")
    found = trace(sayso, "the bridge cost $9 million")
    assert [(row["id"], row["figure"]) for row in found["other_figures"]] == [("s0", "$2 million")]
    assert (found["first"]["id"], found["first"]["speaker"]) == ("s1", None)
    assert "With another figure" in sayso("trace", "the bridge cost $9 million").stdout


HEADINGS = [
    ("supposed", "“If Carl Voss shredded the audit, he must resign,” Bo Park said."),
    ("supposed", "Bo Park said Carl Voss may have shredded the audit."),
    ("supposed", "Bo Park said he hoped that Carl Voss had shredded the audit."),
    ("supposed", "Bo Park said Carl Voss considered shredding the audit."),
    ("asked", "Bo Park asked whether Carl Voss shredded the audit."),
    ("passed_on", "Bo Park said he had read reports that Carl Voss shredded the audit."),
    ("passed_on", "Bo Park said he had heard that Carl Voss shredded the audit."),
    ("reacted", "“I am appalled that Carl Voss shredded the audit,” Bo Park said."),
    ("reacted", "Bo Park said it was outrageous that Carl Voss shredded the audit."),
    ("mocked", "Bo Park joked that Carl Voss shredded the audit."),
    ("denied", "Bo Park said Carl Voss did not shred the audit."),
    ("denied", "Bo Park said it was not true that Carl Voss shredded the audit."),
    ("denied", "Bo Park denied that Carl Voss shredded the audit."),
]


@pytest.fixture(scope="module")
def talk(module_sayso):
    ingest(module_sayso, VOUCHED, *(text for _, text in HEADINGS))
    return trace(module_sayso, CLAIM)


def test_only_who_vouches_is_an_origin(talk):
    assert (names(talk["credited"]), talk["origins"]) == (["Ann Lee"], [1, 1])


@pytest.mark.parametrize("heading", sorted({heading for heading, _ in HEADINGS}))
def test_the_others_have_headings_of_their_own(talk, heading):
    stories = sum(own == heading for own, _ in HEADINGS)
    assert [(voice["name"], voice["stories"]) for voice in talk[heading]] == [("Bo Park", stories)]


@pytest.mark.parametrize(
    "rejection",
    [
        "Bo Park said the denial was “not true.”",
        "Bo Park said that was not true.",
        "Bo Park rejected Voss's denial that he shredded the audit.",
    ],
)
def test_rejecting_a_denial_is_not_denying_the_claim(sayso, rejection):
    ingest(sayso, f"{VOUCHED} Voss denied it. {rejection}")
    assert names(trace(sayso, CLAIM)["denied"]) == ["Carl Voss"]


def test_an_opposite_contradicts(sayso):
    ingest(sayso, "Ann Lee said the council approved the harbour budget.")
    found = trace(sayso, "the council rejected the harbour budget")
    assert (found["credited"], found["origins"]) == ([], [0, 0])


def test_the_text_shows_whole_sentences_and_says_when_nobody_is_credited(sayso):
    ingest(sayso, f"{CLAIM}. Voss denied the allegation.")
    text = " ".join(sayso("trace", CLAIM).stdout.split())
    assert "No story credits anyone for it." in text
    assert "Carl Voss denies · 1:1 Voss denied the allegation." in text


def test_a_question_is_not_the_first_and_later_retellings_are_no_origins(sayso):
    ingest(sayso, f"Cy Roe asked whether {CLAIM}.", f"{CLAIM}.", f"In the end {CLAIM} himself.")
    found = trace(sayso, CLAIM)
    assert (found["first"]["id"], found["articles"], found["origins"]) == ("s1", 3, [1, 1])


def test_a_doubtful_match_is_only_possibly_earlier(sayso):
    ingest(sayso, "Cy Roe said Carl Voss burned the audit.", VOUCHED)
    found = trace(sayso, CLAIM)
    assert (ids(found["possibly_earlier"]), ids(found["appearances"])) == (["s0"], ["s1"])
    found = trace(sayso, CLAIM, "--until", "2024-03-01")
    assert (found["first"], found["origins"], ids(found["possibly_earlier"])) == (
        None,
        [0, 0],
        ["s0"],
    )


def test_drift_is_in_whole_phrases(sayso):
    ingest(sayso, VOUCHED, "Bo Park said Carl Voss shredded the secret audit of the port.")
    assert [(each["text"], each["added"]) for each in trace(sayso, CLAIM)["wordings"]] == [
        (CLAIM, None),
        ("Carl Voss shredded the secret audit of the port", "the secret audit of the port"),
    ]


def test_a_wording_is_the_claim_and_not_the_sentence_around_it(sayso):
    ingest(
        sayso,
        VOUCHED,
        "“Carl Voss shredded the ‘final’ audit,” Bo Park said.",
        "On a wet Tuesday in the middle of last winter, Carl Voss shredded the port's audit, which "
        "three accountants from the capital had spent most of the previous year writing.",
        "Di Fox asked whether Carl Voss really shredded the audit.",
    )
    found = trace(sayso, CLAIM)
    assert [each["text"] for each in found["wordings"]] == [
        CLAIM,
        "Carl Voss shredded the final audit",
        "Carl Voss shredded the port's audit",
    ]
    assert [row["wording"] for row in found["appearances"]] == [0, 1, 2, None]


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        (
            "Carl Voss refuses to release his tax returns",
            "Carl Voss's unwillingness to release his tax returns was well known",
        ),
        (
            "Judge Eve Holt is biased because she owns ferry shares",
            "Judge Eve Holt cannot be impartial because she owns ferry shares",
        ),
        (
            "Eve Holt complained to Tom Dunn that his summary did not capture the ferry report",
            "Eve Holt complained to Tom Dunn about his summary of the ferry report",
        ),
    ],
)
def test_a_negation_that_agrees_is_no_denial(sayso, claim, said):
    ingest(sayso, f"Ann Lee said {claim}.", f"Bo Park said {said}.")
    found = trace(sayso, claim)
    assert (ids(found["appearances"]), found["denied"]) == (["s0", "s1"], [])


def test_striking(sayso):
    ingest(sayso, f"It rained. {VOUCHED} Voss denied it.", f"Bo Park said {CLAIM}.")
    whole = trace(sayso, CLAIM)
    assert (whole["origins"], names(whole["denied"])) == ([2, 2], ["Carl Voss"])
    assert "· 1:1" in " ".join(sayso("trace", CLAIM).stdout.split())
    struck = trace(sayso, CLAIM, "--strike", "1:1")
    assert (struck["first"]["id"], struck["origins"], struck["denied"]) == ("s1", [1, 1], [])
    assert ids(struck["struck"]) == ["s0"]
    # It lasts, whatever the claim's case and the article's version, and binds no other claim.
    ingest(sayso, f"It snowed. It rained. {VOUCHED}")
    assert ids(trace(sayso, f"{CLAIM}!".replace("audit", "Audit"))["struck"]) == ["s0"]
    assert trace(sayso, "Voss shredded the audit")["struck"] == []
    assert trace(sayso, CLAIM, "--strike", "s1")["first"] is None
    assert trace(sayso, CLAIM, "--restore", "s0", "--restore", "2:0")["origins"] == [2, 2]
    assert sql(sayso, "SELECT count(*), count(undone) FROM strikes") == [(2, 2)]


@pytest.mark.parametrize(
    ("option", "place", "message"),
    [
        ("--strike", "1:9", "article 1 has no sentence 9"),
        ("--strike", "7:0", "there is no article 7"),
        ("--strike", "nothing", 'no article has the id, URL or file "nothing"'),
        ("--restore", "1:0", "is not struck from this claim"),
    ],
)
def test_a_wrong_strike_is_refused(sayso, option, place, message):
    ingest(sayso, VOUCHED)
    assert message in sayso("trace", option, place, CLAIM, status=2).stderr
    assert sql(sayso, "SELECT count(*) FROM strikes") == [(0,)]


def test_the_first_report_is_known_by_its_echoes(sayso):
    """It lacks the claim's verb, but has the details of the next days' reports."""
    early = "Taxpayers met the cost of a private jet that took Eve Holt on a ski holiday to Alden."
    ingest(
        sayso,
        "Governor Eve Holt opened a school on Monday.",
        early,
        "Eve Holt billed taxpayers for her holiday, a private jet to an Alden ski resort.",
        "Holt billed taxpayers for a holiday at a ski resort in Alden, reached by private jet.",
        "Auditors said Holt had billed taxpayers for the private jet of her Alden ski holiday.",
    )
    claim = "Eve Holt billed taxpayers for her holiday"
    assert trace(sayso, claim)["first"]["id"] == "s1"
    assert trace(sayso, claim, "--until", "2024-03-02")["first"] is None


def test_within_a_day_the_first_has_most_of_the_claim(sayso):
    claim = "the ferry failed two safety inspections in January"
    texts = ["Reportedly the ferry failed inspections.", f"Reportedly {claim}."]
    sayso("ingest", stdin=lines({"date": "2024-03-01", "text": text} for text in texts))
    found = trace(sayso, claim)
    assert [row["sure"] for row in found["appearances"]] == [True, True]
    assert found["first"]["article"] == 2


def test_who_tells_only_the_background_is_not_credited(sayso):
    ingest(
        sayso, "Carl Voss resigned after Ann Lee announced the closure of the Marlow ferry line."
    )
    found = trace(sayso, "Carl Voss resigned after the closure of the Marlow ferry line")
    assert (found["first"]["speaker"], found["credited"]) == (None, [])


def test_a_plain_statement_long_before_the_rest_is_the_first(sayso):
    later = [f"On day {day} of the inquiry, Bo Park said {CLAIM}." for day in range(20)]
    ingest(sayso, *later)
    early = {
        "id": "early",
        "date": "2022-01-05",
        "text": "Voss had shredded an audit, Cy Roe said.",
    }
    sayso("ingest", "--input-format", "jsonl", stdin=lines([early]))
    assert trace(sayso, CLAIM)["first"]["id"] == "early"


def test_a_retelling_is_shown_once(sayso):
    ingest(
        sayso,
        "Ann Lee said Carl Voss shredded the secret audit.",
        "Bo Park said Voss destroyed the audit.",
    )
    first, second = trace(sayso, CLAIM)["wordings"]
    assert second["dropped"] == first["text"]
    drift = sayso("trace", "--width", 200, CLAIM).stdout.split("drifted\n")[1].split("\n\n")[0]
    assert drift == f"  2024-03-01 {first['text']}\n  2024-03-02 {second['text']}"


def test_beside_the_very_words_other_words_need_a_higher_chance(sayso):
    claim = "the diver died in a fistfight inside the warehouse"
    ingest(sayso, "Bo Park said the diver was killed.", f"Ann Lee said {claim}.")
    found = trace(sayso, claim)
    assert (ids(found["appearances"]), ids(found["possibly_earlier"])) == (["s1"], ["s0"])
    assert names(found["credited"]) == ["Ann Lee"]


def test_a_changed_word_that_other_reports_bear_out_is_shown_but_not_sure(sayso):
    claim = "Eve Holt threatened to close the Alden museum"
    speakers = ["Ann Lee", "Bo Park", "Cy Roe", "Di Fox", "Gil Ames"]
    ingest(
        sayso,
        *(f"{speaker} said {claim} over its debts." for speaker in speakers),
        "Eve Holt vowed to close the Alden museum over its debts.",
        "Eve Holt threatened to close the Alden road.",
        "Tom Dunn threatened to close the Alden museum.",
    )
    later = trace(sayso, claim)["appearances"][len(speakers) :]
    assert [(row["id"], row["sure"]) for row in later] == [("s5", False)]


def test_whoever_is_said_to_have_given_an_order_does_not_vouch_for_that(sayso):
    ingest(sayso, "Carl Voss personally directed Tom Dunn to lie to the inspectors.")
    found = trace(sayso, "Voss told Dunn to lie to the inspectors")
    assert (found["first"]["speaker"], found["credited"]) == (None, [])


def test_most_of_the_words_in_their_order_count(sayso):
    claim = "ferry strikes are good and easy to win"
    speakers = ["Ann Lee", "Bo Park", "Cy Roe", "Di Fox", "Gil Ames"]
    ingest(
        sayso,
        *(f"{speaker} said {claim} at a rally in Marlow." for speaker in speakers),
        *["It rained."] * 23,
        "It rained in Marlow. Ferry strikes are not easy to win.",
        "It rained in Marlow. Ferry strikes are good and easy to join.",
    )
    later = trace(sayso, claim)["appearances"][len(speakers) :]
    assert [(row["id"], row["relation"]) for row in later] == [("s28", "contradiction")]

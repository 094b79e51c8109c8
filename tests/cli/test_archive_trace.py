"""Tracing a claim."""

import pytest
from archive_records import (
    COURIER,
    PORT,
    RUIZ,
    VALE,
    anonymous,
    filler,
    load,
    newsroom,
    says,
    source,
    story,
)

CLAIM = "the ferry failed two safety inspections in January"
OFFICIAL = anonymous("an official")


def names(voices):
    return [voice["name"] for voice in voices]


def test_a_whole_trace(sayso):
    load(sayso, *newsroom())
    (trace,) = sayso.records("trace", CLAIM)
    assert (trace["first"]["id"], trace["first"]["relation"]) == ("courier-1", "quotation")
    assert (trace["articles"], trace["stories"], trace["origins"]) == (3, 2, [1, 1])
    assert names(trace["credited"]) == ["a senior official"]
    assert [(row["speaker"], row["figure"]) for row in trace["other_figures"]] == [
        ("Tom Vale", "three")
    ]
    assert names(trace["denied"]) == ["Ana Ruiz"]
    assert names(trace["declined"]) == ["Harbour Ministry"]
    assert trace["links"] == [{"outlet": "Beacon", "cites": "The Courier", "articles": 1}]
    drift = [(w["articles"], w["added"], w["dropped"]) for w in trace["wordings"]]
    assert drift == [(2, None, None), (1, None, "two safety inspections")]
    text = " ".join(sayso("trace", CLAIM).stdout.split())
    assert "from 1 independent source." in text and "Beacon cites The Courier" in text
    assert len(sayso("trace", CLAIM, "--format", "csv").stdout.splitlines()) == 8


def test_filters_that_leave_no_article_are_named_as_the_cause(sayso):
    load(sayso, *newsroom())
    for command in (["trace", CLAIM], ["search", "ferry"], ["sources"], ["audit"]):
        assert "no article passes those filters" in sayso(*command, "--outlet", "Harald").stderr
    assert "no statement matches" in sayso("search", "tram", "--outlet", "Herald").stderr


def test_unknown_dates_are_stated(sayso):
    load(sayso, story("a", says(RUIZ, CLAIM)))
    assert sayso.records("trace", CLAIM)[0]["first"]["date"] is None
    assert "Earliest: unknown" in sayso("trace", CLAIM).stdout
    load(sayso, story("b", says(VALE, CLAIM), date="2024-03-14"))
    assert sayso.records("trace", CLAIM)[0]["first"]["id"] == "b"
    assert "1 article of unknown date may be earlier" in sayso("trace", CLAIM).stdout


def test_two_hundred_stories_come_from_two_people(sayso):
    speakers = [RUIZ, VALE] * 100
    load(
        sayso, *(story(f"s{i}", says(who, CLAIM), outlet=f"P{i}") for i, who in enumerate(speakers))
    )
    (trace,) = sayso.records("trace", CLAIM)
    assert (trace["articles"], trace["origins"]) == (200, [2, 2])


@pytest.mark.parametrize(
    ("stories", "origins"),
    [
        ([[OFFICIAL], [OFFICIAL], [OFFICIAL]], [1, 3]),
        ([[OFFICIAL], [RUIZ]], [1, 2]),
        ([[OFFICIAL, RUIZ], [RUIZ]], [2, 2]),
        ([[anonymous("two officials")], [OFFICIAL]], [2, 3]),
        ([[OFFICIAL], [COURIER], [COURIER]], [1, 1]),
        ([[OFFICIAL], [source("the Courier report", "document")]], [1, 1]),
        ([[RUIZ], [PORT]], [1, 2]),
        ([[None], [None]], [1, 2]),
    ],
)
def test_origins(sayso, stories, origins):
    outlets = ["The Courier", "Herald", "Beacon"]
    load(
        sayso,
        *(
            story(outlet, *(says(who, CLAIM) for who in speakers), outlet=outlet)
            for outlet, speakers in zip(outlets, stories, strict=False)
        ),
    )
    assert sayso.records("trace", CLAIM)[0]["origins"] == origins


def test_copies_and_second_hand_reports_add_no_origin(sayso):
    copies = [
        story(name, says(OFFICIAL, CLAIM), body=filler(0), outlet=name)
        for name in ("Courier (Web)", "B")
    ]
    load(sayso, *copies, story("c", says(OFFICIAL, CLAIM, via=COURIER), outlet="C"))
    (trace,) = sayso.records("trace", CLAIM)
    assert (trace["origins"], trace["links"][0]["cites"]) == ([1, 1], "Courier (Web)")


@pytest.fixture(scope="module")
def wordings(module_sayso):
    texts = {
        "same": says(RUIZ, "The Ferry failed two safety inspections, in January"),
        "turned": says(RUIZ, "two January inspections of safety were failed by the old ferry"),
        "negated": says(VALE, "the ferry did not fail two safety inspections in January"),
        "denied": says(VALE, "that the ferry failed two safety inspections", "denies"),
        "topic": says(RUIZ, "safety on the ferry matters to everyone"),
        "far": says(RUIZ, f"the ferry {filler(1)} failed {filler(2)} safety {filler(3)} January"),
        "school": says(RUIZ, "the school will close in June"),
        "idiom": says(VALE, "it is what it is"),
    }
    load(module_sayso, *(story(name, said) for name, said in texts.items()))
    return module_sayso


@pytest.mark.parametrize(
    ("claim", "found"),
    [
        (CLAIM, "same:quotation turned:paraphrase negated:contradiction denied:contradiction"),
        (
            "the ferry never failed two safety inspections",
            "same:contradiction turned:contradiction negated:paraphrase denied:paraphrase",
        ),
        ("the bridge will close in June", ""),
        ("Ruiz says the school closes in June", "school:paraphrase"),
        ("It is what it is.", "idiom:quotation"),
    ],
)
def test_what_counts_as_the_claim(wordings, claim, found):
    appearances = wordings.records("trace", claim)[0]["appearances"]
    assert [f"{row['id']}:{row['relation']}" for row in appearances] == found.split()


def test_a_denial_of_something_else_is_no_reply(sayso):
    other = says(
        VALE, "taking bribes from a property developer during last year's election", "denies"
    )
    load(sayso, story("a", says(RUIZ, CLAIM), other))
    assert sayso.records("trace", CLAIM)[0]["denied"] == []


def test_a_quotation_may_make_the_claim_and_deny_something_else(sayso):
    records = [
        story("a", says(RUIZ, f"{CLAIM}, but I did nothing wrong", "denies")),
        story("b", says(VALE, f"It is false that {CLAIM}", "denies")),
    ]
    for record in records:
        record["statements"][0]["form"] = "direct"
    load(sayso, *records)
    (trace,) = sayso.records("trace", CLAIM)
    assert (names(trace["credited"]), names(trace["denied"])) == (["Ana Ruiz"], ["Tom Vale"])


def test_a_name_is_one_idea_and_may_be_abbreviated(sayso):
    load(
        sayso,
        story("short", says(RUIZ, "the HSB hid the inspection")),
        story("topic", says(RUIZ, "the Harbour Safety Board will meet about the inspection")),
    )
    (trace,) = sayso.records("trace", "the Harbour Safety Board hid an inspection")
    assert [row["id"] for row in trace["appearances"]] == ["short"]

"""The layouts of Nexis, Factiva and ProQuest exports: what is story, and what stands around it."""

import textwrap

import pytest

STORY = [
    "The island ferry was taken out of service on Monday after divers found a crack in its hull.",
    '"The ferry is safe, and we mean to keep it that way for years. Nobody was ever at risk," said '
    "Ana Ruiz, the director of the port.",
    "The union said that its members had reported the leak to Mr. Vale and to the directors of "
    "Corvane Lines twice in the course of last winter.",
]
HEADING = ["Ferry halted", "The Harbour Courier", "March 14, 2024 Thursday"]
NUMBER = "Document HARBCO0020240314ek3e00001"


def rtf(paragraphs):
    return "{\\rtf1 " + "\\par ".join(paragraphs) + "\\par}"


def nexis(heading=HEADING, labels=(), body=STORY):
    end = ["Load-Date: March 15, 2024", "End of Document"]
    return [*heading, "Length: 60 words", *labels, "Body", *body, *end]


def old_nexis(number, labels=("BYLINE: Mira Okoye", "LENGTH: 60 words")):
    heading = [f"{number} of 2 DOCUMENTS", *HEADING[1:], "Late Edition", HEADING[0]]
    return [*heading, *labels, *STORY, "LOAD-DATE: March 15, 2024", "LANGUAGE: ENGLISH"]


def assert_story(record):
    assert record["text"].split("\n\n") == STORY
    assert (record["title"], record["date"]) == ("Ferry halted", "2024-03-14")


NEXIS = {
    "abstract": nexis(body=["ABSTRACT", "A crack is found.", "FULL TEXT", *STORY]),
    "captions": nexis(body=[STORY[0], "PHOTO (COLOR): The quay.", *STORY[1:], "MAP: The route."]),
    "related": nexis(body=[*STORY, "Related Stories:", "Fares Rise", "Who Owns the Port?"]),
    "two-sources": nexis([HEADING[0], "Relay Blogs", *HEADING[1:]]),
    "cover": ["Documents (1)", "1. Ferry halted", *nexis([HEADING[0], "Relay", *HEADING[1:]])],
}


@pytest.mark.parametrize("write", [rtf, "\n".join])
@pytest.mark.parametrize("name", NEXIS)
def test_nexis_gives_the_story_alone(sayso, name, write):
    (record,) = sayso.records("extract", stdin=write(NEXIS[name]))
    assert_story(record)


def test_a_subheading_does_not_end_the_story(sayso):
    body = [STORY[0], "Related", STORY[1], "Photo: it shows a crack.", STORY[2]]
    (record,) = sayso.records("extract", stdin=rtf(nexis(body=body)))
    assert record["text"].split("\n\n") == body


def test_a_byline_gives_only_the_names(sayso):
    both = ["Mira Okoye", "Lee Dair"]
    bylines = {
        "By Mira Okoye and Lee Dair; Mira Okoye reported here, and Lee Dair from Skerry.": both,
        "Mira Okoye, Harbour Courier Staff Writer": both[:1],
        "Mira Okoye Harbour Courier": both[:1],
        "Mira Okoye, Skerry Post Staff Writer": both[:1],
        "Mira Okoye, Special to the Post": both[:1],
        "Mira Okoye, M.D., and Lee Dair, MBA": both,
        "Mira Okoye, Lee Dair Staff Writers": both,
        "Mira Okoye and Piet van der Dair": ["Mira Okoye", "Piet van der Dair"],
    }
    export = [line for byline in bylines for line in nexis(labels=[f"Byline: {byline}"])]
    records = sayso.records("extract", stdin=rtf(export))
    assert [record["authors"] for record in records] == [*bylines.values()]


@pytest.mark.parametrize(
    "labels",
    [
        ["BYLINE:", "Mira Okoye", "SECTION: ", "NEWS; Pg. 7", "LENGTH: 60 words"],
        ["BYLINE: Mira Okoye", "TYPE: News", "LENGTH: 60 words", "HIGHLIGHT:", "A crack.", "BODY:"],
    ],
)
def test_older_nexis_without_its_indents(sayso, labels):
    export = "\n\n".join(old_nexis(1, labels) + old_nexis(2, labels))
    first, second = sayso.records("extract", "--keep", "Language", stdin=export)
    assert_story(first)
    assert_story(second)
    assert (first["authors"], first["extra"]) == (["Mira Okoye"], {"Language": "ENGLISH"})


def factiva(body):
    return [
        "Ferry halted",
        "60 words",
        "14 March 2024",
        "Coast Wire",
        "English",
        "(c) 2024",
        *body,
        NUMBER,
    ]


@pytest.mark.parametrize("lines", [old_nexis(1) + old_nexis(2), nexis() * 2, factiva(STORY) * 2])
def test_an_export_saved_as_a_page_gives_every_article(sayso, lines):
    page = "<html><body>" + "".join(f"<br><div><p><span>{line}</span></p></div>" for line in lines)
    first, second = sayso.records("extract", stdin=page)
    assert_story(first)
    assert_story(second)


@pytest.mark.parametrize("width", [58, 62, 68, 74])
def test_factivas_wrapped_lines_are_joined(sayso, width):
    lines = [line for text in STORY for line in textwrap.wrap(text, width, initial_indent="    ")]
    wrapped = "\n".join(lines)
    page = (
        '<title>Factiva</title><div class="article enArticle"><div id=hd>Ferry halted</div>'
        f"<div>60 words</div><div>14 March 2024</div><pre>{wrapped}</pre><p>{NUMBER}</div>"
    )
    export = factiva([*lines, "(END) Coast Wire"])
    for data in (rtf(export), "\n".join(export), page):
        (record,) = sayso.records("extract", stdin=data)
        assert_story(record)


def test_proquests_story_goes_on_after_a_caption_or_a_label(sayso):
    body = [STORY[0], "CAPTION: The quay.", STORY[1], "Location: unknown.", STORY[2]]
    labels = ["CREDIT: x", "Author: Van Dair, Lee; Okoye, Mira", "Subject: Ferries; Ports"]
    rule = "_" * 60
    export = "\n\n".join([rule, "Ferry halted", "Full text: " + "\n\n".join(body), *labels, rule])
    (record,) = sayso.records("extract", "--keep", "Subject", stdin=export)
    assert record["text"].split("\n\n") == [body[0], *body[2:]]
    assert record["authors"] == ["Van Dair, Lee", "Okoye, Mira"]
    assert record["extra"] == {"Subject": "Ferries; Ports"}


def test_a_factiva_byline_with_a_note_is_not_the_headline(sayso):
    export = (
        "Ferry halted\nMira Okoye; Photographs by Lee Dair\n320 words\n14 March 2024\nCourier\n"
        "English\nCopyright 2024\n\nIt is safe.\n\nDocument DJDN000020240314ek3e001b9\n"
    )
    (record,) = sayso.records("extract", stdin=export)
    assert (record["title"], record["authors"]) == ("Ferry halted", ["Mira Okoye"])

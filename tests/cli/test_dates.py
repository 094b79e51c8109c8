"""What must not become a date. tests/cases/dates.jsonl has the values of those that must."""

import json

import pytest

LOOKALIKES = [
    "The army sent 2000 soldiers and about 1950 mules.",
    "The ticket cost $1999, and the trail climbs 1850 metres.",
    "Flight 1975 was diverted, and the office at 1900 Alder Street closed.",
    "Call 555-2019 for details.",
    "The temple was built in 1200 BC.",
    "Theresa Quill may march to the hall.",
    "June Halloran and April Voss opened the shop.",
    "The market is held every Saturday, and it floods in winter.",
    "Shops were full on Black Friday, the Sunday Telegraph reported.",
    "“It is an open question,” Ruiz said on the channel's “Today.”",
    "The fall of the cabinet surprised nobody.",
    "Prices doubled over the past year.",
    "It was her last day at the mill.",
    "The striker scored in the third quarter.",
    "The village has three shops today.",
    "The letter is dated 3/4/2021.",
    "The form gave February 30, 2021.",
    "He left two days before the vote.",
    "The mill closed a few years ago.",
    "Voting is in wards 4, 5 and 6.",
]

UNSETTLED = [
    ("The plant shut on Monday and will reopen next month.", []),
    ("It rained yesterday, as it did last October and two years ago.", []),
    ("The plant opened in 1974. It shut on March 3.", ["1974"]),
    ("The plant opened in 1974. Two days later it shut.", ["1974"]),
    ("It opened on 2 May 1974. It shut on Monday. A day later it burned.", ["1974-05-02"]),
    ("On March 14, 2024, the plant shut. It will reopen next year.", ["2024-03-14"]),
]


@pytest.fixture(scope="module")
def values(module_sayso):
    articles = [{"text": text, "date": "2024-03-14"} for text in LOOKALIKES]
    articles += [{"text": text} for text, _ in UNSETTLED]
    lines = "\n".join(map(json.dumps, articles))
    records = module_sayso.records("extract", "--input-format", "jsonl", stdin=lines)
    return {record["text"]: [date["value"] for date in record["dates"]] for record in records}


@pytest.mark.parametrize("text", LOOKALIKES)
def test_lookalikes_are_left_out(values, text):
    assert values[text] == []


@pytest.mark.parametrize(("text", "settled"), UNSETTLED)
def test_without_an_article_date_only_what_the_text_settles(values, text, settled):
    assert values[text] == settled


def test_a_span_holds_the_whole_phrase(sayso):
    text = "It shut on Monday, March 11, after a fire in late 2010 and a flood two years later."
    [record] = sayso.records("extract", "--date", "2024-03-14", stdin=text)
    spans = [text[slice(*date["span"])] for date in record["dates"]]
    assert spans == ["Monday, March 11", "late 2010", "two years later"]


@pytest.mark.parametrize("date", ["0001-01-01", "9999-12-31"])
def test_shifts_past_the_ends_of_the_calendar_are_left_out(sayso, date):
    text = "It shut yesterday and 999 centuries ago, and will open tomorrow or next year."
    [record] = sayso.records("extract", "--date", date, stdin=text)
    assert record["dates"] == []

"""What a researcher needs: sectors, kept columns, intervals, and a sample to check by hand."""

import csv
import io
import math

import pytest
from archive_records import RUIZ, anonymous, lines, load, says, source, sql, story

JUDGE = source("Ida Moss", sector="justice")
LEAKER = anonymous("an aide", sector="government", anonymity="granted")
PASSER = anonymous("a passer-by", sector="public", anonymity="incidental")


@pytest.fixture(scope="module")
def study(module_sayso):
    """Of 100 stories, 30 lead on a leak and 20 on a passer-by. One more is not in English."""
    leads = [LEAKER] * 30 + [PASSER] * 20 + [RUIZ] * 50
    stories = [
        story(
            f"s{i}",
            says(lead, f"pier {i} is shut"),
            says(JUDGE, "order"),
            extra={"desk": "city" if i % 10 else "sport"},
        )
        for i, lead in enumerate(leads)
    ]
    load(module_sayso, *stories, {**story("french"), "english": False, "extra": {"desk": None}})
    return module_sayso


def test_sectors_and_anonymity_in_rows_and_filters(study):
    rows = study.records("search", "--sector", "government,public", "--anonymity", "granted")
    assert [(row["sector"], row["anonymity"]) for row in rows] == [("government", "granted")] * 30
    assert [one["name"] for one in study.records("sources", "--sector", "justice")] == ["Ida Moss"]
    assert sql(study, "SELECT count(*) FROM statements WHERE anonymity = 'incidental'") == [(20,)]
    assert "choose from government" in study("search", "--sector", "x", status=2).stderr


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("sector", [("justice", 100), ("government", 30), ("public", 20), (None, 50)]),
        ("anonymity", [("granted", 30), ("incidental", 20), (None, 150)]),
        ("extra.desk", [("city", 180), ("sport", 20), (None, 0)]),
    ],
)
def test_groupings(study, by, groups):
    assert [(row[by], row["statements"]) for row in study.records("audit", "--by", by)] == groups
    assert groups[0][0] in study("audit", "--by", by, "--format", "html").stdout


def test_a_column_that_was_not_kept_is_an_error(study):
    assert "--keep" in study("audit", "--by", "extra.beat", status=2).stderr


def test_a_later_ingest_can_keep_more_columns(sayso):
    record = lines([{"id": "a", "text": "Ana Ruiz said that the pier is shut.", "desk": "city"}])
    sayso("ingest", stdin=record)
    sayso("ingest", "--keep", "desk", stdin=record)
    sayso("reanalyze", "--all")
    assert sayso.records("articles", "a")[0]["extra"] == {"desk": "city"}
    assert [row["version"] for row in sayso.records("articles")] == [1]


def test_an_unanalysed_article_is_no_story(study):
    (whole,) = study.records("audit")
    assert (whole["articles"], whole["unanalyzed"], whole["sources_per_story"]) == (100, 1, 2)
    assert [row["id"] for row in study.records("audit", "--show", "unanalyzed")] == ["french"]


def test_intervals(study):
    (whole,) = study.records("audit")
    assert whole["anonymous_lead_rate"] == 0.3  # the passers-by are left out
    reach = 1.96 * math.sqrt(0.3 * 0.7 / 100)
    intervals = whole["intervals"]
    assert intervals["anonymous_lead_rate"] == pytest.approx([0.3 - reach, 0.3 + reach], abs=0.02)
    assert intervals["sector_shares"]["justice"] == [0.5, 0.5]  # stories are drawn, not statements
    assert intervals["single_source_rate"] == pytest.approx([0, 0.0362], abs=0.0001)
    assert study.records("audit") == [whole] != study.records("audit", "--seed", 1)
    (row,) = csv.DictReader(io.StringIO(study("audit", "--format", "csv").stdout))
    assert float(row["anonymous_lead_rate_low"]) == intervals["anonymous_lead_rate"][0]


def test_a_small_group_is_marked(study):
    rows = study.records("audit", "--by", "extra.desk")
    assert [row["too_small"] for row in rows[:2]] == [False, True]
    assert "10*" in study("audit", "--by", "extra.desk").stdout


def test_a_sample_is_seeded_and_even(study):
    def sample(size, seed):
        rows = study.records("sample", "--size", size, "--seed", seed)
        return [(row["article"], row["statement"]) for row in rows]

    assert sample(10, 1) == sample(80, 1)[:10] != sample(10, 2)
    assert len(set(sample(999, 1))) == 200
    assert 28 < sum(article <= 50 for article, _ in sample(80, 3)) < 52


def test_a_filled_in_sheet_gives_the_precision(study):
    rows = list(csv.reader(io.StringIO(study("sample", "--size", 52).stdout)))

    def score(verdicts, status=0):
        with open(study.folder / "sheet.csv", "w", encoding="utf-8-sig", newline="") as sheet:
            filled = ([verdict, *row[1:]] for verdict, row in zip(verdicts, rows[1:], strict=True))
            csv.writer(sheet, delimiter=";").writerows([rows[0], *filled])
        return study("sample", "--score", "sheet.csv", status=status)

    done = score(["Yes"] * 44 + ["1"] + ["n "] * 5 + [""] * 2)
    assert done.stdout == "45 of 50 correct: precision 90.0% (95% interval 78.6–95.7%)\n"
    assert "2 rows are not filled in" in done.stderr
    assert "sheet.csv:3" in score(["y", "maybe"] + [""] * 50, 2).stderr
    assert "no row has" in score([""] * 52, 2).stderr

"""check, diff and the archive from Python give what the command line gives."""

import dataclasses
import datetime

import pytest

import sayso

CLAIM = "the crack in the hull had doubled in length by February"


def assert_same(found, printed):
    """Each field of each record is that of the program's line."""
    assert found and len(found) == len(printed)
    for record, line in zip(found, printed, strict=True):
        for key, value in dataclasses.asdict(record).items():
            if not isinstance(value, dict | list):
                assert (list(value) if isinstance(value, tuple) else value) == line[key], key


def test_check(examples, program):
    draft = examples / "ferry.txt"
    findings = sayso.check(draft)
    assert_same(findings, program("check", draft))
    rule = findings[0].rule
    assert rule in {finding.rule for finding in sayso.check(sayso.extract(draft))}
    assert rule not in {f.rule for f in sayso.check(draft, style={"rules": {rule: "off"}})}
    with pytest.raises(sayso.InputError, match="no-such-rule"):
        sayso.check(draft, style={"rules": {"no-such-rule": "off"}})


def test_check_heeds_the_drafts_comments_and_house_style(tmp_path):
    draft, sentence = tmp_path / "draft.md", "Experts say that the ferry is unsafe."
    draft.write_text(f"# Ferry\n\n\n\n{sentence}\n")
    finding = next(f for f in sayso.check(draft, date="2024-03-14") if "Experts" in f.words)
    assert (finding.line, finding.in_file) == (5, True)
    draft.write_text(f"# Ferry\n\n<!-- sayso-ignore {finding.rule} -->\n{sentence}\n")
    assert finding.rule not in {f.rule for f in sayso.check(draft)}
    draft.write_text(sentence)
    (tmp_path / ".sayso.json").write_text(f'{{"rules": {{"{finding.rule}": "off"}}}}')
    assert finding.rule not in {f.rule for f in sayso.check(draft)}


def test_diff(examples, program):
    versions = examples / "ferry.txt", examples / "ferry-updated.txt"
    assert_same(sayso.diff(*versions), program("diff", *versions))


@pytest.fixture(scope="module")
def path(examples, tmp_path_factory):
    path = tmp_path_factory.mktemp("archive") / "news.db"
    with sayso.Archive(path, "c") as archive:
        assert archive.ingest(examples / "coverage.jsonl") == sayso.Stored(added=6, copies=1)
        assert archive.ingest(examples / "coverage.jsonl") == sayso.Stored(unchanged=6)
    return path


def test_search(path, program):
    archive = sayso.Archive(path)
    assert_same(archive.search("crack"), program("search", "--db", path, "crack"))
    [denial] = archive.search(stance=["denies"], since=datetime.date(2024, 3, 15), thoughts=True)
    assert (denial.speaker, denial.outlet) == ("Ana Ruiz", "Harbour Post")
    assert archive.article(denial.article).statements[denial.statement].stance == "denies"
    assert len(archive.search(limit=2)) == 2 < len(archive.search(limit=None))
    assert archive.sources("Okafor")[0].name == "Tomasz Okafor"


def test_trace(path, program):
    trace = sayso.Archive(path).trace(CLAIM)
    [printed] = program("trace", "--db", path, CLAIM)
    assert_same(trace.appearances, printed["appearances"])
    assert (trace.first.speaker, trace.origins) == ("Tomasz Okafor", (1, 2))
    assert sayso.Archive(path).trace("the moon is made of cheese").first is None


def test_audit(path, program):
    audit = sayso.Archive(path).audit("outlet")
    assert_same(audit.groups, program("audit", "--db", path, "--by", "outlet"))
    assert (audit.whole.articles, audit.whole.copies) == (5, 1)


def test_results_are_stored_as_they_are(examples, tmp_path):
    record = sayso.extract(examples / "ferry.txt").to_json().replace('Ana Ruiz",', 'A. Ruiz",')
    with sayso.Archive(tmp_path / "news.db", "c") as archive:
        assert archive.add([sayso.Article.from_json(record)]).added == 1
        assert "A. Ruiz" in {row.speaker for row in archive.search("safe")}


def test_errors(path, examples, tmp_path):
    with pytest.raises(sayso.NotFoundError):
        sayso.Archive(tmp_path / "absent.db")
    with pytest.raises(sayso.ArchiveError):
        sayso.Archive(examples / "ferry.txt")
    with sayso.Archive(path) as archive, pytest.raises(ValueError, match="colour"):
        archive.search(colour="red")
    with pytest.raises(ValueError, match="closed"):
        archive.search()

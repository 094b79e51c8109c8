"""check, diff and the archive from Python give what the command line gives."""

import dataclasses
import datetime
import pickle
import shutil
import zipfile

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


def test_accusations(examples, program):
    findings = pickle.loads(pickle.dumps(sayso.check(examples / "ferry.txt")))
    [printed] = program("check", "--format", "json", examples / "ferry.txt")
    assert_same(findings.accusations, printed["accusations"])
    assert findings.quotations == []


def test_check_against_a_folder_that_holds_the_draft_too(tmp_path, program):
    draft, notes = tmp_path / "draft.txt", tmp_path / "notes.txt"
    draft.write_text("“We found the crack in the hull in March,” Tomasz Okafor said.")
    notes.write_text("Tomasz Okafor: We found the crack in the hull in November.")
    [printed] = program("check", "--format", "json", "--against", tmp_path, draft)
    assert_same(sayso.check(draft, against=tmp_path).quotations, printed["quotations"])
    for material in (tmp_path, str(notes), [notes.read_bytes()]):
        findings = sayso.check(draft, against=material)
        assert "quote-altered" in {finding.rule for finding in findings}
        changed = [part.text for part in findings.quotations[0].passage if part.mark == "changed"]
        assert "November" in "".join(changed)
    with pytest.raises(sayso.Error, match="absent"):
        sayso.check(draft, against=tmp_path / "absent")


def test_word_copy(tmp_path):
    first, second = tmp_path / "first.docx", tmp_path / "second.docx"
    findings = sayso.word_copy("Experts say that the ferry is unsafe.", first)
    with zipfile.ZipFile(first, "a") as package:
        package.writestr("word/media/picture.png", "the reporter's own")
    before = first.read_bytes()
    assert [f.rule for f in sayso.word_copy(first, second)] == [f.rule for f in findings]
    with zipfile.ZipFile(second) as package:
        assert package.read("word/comments.xml").count(b"<w:comment ") == len(findings) > 0
        assert package.read("word/media/picture.png") == b"the reporter's own"
    (tmp_path / "link.docx").symlink_to(first)
    with pytest.raises(ValueError, match="not overwritten"):
        sayso.word_copy(first, tmp_path / "link.docx")
    assert first.read_bytes() == before


def test_diff(examples, program):
    versions = examples / "ferry.txt", examples / "ferry-updated.txt"
    assert_same(sayso.diff(*versions), program("diff", *versions))
    changes = sayso.diff("Police said 12 people died.", "Police said 2 people died.")
    assert [change.change for change in changes] == ["number-changed"]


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


def test_the_new_filters(relayed, tmp_path):
    with sayso.Archive(tmp_path / "news.db", "c") as archive:
        archive.add([relayed])
        [denial] = archive.search(stance="denies")
        assert (denial.within, denial.via) == (0, "Police")
        assert archive.search(stance="denies", first_hand=True) == []
        assert [row.speaker for row in archive.search(sector=["justice"])] == ["Police"]
        assert archive.search(speaker="Lee Vale")[0].co_speakers == ["Lee Vale"]
        assert [row.speaker for row in archive.search("sank", sentences=True)] == [None]
        [group] = archive.audit("extra.desk").groups
        assert (group.group, group.second_hand, group.too_small) == ("Crime", 1, True)
        assert (group.sectors["justice"], group.sector_shares["justice"]) == (1, 0.5)
        assert [row.speaker for row in archive.evidence("second_hand")] == ["Tom Furness"]


@pytest.fixture(scope="module")
def study(examples, tmp_path_factory):
    path = tmp_path_factory.mktemp("study") / "study.db"
    with sayso.Archive(path, "c") as archive:
        archive.ingest(examples / "study.csv", keep="ownership")
    return path


def test_lists_are_whole(study, program):
    archive = sayso.Archive(study)
    rows, sources = archive.search(oldest_first=True), archive.sources()
    assert min(len(rows), len(sources)) > 50 and len(list(archive.articles())) == 63
    assert_same(rows, program("search", "--db", study, "--oldest-first", ""))
    assert_same(sources, program("sources", "--db", study))
    assert [row.date for row in rows] == sorted(row.date for row in rows)


def test_sample_and_intervals(study, program):
    archive, options = sayso.Archive(study), ("--db", study, "--seed", "5")
    assert_same(archive.sample(60, seed=5), program("sample", "--size", "60", *options))
    audit = archive.audit("extra.ownership", seed=5)
    printed = program("audit", "--by", "extra.ownership", *options)
    assert_same(audit.groups, printed)
    interval = audit.groups[0].intervals.sector_shares["government"]
    assert interval == tuple(printed[0]["intervals"]["sector_shares"]["government"])
    assert (audit.whole.articles, audit.whole.unanalyzed) == (61, 1)


def test_corrections(tmp_path, program):
    def names():
        return sorted(profile.name for profile in archive.sources())

    people = ("Ana Ruiz", "Ana Ruiz", "Tom Vale")
    archive = sayso.Archive(tmp_path / "news.db", "c")
    archive.ingest(f"“Ferry {n} is safe,” {name} said." for n, name in enumerate(people))
    merged = archive.merge("Tom Vale", into="Ana Ruiz")
    assert names() == ["Ana Ruiz"]
    assert archive.undo(merged).undone and names() == ["Ana Ruiz", "Tom Vale"]

    split = archive.split("Ana Ruiz", [archive.search("1")[0].article])
    with pytest.raises(ValueError, match="several"):
        archive.tag("Ana Ruiz", "port")
    archive.rename(split.target, "Ana Ruiz Vega")
    archive.tag(archive.sources("Vega")[0], "port")
    assert [row.speaker for row in archive.search(tag="port")] == ["Ana Ruiz Vega"]
    archive.untag(split.target, "port")
    assert archive.search(tag="port") == [] and archive.undo().action == "untag"
    assert_same(archive.corrections(), program("sources", "history", "--db", tmp_path / "news.db"))
    with pytest.raises(sayso.NotFoundError):
        archive.rename("Nobody Known", "Someone")
    with pytest.raises(sayso.Error):
        sayso.Archive(tmp_path / "news.db").tag("Tom Vale", "read only")


@pytest.mark.parametrize("analyzed", [False, True])
def test_a_story_that_reverts_ends_as_it_came_last(tmp_path, analyzed):
    def store(word):
        records = [{"id": "ferry", "title": "Ferry", "text": f"It is {word}, Ana Ruiz said."}]
        return archive.add(sayso.extract_many(records)) if analyzed else archive.ingest(records)

    archive = sayso.Archive(tmp_path / "news.db", "c")
    assert store("safe") == store("late") == sayso.Stored(added=1)
    assert store("safe") == sayso.Stored(reverted=1)
    assert [row.text for row in archive.search()] == ["It is safe"]


def test_an_archive_of_release_0_1_0(examples, tmp_path):
    path = shutil.copy(examples.parent / "tests/fixtures/archive-format-1.db", tmp_path)
    with sayso.Archive(path, "w") as archive:
        with pytest.warns(sayso.OutdatedWarning, match="reanalyze"):
            assert archive.search()
        assert archive.reanalyze(jobs=1) == len(list(archive.articles()))
        assert {article.release for article in archive.articles()} == {sayso.__version__}


def test_strikes(path, tmp_path):
    archive = sayso.Archive(shutil.copy(path, tmp_path), "w")
    before = archive.trace(CLAIM)
    archive.strike(CLAIM, before.first)
    after = archive.trace(CLAIM)
    assert [a.id for a in after.struck] == [before.first.id] != [after.first.id]
    archive.restore(CLAIM, before.first)
    assert archive.trace(CLAIM) == before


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

"""What --output replaces, and what it never touches."""

import json
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest

STORY = "“The ferry is safe,” Ana Ruiz said."
RECORD = json.dumps({"text": STORY}) + "\n"
EARLIER = "yesterday's results"


@pytest.fixture
def story(tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    return tmp_path / "story.txt"


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "out").write_text(EARLIER)
    return tmp_path / "out"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_output_replaces_a_longer_file(sayso, story, tmp_path):
    (tmp_path / "out").write_text("x" * 10_000)
    assert sayso("extract", story, "--output", "out").stdout == ""
    assert (tmp_path / "out").read_text() == sayso("extract", story).stdout


def test_a_mistyped_input_leaves_earlier_output_alone(sayso, tmp_path):
    (tmp_path / "old").write_text("yesterday's results")
    for name in ("old", "new"):
        sayso("extract", "--format", "csv", "absent", "--output", name, status=2)
    assert (tmp_path / "old").read_text() == "yesterday's results"
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "arguments", ["story.txt -o story.txt", "story.txt -o link", ". -o story.txt"]
)
def test_an_input_is_never_overwritten(sayso, story, arguments):
    story.with_name("link").symlink_to(story)
    assert "would overwrite" in sayso("extract", *arguments.split(), status=2).stderr
    assert story.read_text() == STORY


def test_standard_input_is_never_overwritten(sayso, story):
    with story.open() as file:
        done = subprocess.run([sayso.path, "extract", "-o", story], stdin=file, capture_output=True)
    assert done.returncode == 2 and story.read_text() == STORY


@pytest.mark.parametrize("form", ["jsonl", "csv", "text", "html"])
@pytest.mark.parametrize("count", [1, 40])
def test_output_into_the_input_folder_is_not_read_back(sayso, tmp_path, form, count):
    (tmp_path / "a.jsonl").write_text(RECORD * count)
    with (tmp_path / "z").open("w") as file:
        done = sayso("extract", "-j1", "--format", form, ".", stdout=file)
    assert re.fullmatch(f"sayso: {count} articles? read, 0 skipped\n", done.stderr)


@pytest.mark.parametrize("count", [1, 100])
def test_a_full_disk_is_reported_once(sayso, count):
    done = sayso("extract", "--output", "/dev/full", stdin=RECORD * count, status=2)
    assert done.stderr == "sayso: cannot write to /dev/full: No space left on device\n"


def test_a_file_cut_short_replaces_nothing(sayso, earlier):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = sayso("extract", "-o", "out", stdin=STORY, status=2, preexec_fn=limit)
    assert "cannot write to out: File too large" in done.stderr
    assert contents(sayso.folder) == {earlier: EARLIER.encode()}


@pytest.mark.parametrize(
    ("name", "what"),
    [
        ("news.db", "an archive"),
        ("news.db-wal", "an archive"),
        ("link", "an archive"),
        (".sayso.json", "a house style"),
        ("draft.docx", "a document"),
        ("draft.rtf", "a document"),
    ],
)
def test_what_results_never_are_is_never_overwritten(sayso, story, name, what):
    sayso("ingest", "--db", "news.db", story)
    story.with_name("link").symlink_to("news.db")
    story.with_name(".sayso.json").write_text("{}")
    story.with_name("draft.rtf").write_text(r"{\rtf1 It rained.}")
    shutil.move(
        shutil.make_archive(sayso.folder / "draft", "zip", sayso.folder, story.name),
        sayso.folder / "draft.docx",
    )
    before = contents(sayso.folder)
    for command in ("extract", "check"):
        assert f"would overwrite {what}" in sayso(command, story, "-o", name, status=2).stderr
    assert contents(sayso.folder) == before


def test_the_house_style_in_use_is_never_overwritten_by_its_other_name(sayso, story):
    story.with_name("house.json").write_text("{}")
    story.with_name(".sayso.json").symlink_to("house.json")
    assert "would overwrite" in sayso("check", story, "-o", "house.json", status=2).stderr
    assert story.with_name("house.json").read_text() == "{}"


def test_an_input_behind_a_link_in_a_folder_is_never_overwritten(sayso, story):
    (sayso.folder / "week").mkdir()
    (sayso.folder / "week" / "a.txt").write_text(STORY)
    (sayso.folder / "week" / "b.txt").symlink_to(story)
    assert "would overwrite" in sayso("extract", "week", "-o", story, status=2).stderr
    assert story.read_text() == STORY


@pytest.mark.parametrize(
    "call", ["check", "check -f sarif", "check -f html absent", "extract -f csv"]
)
def test_a_run_that_reads_no_article_replaces_nothing(sayso, earlier, call):
    sayso(*call.split(), "-o", earlier, status=2)
    assert contents(sayso.folder) == {earlier: EARLIER.encode()}


@pytest.mark.parametrize(
    "call", ["check -o draft.md", "check -o draft.txt", "extract - -o draft.md"]
)
def test_a_draft_that_is_not_read_is_not_overwritten(sayso, call):
    draft = sayso.folder / call.split()[-1]
    draft.write_text("# Ferry\n\nThe ferry stayed in dock on Monday.\n")
    before = contents(sayso.folder)
    assert "would overwrite a draft" in sayso(*call.split(), stdin=STORY, status=2).stderr
    assert contents(sayso.folder) == before


@pytest.mark.parametrize("call", ["check", "extract", "extract --timeline", "extract -f csv"])
def test_results_that_are_named_like_a_draft_are_replaced(sayso, examples, call):
    ferry = (examples / "ferry.txt").read_text()
    for text in (ferry, STORY):
        sayso(*call.split(), "-o", "out.md", stdin=text, status=None)
        printed = sayso(*call.split(), stdin=text, status=None).stdout
        assert (sayso.folder / "out.md").read_bytes().decode() == printed


def test_one_bad_input_does_not_cost_the_other_results(sayso, story, earlier):
    sayso("extract", story, "absent", "-o", earlier, status=2)
    assert "Ana Ruiz" in earlier.read_text()


def test_a_replaced_file_keeps_its_permissions_and_its_links(sayso, story, earlier):
    earlier.chmod(0o640)
    story.with_name("link").symlink_to(earlier)
    sayso("extract", story, "-o", "link")
    assert "Ana Ruiz" in earlier.read_text() and earlier.stat().st_mode & 0o777 == 0o640


def test_an_interrupted_run_leaves_the_folder_as_it_was(sayso, earlier):
    command = [sayso.path, "extract", "--input-format", "jsonl", "-o", earlier]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        process.stdin.write(RECORD.encode())
        process.stdin.flush()
        while process.poll() is None and b"Ruiz" not in b"".join(contents(sayso.folder).values()):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert contents(sayso.folder) == {earlier: EARLIER.encode()}

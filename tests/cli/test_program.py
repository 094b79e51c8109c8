"""What all commands share: options, help, where results go, and terminals."""

import contextlib
import json
import os
import pty
import re
import resource
import select
import subprocess

import pytest

STORY = "“The ferry is safe,” Ana Ruiz said."
RECORD = json.dumps({"text": STORY}) + "\n"


@pytest.fixture
def story(tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    return tmp_path / "story.txt"


def test_every_command_has_help_a_man_entry_and_completions(sayso):
    commands = re.findall(r"^  ([a-z]+) ", sayso("--help").stdout, re.MULTILINE)
    assert commands[:3] == ["extract", "check", "diff"]
    manual = sayso("manual").stdout
    scripts = [sayso("completions", shell).stdout for shell in ("bash", "zsh", "fish")]
    for command in commands:
        assert sayso(command, "--help").stdout.startswith(f"Usage: sayso {command} ")
        assert f".SS sayso {command} " in manual
        assert all(command in script for script in scripts)
    assert sayso("help", "extract").stdout == sayso("extract", "-h").stdout
    assert re.fullmatch(r"sayso \d+\.\d+\.\d+\n", sayso("--version").stdout)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ex", "extract"), ("extract --time", "--timeline"), ("extract --format js", "jsonl")],
)
def test_bash_completes(sayso, typed, offered):
    line = ["sayso", *typed.split()]
    script = sayso("completions", "bash").stdout + (
        f"COMP_WORDS=({' '.join(line)}); COMP_CWORD={len(line) - 1}\n"
        f"_sayso sayso {line[-1]} {line[-2]}; echo ${{COMPREPLY[@]}}"
    )
    assert subprocess.check_output(["bash", "-c", script], text=True) == offered + "\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "a command is needed"),
        ("extarct", "did you mean extract?"),
        ("extract --fromat csv", "did you mean --format?"),
        ("extract --format xml", "--format is one of text|jsonl|csv|html"),
        ("extract --jobs -1", "from 0 to 1024"),
        ("extract --jobs 2x", "from 0 to 1024"),
        ("extract --date 2023-02-29", "a real date"),
        ("extract --output", "--output needs a value"),
        ("extract --timeline=yes", "takes no value"),
        ("extract --input-format wordstar", "wordstar"),
        ("extract --field colour=red", "colour"),
        ("extract --kernel abacus", "abacus"),
        ("completions", "needs SHELL"),
        ("completions bash zsh", '"zsh" is one too many'),
    ],
)
def test_a_wrong_call_says_what_is_wrong(sayso, arguments, message):
    assert message in sayso(*arguments.split(), stdin=STORY, status=2).stderr


def test_options_may_be_spelled_and_placed_freely(sayso, story):
    story.rename(story.with_name("--odd.txt"))
    expected = sayso("extract", "--format", "csv", "--", "--odd.txt").stdout
    assert "Ana Ruiz" in expected
    assert sayso("extract", "-fcsv", "-j", "1", "--", "--odd.txt").stdout == expected
    assert sayso("extract", "-", "--format=csv", stdin=STORY).stdout.count("\n") == 2


def test_quiet_leaves_only_errors(sayso, story):
    assert sayso("extract", story).stderr == "sayso: 1 article read, 0 skipped\n"
    assert sayso("extract", "-q", story).stderr == ""
    assert sayso("extract", "-q", "absent", status=2).stderr.count("\n") == 1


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


def test_a_file_size_limit_is_reported(sayso):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = sayso("extract", "-o", "out", stdin=STORY, status=2, preexec_fn=limit)
    assert "cannot write to out: File too large" in done.stderr


def test_a_closed_pipe_ends_the_run_quietly(sayso):
    reading, writing = os.pipe()
    os.close(reading)
    assert sayso("extract", stdin=RECORD * 100, stdout=writing).stderr == ""
    os.close(writing)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_slow_pipe_is_answered_record_by_record(sayso, jobs):
    command = [sayso.path, "extract", "-q", "-fjsonl", "--input-format", "jsonl", "-j", jobs]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(3):
            process.stdin.write(RECORD.encode())
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 30)[0]
            assert json.loads(process.stdout.readline())["text"] == STORY


@pytest.mark.parametrize(
    ("options", "environment", "coloured"),
    [
        ([], {}, True),
        ([], {"NO_COLOR": "1"}, False),
        ([], {"TERM": "dumb"}, False),
        (["--color", "never"], {}, False),
        (["--color", "always"], {"NO_COLOR": "1"}, True),
    ],
)
def test_colour_on_a_terminal(sayso, story, options, environment, coloured):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    sayso("extract", story, *options, stdout=theirs, env=environment)
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):
        while piece := os.read(ours, 4096):
            shown += piece
    os.close(ours)
    assert b"ferry" in shown and (b"\033[" in shown) == coloured

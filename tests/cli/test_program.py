"""What all commands share: options, help, where results go, and terminals."""

import contextlib
import json
import os
import pty
import re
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
    assert commands[:2] == ["extract", "check"] and "serve" in commands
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
        ("extract --time", "did you mean --timeline?"),
        ("extract -qx", "unknown option -qx"),
        ("extract -j", "--jobs needs a value"),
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
    assert sayso("extract", "-qfcsv", "--", "--odd.txt").stdout == expected
    assert sayso("extract", "-", "--format=csv", stdin=STORY).stdout.count("\n") == 2


def test_quiet_leaves_only_errors(sayso, story):
    assert sayso("extract", story).stderr == "sayso: 1 article read, 0 skipped\n"
    assert sayso("extract", "-q", story).stderr == ""
    assert sayso("extract", "-q", "absent", status=2).stderr.count("\n") == 1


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

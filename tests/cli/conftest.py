"""Fixtures for the command-line tests: the program is $SAYSO, or else build/sayso."""

import json
import subprocess

import pytest
from serving import PROGRAM, ROOT


class Program:
    """Runs sayso in a test's own folder."""

    def __init__(self, folder):
        self.path, self.folder = PROGRAM, folder

    def __call__(self, *arguments, stdin="", status=0, **options):
        """Returns the finished process with `stdout` and `stderr` as text.

        `stdin` is text or bytes. The exit status must be `status`, unless that is None.
        """
        options = {"stdout": subprocess.PIPE, "cwd": self.folder, "timeout": 120, **options}
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            stderr=subprocess.PIPE,
            **options,
        )
        done.stdout, done.stderr = (done.stdout or b"").decode(), done.stderr.decode()
        assert "Sanitizer" not in done.stderr and "runtime error:" not in done.stderr, done.stderr
        assert status is None or done.returncode == status, done.stderr
        return done

    def records(self, *arguments, **options):
        """Runs a command with --format jsonl, and returns its lines parsed."""
        lines = self(arguments[0], "--format", "jsonl", *arguments[1:], **options).stdout
        return [json.loads(line) for line in lines.split("\n") if line]


@pytest.fixture
def sayso(tmp_path):
    return Program(tmp_path)


@pytest.fixture(scope="module")
def module_sayso(tmp_path_factory):
    """The same, with one folder for all of a file's tests."""
    return Program(tmp_path_factory.mktemp("module"))


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"

"""Fixtures for the package's tests, which `make test-python` runs on build/python."""

import json
import subprocess
from pathlib import Path

import pytest

import sayso


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="session")
def program():
    """Runs the bundled program with --format jsonl, and returns its lines parsed."""

    def run(command, *arguments):
        path = Path(sayso.__file__).parent / "bin" / "sayso"
        done = subprocess.run([path, command, "-fjsonl", *arguments], capture_output=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run

"""The documentation's examples run, and print the lines that it shows."""

import os
import re
import subprocess
from pathlib import Path

import pytest

import sayso


@pytest.mark.parametrize("page", ["walkthroughs.md", "python.md"])
def test_the_examples_run(page, examples, tmp_path, monkeypatch, capfd):
    (tmp_path / "examples").symlink_to(examples)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sayso.__file__).parent / "bin"), prepend=os.pathsep)
    text = (examples.parent / "docs" / page).read_text()
    blocks = re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert len(blocks) > 3
    names, printed = {}, ""
    for language, code in blocks:
        if language == "text":
            assert [line for line in code.splitlines() if line not in printed] == [], printed
            continue
        if language == "sh":
            subprocess.run(["bash", "-e", "-c", code], check=True)
        else:
            exec(code, names)
        printed = capfd.readouterr().out

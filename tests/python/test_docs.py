"""The documentation's examples run, and print the lines that it shows."""

import os
import re
import subprocess
from pathlib import Path

import pytest

import sayso


@pytest.mark.parametrize("page", ["walkthroughs.md", "python.md", "r.md"])
def test_the_examples_run(page, examples, tmp_path, monkeypatch, capfd):
    (tmp_path / "examples").symlink_to(examples)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sayso.__file__).parent / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("MPLBACKEND", "agg")
    text = (examples.parent / "docs" / page).read_text()
    blocks = re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert len(blocks) > 1
    names, printed = {}, ""
    for language, code in blocks:
        if language == "text":
            assert [line for line in code.splitlines() if line not in printed] == [], printed
            continue
        if language == "sh":
            subprocess.run(["bash", "-e", "-c", code], check=True)
        elif language == "r":
            (tmp_path / "page.R").write_text(code)
            subprocess.run(["Rscript", "--vanilla", "page.R"], check=True)
        else:
            exec(code, names)
        printed = capfd.readouterr().out
    for chart in re.findall(r"!\[.*?\]\(images/(.+?)\)", text):
        assert (tmp_path / chart).read_bytes().startswith(b"\x89PNG")


def test_the_citation_names_this_release(examples):
    assert f"\nversion: {sayso.__version__}\n" in (examples.parent / "CITATION.cff").read_text()

"""A mistake in a word list or a pattern fails the build, with its file and line."""

import subprocess
from pathlib import Path

import pytest

SENTENCES = "\n    yes: A ship.\n    no: A boat.\n"
WORDS = "@feature rare  seldom seen\nship = rare\n"

LIST_MISTAKES = [
    ("@feature rare x\nship\nboat = rar\n", 3, '"rar" has no @feature'),
    ("# Boats.\n[rare]\nship\n", 2, '"rare" has no @feature'),
    ("@feature rare x\n@feature rare y\n", 2, "declared twice"),
    ("@numbers\none = 1\ntwo\n", 3, "a number"),
    ("@synonyms\nship, boat\nboat, barge\n", 3, "listed twice"),
    ("ship\nboat = 1\n", 2, '"1" has no @feature'),
    ("@number\n", 1, "expected @feature"),
]

PATTERN_MISTAKES = [
    ("pattern p\n    (ship\n    # why\n    | boat" + SENTENCES, 4, 'expected ")"'),
    ("pattern p\n    ship)" + SENTENCES, 2, 'unexpected ")"'),
    ("pattern p\n    ship |" + SENTENCES, 2, "expected a word"),
    ("pattern p\n    a\n    NUON" + SENTENCES, 3, '"NUON" is no class'),
    ("pattern p\n    $vessel" + SENTENCES, 2, 'no "let vessel"'),
    ("let a = x $a\npattern p\n    $a" + SENTENCES, 1, "defined by itself"),
    ("let a = x\npattern p\n    ship" + SENTENCES, 1, "never used"),
    ("pattern p\n    @boats" + SENTENCES, 2, 'no list "boats"'),
    ("pattern p\n    @words.common" + SENTENCES, 2, 'no feature "common"'),
    ("pattern p\n    ship{object(x)}" + SENTENCES, 2, "no relation"),
    ("pattern p\n    ship dobj(x)" + SENTENCES, 2, "belongs in the braces"),
    ("pattern p\n    ship ...99 boat" + SENTENCES, 2, "a count from 1 to 48"),
    ("pattern p\n    ship !boat? x" + SENTENCES, 2, "always matches"),
    ("pattern p\n    ship?" + SENTENCES, 1, "no words at all"),
    ("pattern p\n    ship\n    yes: A ship.\n", 1, '"no:" sentence'),
    ("pattern p\n    ship\n    yes: A [kind: ship].\n    no: A boat.\n", 3, 'no capture "kind"'),
    ("rule p\n    ship" + SENTENCES, 1, 'expected "let"'),
]


def compile_lang(sayso, folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    (folder / "sources").write_text("".join(f"{folder / name}\n" for name in files))
    command = [Path(sayso.path).with_name("compile-lang"), folder / "sources", folder]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("name", "text", "line", "message"),
    [("bad.txt", *mistake) for mistake in LIST_MISTAKES]
    + [("bad.patterns", *mistake) for mistake in PATTERN_MISTAKES],
)
def test_a_mistake_is_named(sayso, tmp_path, name, text, line, message):
    done = compile_lang(sayso, tmp_path, {"words.txt": WORDS, name: text})
    assert done.returncode == 1
    assert done.stderr.startswith(f"{tmp_path / name}:{line}: error: ")
    assert message in done.stderr


def test_names_become_constants(sayso, tmp_path):
    folder = tmp_path / "port"
    folder.mkdir()
    pattern = "pattern big-ship\n    kind:@words.rare" + SENTENCES
    assert (
        compile_lang(sayso, folder, {"words.txt": WORDS, "fleet.patterns": pattern}).returncode == 0
    )
    header = (folder / "port.h").read_text()
    for constant in ("SY_WORDS_RARE = 1 << 0", "SY_FLEET_BIG_SHIP = 1", "SY_FLEET_KIND = 0"):
        assert constant in header


def test_a_closing_full_stop_belongs_to_its_word(sayso, tmp_path):
    """The tokeniser alone keeps it on "Sept." but not on "sept."."""
    tables = []
    for entry in ("Sept.", "sept."):
        assert compile_lang(sayso, tmp_path, {"words.txt": entry + "\n"}).returncode == 0
        tables.append((tmp_path / "lists.c").read_text())
    assert tables[0] == tables[1]

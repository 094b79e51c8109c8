"""Reads a head's folder: its classes, its labels on corpus text and its invented sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from train.heads.templates import expand
from train.measuring import INVENTED

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Label:
    corpus: str  # or INVENTED, and then `article` is the text itself
    article: str
    start: int  # in code points
    end: int
    value: int  # the index of a class


def head_names() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/classes.txt"))


def read_data_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that is no comment, after its place for messages."""
    lines = path.read_text(encoding="utf-8").split("\n") if path.exists() else []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            yield f"{path}:{number}", line


def read_classes(folder: Path) -> list[str]:
    """A line is `name: definition`, and indented lines go on with the definition."""
    return [
        line.split(":")[0] for _, line in read_data_lines(folder / "classes.txt") if line[0] != " "
    ]


def _value(place: str, name: str, classes: list[str]) -> int:
    if name not in classes:
        raise SystemExit(f'{place}: "{name}" is not one of {", ".join(classes)}')
    return classes.index(name)


def real_labels(place: str, line: str, classes: list[str]) -> Iterator[Label]:
    """A line is a corpus, an article's id and any number of `START-END:class`, between tabs."""
    corpus, *fields = line.split("\t")
    marks = [re.fullmatch(r"(\d+)-(\d+):(\S+)", field) for field in fields[1:]]
    if not marks or not all(marks):
        raise SystemExit(f"{place}: expected a corpus, an id and START-END:class, between tabs")
    for mark in filter(None, marks):
        yield Label(corpus, fields[0], int(mark[1]), int(mark[2]), _value(place, mark[3], classes))


def invented_labels(place: str, line: str, classes: list[str]) -> Iterator[Label]:
    r"""A line is a text with any number of `[words|class]`, and \n for a line break."""
    parts = re.split(r"\[([^][|]+)\|([^][|]+)\]", line.replace("\\n", "\n"))
    if len(parts) == 1:
        raise SystemExit(f"{place}: expected a text that holds [words|class]")
    text, marks = parts[0], []
    for words, name, rest in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        marks.append((len(text), len(text) + len(words), _value(place, name, classes)))
        text += words + rest
    return (Label(INVENTED, text, *mark) for mark in marks)


def _composed(folder: Path) -> Iterator[tuple[str, str]]:
    """The further invented lines that a head's templates.txt makes."""
    if (folder / "templates.txt").exists():
        yield from ((f"{folder}: {line}", line) for line in expand(folder / "templates.txt"))


def read_labels(folder: Path) -> list[Label]:
    classes = read_classes(folder)
    kinds = (
        (read_data_lines(folder / "labels.tsv"), real_labels),
        (read_data_lines(folder / "invented.txt"), invented_labels),
        (_composed(folder), invented_labels),
    )
    return [label for lines, read in kinds for line in lines for label in read(*line, classes)]

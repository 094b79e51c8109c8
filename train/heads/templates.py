"""Invented sentences from a templates.txt: lists of phrases, and frames that draw on them."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

SLOT = re.compile(r"\{([\w./-]+)\}")
WORD_LISTS = Path(__file__).parents[2] / "lang" / "en"


def word_list(name: str) -> list[str]:
    """`folder/list.feature` is the entries that have that section of a word list, and no other."""
    file, feature = name.split(".")
    _, *parts = re.split(r"\n\[(.*)\]\n", (WORD_LISTS / f"{file}.txt").read_text(encoding="utf-8"))
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    own = sections.pop(feature).splitlines()
    others = "\n".join(sections.values()).splitlines()
    return sorted(set(own) - {"", *others})


def expand(path: Path) -> Iterator[str]:
    """`name = a; b; c` is a list, which indented lines go on with, and `N: frame` makes N lines.

    A `{name}` in a frame or a phrase takes that list's next phrase, in a seeded order that comes
    round to each before it repeats one. `{sectors/callings.media}` draws on a word list.
    """
    lists: dict[str, list[str]] = {}
    left: dict[str, list[str]] = {}
    order = random.Random(path.parent.name)

    def draw(slot: re.Match[str]) -> str:
        name = slot[1]
        if name not in lists:
            lists[name] = word_list(name)
        left[name] = left.get(name) or order.sample(lists[name], len(lists[name]))
        return SLOT.sub(draw, left[name].pop())

    for line in re.sub(r"\n +", " ", path.read_text(encoding="utf-8")).split("\n"):
        if entry := re.fullmatch(r"(\w+) = (.*)", line):
            lists[entry[1]] = [phrase.strip() for phrase in entry[2].split(";")]
        elif frame := re.fullmatch(r"(\d+): (.*)", line):
            for _ in range(int(frame[1])):
                yield re.sub(
                    r"\w", lambda first: first[0].upper(), SLOT.sub(draw, frame[2]), count=1
                )
        elif line and not line.startswith("#"):
            raise SystemExit(f"{path}: neither a list nor a frame: {line[:60]}")

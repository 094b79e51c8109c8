"""An article with its statements highlighted, for notebooks."""

from __future__ import annotations

import itertools
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .article import Article, Source, Statement

_HUES = (205, 30, 130, 280, 350, 55, 175, 240)
_SHOWN_CHARACTERS = 200_000
_PART_STYLES = {"source": "font-weight:700", "cue": "font-style:italic", "content": ""}


def _style(source: Source | None) -> str:
    """Translucent, so that it suits light and dark themes. Anonymous words are also dashed."""
    color = "0,0%,50%" if source is None else f"{_HUES[source.index % len(_HUES)]},80%,50%"
    line = "dashed" if source and source.kind == "anonymous" else "solid"
    return f"background:hsla({color},.2);border-bottom:2px {line} hsl({color});color:inherit"


def _mark(words: str, part: str, statement: Statement) -> str:
    who = statement.credit if statement.speaker else "speaker not identified"
    return (
        f'<mark title="{escape(f"{who}: {statement.stance}")}" '
        f'style="{_style(statement.speaker)};{_PART_STYLES[part]}">{escape(words)}</mark>'
    )


def _story(article: Article, said: list[Statement]) -> str:
    marks = [
        (span, part, statement)
        for statement in said
        for part in _PART_STYLES
        for span in getattr(statement, part)
    ]
    text = article.text[:_SHOWN_CHARACTERS]
    # A statement within another comes later, so its marks replace the outer one's.
    owners: list[int | None] = [None] * len(text)
    for number, (span, _, _) in enumerate(marks):
        owners[span.start : span.end] = [number] * len(text[span.start : span.end])
    pieces, at = [], 0
    for owner, run in itertools.groupby(owners):
        words = text[at : at + len(list(run))]
        pieces.append(escape(words) if owner is None else _mark(words, *marks[owner][1:]))
        at += len(words)
    rest = len(article.text) - len(text)
    return "".join(pieces) + (f"… [{rest:,} more characters]" if rest > 0 else "")


def highlight(article: Article) -> str:
    said = [statement for statement in article.statements if statement.mode == "said"]
    speakers = {one.index: one for s in said for one in (s.speaker, *s.co_speakers) if one}
    key = " ".join(
        f'<span style="{_style(source)};display:inline-block;padding:0 .3em;margin:.15em">'
        f"{escape(source.name)} <small>{source.kind}</small></span>"
        for source in speakers.values()
    )
    if not article.english:
        key = "<em>Not in English, so it was not analysed.</em>"
    title = f"<h3>{escape(article.title)}</h3>" if article.title else ""
    # The classes keep MathJax from reading the words between two dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:48em;line-height:1.7">'
        f'{title}<p>{key}</p><div style="white-space:pre-wrap">{_story(article, said)}</div></div>'
    )

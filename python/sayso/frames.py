"""Results as flat rows and as pandas data frames. The columns are named as in the CSV output."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import errors
from .document import Document

if TYPE_CHECKING:
    import pandas

    from .archive import Archive
    from .article import Article

Columns = dict[str, str]  # each column's pandas type
Row = dict[str, Any]


def _strings(names: str) -> Columns:
    return dict.fromkeys(names.split(), "string")


def _numbers(names: str) -> Columns:
    return dict.fromkeys(names.split(), "Int64")


ARTICLE_KEYS = _strings("id date outlet section url title")
STATEMENT_COLUMNS = {
    **_numbers("statement"),
    **_strings("speaker kind role organization anonymity_reason via"),
    **_strings("source cue content form mode stance"),
    "confidence": "float64",
    **_numbers("speaker_index via_index"),
    **dict.fromkeys(("source_spans", "cue_spans", "content_spans"), "object"),
    **_numbers("within"),
    "co_speaker_indices": "object",
    **_strings("sector anonymity"),
    "co_speakers": "object",
}
_SOURCE_COLUMNS = {
    **_numbers("speaker_index"),
    **_strings("name kind role organization anonymity_reason"),
    "aliases": "object",
    **_numbers("statements second_hand"),
    **_strings("sector anonymity"),
}
_ARTICLE_COLUMNS = {
    "authors": "object",
    "english": "bool",
    "teaser": "bool",
    **_numbers("sources statements words named_words anonymous_words vague_words unsourced_words"),
    **_numbers("second_hand"),
}
_ARCHIVE_COLUMNS = {**_numbers("source_number"), **_strings("source_name")}
_OF_SPEAKER = ("kind", "role", "organization", "anonymity_reason", "sector", "anonymity")
_NOBODY = dict.fromkeys(("name", *_OF_SPEAKER))


def statement_rows(article: Article) -> Iterator[Row]:
    text, sources = article.text, article._record["sources"]
    for index, found in enumerate(article._record["statements"]):
        speaker = _NOBODY if found["speaker"] is None else sources[found["speaker"]]
        row = {
            "statement": index,
            "speaker": speaker["name"],
            "via": None if found["via"] is None else sources[found["via"]]["name"],
            "speaker_index": found["speaker"],
            "via_index": found["via"],
            "co_speakers": [sources[other]["name"] for other in found["co_speakers"]],
            "co_speaker_indices": found["co_speakers"],
        }
        for key in _OF_SPEAKER:
            row[key] = speaker[key]
        for key in ("form", "mode", "stance", "confidence", "within"):
            row[key] = found[key]
        for part in ("source", "cue", "content"):
            row[part] = " ".join([text[start:end] for start, end in found[part]])
            row[part + "_spans"] = found[part]
        yield row


def _said(article: Article, *, first_hand: bool) -> list[Row]:
    statements = article._record["statements"]
    return [s for s in statements if s["mode"] == "said" and (s["within"] is None) == first_hand]


def _by_source(statements: list[Row]) -> Counter[int]:
    speakers = (index for s in statements for index in (s["speaker"], *s["co_speakers"]))
    return Counter(index for index in speakers if index is not None)


def _source_rows(article: Article) -> Iterator[Row]:
    said, relayed = (_by_source(_said(article, first_hand=first)) for first in (True, False))
    for index, source in enumerate(article._record["sources"]):
        counts = {"statements": said[index], "second_hand": relayed[index]}
        yield {**source, "speaker_index": index, **counts}


def _article_rows(article: Article) -> Iterator[Row]:
    said = _said(article, first_hand=True)
    counts = {
        "sources": len(_by_source(said)),
        "statements": len(said),
        "second_hand": len(_said(article, first_hand=False)),
        "words": article.words.total,
        **{f"{share}_words": count for share, count in article.words._asdict().items()},
    }
    yield {
        "authors": article.authors,
        "english": article.english,
        "teaser": article.teaser,
        **(counts if article.english else dict.fromkeys(counts)),
    }


def _numbered(rows: Iterator[Row], article: Article, archive: Archive) -> Iterator[Row]:
    citations = archive.citations(article)
    for row in rows:
        index = row["speaker_index"]
        cited = None if index is None else citations[index]
        yield {**row, "source_number": cited and cited.source, "source_name": cited and cited.name}


def _frame(
    articles: Iterable[Article],
    rows_of: Callable[[Article], Iterator[Row]],
    columns: Columns,
    archive: Archive | None = None,
) -> pandas.DataFrame:
    try:
        import pandas
    except ImportError as missing:
        raise ImportError("data frames need pandas: pip install 'sayso[pandas]'") from missing
    from .carried import Carried

    errors.refuse_used_up(articles)
    columns = {**columns, **_ARCHIVE_COLUMNS} if archive else columns
    carried, number = Carried(), None
    table: list[tuple[Any, ...]] = []
    for number, article in enumerate(articles):
        if isinstance(article, Document):
            raise TypeError("a frame takes analysed articles: pass them through extract_many")
        carried.note(article)
        about = [getattr(article, key) for key in ARTICLE_KEYS]
        rows = _numbered(rows_of(article), article, archive) if archive else rows_of(article)
        table += ((number, *about, *(row[key] for key in columns)) for row in rows)
    if number is None and isinstance(articles, Iterator):
        errors.warn("the frame is empty, as the stream gave no article: was it used up?")
    types = {"article": "Int64", **ARTICLE_KEYS, **columns}
    frame = pandas.DataFrame(table, columns=list(types), dtype=object).astype(types)
    return carried.complete(frame, one_row_each=rows_of is _article_rows)


def statements(articles: Iterable[Article], *, archive: Archive | None = None) -> pandas.DataFrame:
    """A row for each statement. In all three frames, `article` is the position in the input.

    With the `archive` that holds the articles, named speakers get its `source_number` and
    `source_name`, which are the same in every article.
    """
    return _frame(articles, statement_rows, STATEMENT_COLUMNS, archive)


def sources(articles: Iterable[Article], *, archive: Archive | None = None) -> pandas.DataFrame:
    """A row for each source of each article, with the number of things that it said."""
    return _frame(articles, _source_rows, _SOURCE_COLUMNS, archive)


def articles(articles: Iterable[Article]) -> pandas.DataFrame:
    """A row for each article. The counts of one that was not analysed are missing, not zero."""
    return _frame(articles, _article_rows, _ARTICLE_COLUMNS)

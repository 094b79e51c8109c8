"""Results as flat rows and as pandas data frames. The columns are named as in the CSV output."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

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
}
_SOURCE_COLUMNS = {
    **_numbers("speaker_index"),
    **_strings("name kind role organization anonymity_reason"),
    "aliases": "object",
    **_numbers("statements"),
}
_ARTICLE_COLUMNS = {
    "authors": "object",
    "english": "bool",
    "teaser": "bool",
    **_numbers("sources statements words named_words anonymous_words vague_words unsourced_words"),
}
_NOBODY = dict.fromkeys(("name", "kind", "role", "organization", "anonymity_reason"))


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
        }
        for key in ("kind", "role", "organization", "anonymity_reason"):
            row[key] = speaker[key]
        for key in ("form", "mode", "stance", "confidence"):
            row[key] = found[key]
        for part in ("source", "cue", "content"):
            row[part] = " ".join([text[start:end] for start, end in found[part]])
            row[part + "_spans"] = found[part]
        yield row


def _said(article: Article) -> Counter[int | None]:
    return Counter(s["speaker"] for s in article._record["statements"] if s["mode"] == "said")


def _source_rows(article: Article) -> Iterator[Row]:
    said = _said(article)
    for index, source in enumerate(article._record["sources"]):
        yield {**source, "speaker_index": index, "statements": said[index]}


def _article_rows(article: Article) -> Iterator[Row]:
    said = _said(article)
    yield {
        "authors": article.authors,
        "english": article.english,
        "teaser": article.teaser,
        "sources": len(said.keys() - {None}),
        "statements": said.total(),
        "words": article.words.total,
        **{f"{share}_words": count for share, count in article.words._asdict().items()},
    }


def _frame(articles: Iterable[Article], rows_of: Any, columns: Columns) -> pandas.DataFrame:
    try:
        import pandas
    except ImportError as missing:
        raise ImportError("data frames need pandas: pip install 'sayso[pandas]'") from missing
    rows = [
        (number, *(getattr(article, key) for key in ARTICLE_KEYS), *(row[key] for key in columns))
        for number, article in enumerate(articles)
        for row in rows_of(article)
    ]
    types = {"article": "Int64", **ARTICLE_KEYS, **columns}
    return pandas.DataFrame(rows, columns=list(types), dtype=object).astype(types)


def statements(articles: Iterable[Article]) -> pandas.DataFrame:
    """A row for each statement. In all three frames, `article` is the position in `articles`."""
    return _frame(articles, statement_rows, STATEMENT_COLUMNS)


def sources(articles: Iterable[Article]) -> pandas.DataFrame:
    """A row for each source of each article, with the number of things that it said."""
    return _frame(articles, _source_rows, _SOURCE_COLUMNS)


def articles(articles: Iterable[Article]) -> pandas.DataFrame:
    """A row for each article, with its counts of what was said and by how many."""
    return _frame(articles, _article_rows, _ARTICLE_COLUMNS)

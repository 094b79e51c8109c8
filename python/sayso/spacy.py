"""A spaCy pipeline component: `nlp.add_pipe("sayso")`.

It sets `doc._.sayso` to the Article, and `doc.spans["sayso"]` to spans labelled SOURCE, CUE and
CONTENT, whose `_.statement` is the Statement. Set `doc._.date` beforehand for "on Monday".
"""

import collections
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from .analysis import extract, extract_many, load_model
from .article import Article, Statement
from .document import Document
from .errors import Error

ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]

# The record is kept as bytes, so that a Doc can still be serialized.
_RECORD = "sayso.record"
_parse = functools.lru_cache(maxsize=8)(Article)


def _article(doc: Doc) -> Article | None:
    record = doc.user_data.get(_RECORD)
    return _parse(record) if record else None


def _statement(span: Span) -> Statement | None:
    article, index = _article(span.doc), span.id_.removeprefix("statement ")
    return article.statements[int(index)] if article and index != span.id_ else None


Doc.set_extension("sayso", getter=_article, force=True)
Span.set_extension("statement", getter=_statement, force=True)
if not Doc.has_extension("date"):
    Doc.set_extension("date", default=None)


class Component:
    def __init__(
        self, name: str, spans_key: str, model: str | None, jobs: int | None, handler: ErrorHandler
    ) -> None:
        self.name, self.error_handler = name, handler
        self.spans_key, self.model, self.jobs = spans_key, load_model(model), jobs

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self.error_handler = error_handler

    def get_error_handler(self) -> ErrorHandler:
        return self.error_handler

    def __call__(self, doc: Doc) -> Doc:
        return self._annotate(doc, extract(doc.text, date=doc._.date, model=self.model))

    def pipe(self, docs: Iterable[Doc], **ignored: Any) -> Iterator[Doc]:
        """As in spaCy's own components, a Doc that fails goes to the handler, and is dropped."""
        waiting: collections.deque[Doc] = collections.deque()

        def documents() -> Iterator[Document]:
            for doc in docs:
                try:
                    document = Document(doc.text, date=doc._.date)
                except Error as error:
                    self.error_handler(self.name, self, [doc], error)
                    continue
                waiting.append(doc)
                yield document

        def failed(error: Error) -> None:
            self.error_handler(self.name, self, [waiting.popleft()], error)

        for article in extract_many(documents(), jobs=self.jobs, model=self.model, on_error=failed):
            yield self._annotate(waiting.popleft(), article)

    def _annotate(self, doc: Doc, article: Article) -> Doc:
        doc.user_data[_RECORD] = article.to_json().encode()
        spans = [
            doc.char_span(
                start, end, part.upper(), alignment_mode="expand", span_id=f"statement {index}"
            )
            for index, statement in enumerate(article.statements)
            for part in ("source", "cue", "content")
            for start, end, _ in getattr(statement, part)
        ]
        doc.spans[self.spans_key] = sorted(span for span in spans if span is not None)
        return doc


@Language.factory("sayso", default_config={"spans_key": "sayso", "model": None, "jobs": None})
def make_component(
    nlp: Language, name: str, spans_key: str, model: str | None, jobs: int | None
) -> Component:
    return Component(name, spans_key, model, jobs, nlp.default_error_handler)

"""Notebooks and spaCy."""

import subprocess
import sys
from html.parser import HTMLParser

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import sayso
import sayso.spacy

STORY = "🚢 “The ferry is safe,” Ana Ruiz said on Monday."


def test_the_package_needs_none_of_them():
    script = (
        "import sayso, sys; print({'pandas', 'pyarrow', 'spacy', 'pyspark'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b"set()\n"


def test_the_notebook_display_marks_statements_and_keeps_markup_as_text():
    class Page(HTMLParser):
        tags, text = [], []

        def handle_starttag(self, tag, attributes):
            self.tags.append(tag)

        def handle_data(self, data):
            self.text.append(data)

    text = "“The <script>alert(1)</script> ferry is safe,” Ana Ruiz said."
    page = Page()
    page.feed(sayso.extract(sayso.Document(text, title="<img src=x>"))._repr_html_())
    assert set(page.tags) == {"div", "h3", "p", "span", "small", "mark"}
    assert "".join(page.text).endswith(text) and page.text[0] == "<img src=x>"


def test_the_spacy_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("sayso")
    doc = nlp.make_doc(STORY)
    doc._.date = "2024-03-14"
    doc = nlp(doc)
    assert [(span.label_, span.text) for span in doc.spans["sayso"]] == [
        ("CONTENT", "“The ferry is safe,”"),
        ("SOURCE", "Ana Ruiz"),
        ("CUE", "said"),
    ]
    assert doc.spans["sayso"][0]._.statement.speaker.name == "Ana Ruiz"
    assert doc[:2]._.statement is None
    assert doc._.sayso.dates[0].value == "2024-03-11"

    texts = [f"{STORY} {number}" for number in range(100)]
    docs = list(nlp.pipe(texts))
    assert [doc._.sayso.text for doc in docs] == [doc.text for doc in docs] == texts
    stored = DocBin(docs=docs[:1], store_user_data=True).to_bytes()
    [restored] = DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert restored._.sayso == docs[0]._.sayso
    assert restored.spans["sayso"][0]._.statement == docs[0]._.sayso.statements[0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_spacy_component_heeds_the_error_handler(jobs):
    nlp = spacy.blank("en")
    nlp.add_pipe("sayso", config={"jobs": jobs})

    def docs():
        misdated = nlp.make_doc("Misdated.")
        misdated._.date = "2024-02-30"
        return [STORY, Doc(nlp.vocab, ["x" * 1024] * (17 << 10)), misdated, "Last."]

    with pytest.raises(sayso.Error):
        list(nlp.pipe(docs()))
    failed = []
    nlp.set_error_handler(lambda name, _, docs, error: failed.append((name, docs[0].text[:3])))
    assert [(doc.text, doc._.sayso.text) for doc in nlp.pipe(docs())] == [
        (STORY, STORY),
        ("Last.", "Last."),
    ]
    assert sorted(failed) == [("sayso", "Mis"), ("sayso", "xxx")]
    assert nlp(docs()[2])._.sayso is None and len(failed) == 3


def test_the_notebook_display_shows_a_relayed_statement(relayed):
    assert 'title="Tom Furness, according to Police: denies"' in relayed._repr_html_()

"""pandas, notebooks and spaCy."""

import subprocess
import sys
from html.parser import HTMLParser

import pandas
import spacy
from spacy.tokens import DocBin

import sayso
import sayso.spacy

STORY = "🚢 “The ferry is safe,” Ana Ruiz said on Monday."


def test_the_package_needs_none_of_them():
    script = "import sayso, sys; print({'pandas', 'spacy', 'pyspark'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"set()\n"


def test_frames_in_and_out():
    stories = pandas.DataFrame(
        {
            "id": [1, 2, 3],
            "text": [STORY, None, "The sea was calm."],
            "date": pandas.to_datetime(["2024-03-14", None, None]),
        }
    )
    faults = []
    articles = list(sayso.extract_many(stories, on_error=faults.append))
    assert len(faults) == 1 and "item 1" in str(faults[0])

    [row] = sayso.frames.statements(articles).to_dict("records")
    assert (row["id"], row["date"], row["speaker"]) == ("1", "2024-03-14", "Ana Ruiz")
    assert (row["content"], row["content_spans"]) == ("“The ferry is safe,”", [[2, 22]])
    sources = sayso.frames.sources(articles)
    assert sources[["name", "statements"]].values.tolist() == [["Ana Ruiz", 1]]
    summary = sayso.frames.articles(articles)
    assert summary[["statements", "unsourced_words"]].values.tolist()[1] == [0, 4]
    assert articles[1].to_frame().dtypes.equals(articles[0].to_frame().dtypes)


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

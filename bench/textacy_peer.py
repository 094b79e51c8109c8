"""textacy's quotations on spaCy's small model: textacy_peer.py MODEL ARTICLES.jsonl [OUT.jsonl]

Prints the CPU seconds that the articles took, and then those of spaCy's pipeline alone, without the
time to load the model. OUT gets the quotations in the form that eval/score.py reads."""

import json
import re
import sys
import time
from collections.abc import Iterator
from typing import Any

import spacy
from textacy.extract.triples import direct_quotations


def statements(nlp: Any, text: str) -> Iterator[dict[str, list[list[int]]]]:
    """A paragraph at a time, since textacy gives up on a text whose marks do not pair."""
    paragraphs = ((line.group(), line.start()) for line in re.finditer(r".+", text))
    for paragraph, offset in nlp.pipe(paragraphs, as_tuples=True):
        try:
            quotations = list(direct_quotations(paragraph))
        except (ValueError, IndexError):
            continue
        for source, cue, content in quotations:
            yield {
                role: [[offset + words[0].idx, offset + words[-1].idx + len(words[-1])]]
                for role, words in (("source", source), ("cue", cue), ("content", content))
            }


def main(model: str, path: str, output: str | None = None) -> None:
    nlp = spacy.load(model)
    with open(path, encoding="utf-8") as lines:
        articles = [json.loads(line) for line in lines]
    began = time.process_time()
    found = [{"id": a["id"], "statements": list(statements(nlp, a["text"]))} for a in articles]
    middle = time.process_time()
    for article in articles:
        list(nlp.pipe(re.findall(r".+", article["text"])))
    print(middle - began, time.process_time() - middle)
    if output:
        with open(output, "w", encoding="utf-8") as file:
            file.writelines(json.dumps(article) + "\n" for article in found)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])

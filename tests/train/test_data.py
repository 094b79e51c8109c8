"""Training's readers, and labels on the C library's tokens."""

import json

import pytest

from train.articles import in_british_style, read_lines, read_polnear, without_copies
from train.corpus import Corpus

TEXT = "🎉 “It is safe,” Ana Ruiz said, “and cheap.” She hopes to sail."
STATEMENTS = [
    {"source": [[16, 24]], "cue": [[25, 29]], "content": [[2, 15], [31, 43]]},
    {"source": [[44, 47]], "cue": [[48, 53]], "content": [[54, 61]]},
]


def test_polnear_is_read_as_published(tmp_path):
    for folder in ("text", "attributions"):
        (tmp_path / "data/train" / folder).mkdir(parents=True)
    (tmp_path / "data/train/text/a_b.txt").write_text(TEXT, encoding="utf-8")
    (tmp_path / "data/train/attributions/a_b_ffff.ann").write_text("")
    (tmp_path / "data/train/attributions/a_b_0001.ann").write_text(
        "T1\tSource 16 24\tx\nT2\tCue 25 29\tx\nT3\tContent 2 15;31 43\tx\n"
        "T4\tAttribution 25 29\tx\n"
        "E1\tAttribution:T4 Content:T3 Cue:T2 Source:T1\n"
    )
    assert read_polnear(tmp_path, "train") == [
        {"id": "a_b", "text": TEXT, "statements": STATEMENTS[:1]}
    ]
    with pytest.raises(SystemExit, match="no PolNeAR articles under data/dev"):
        read_polnear(tmp_path, "dev")


def test_statements_survive_the_trip_through_tags():
    corpus = Corpus.of([{"id": name, "text": TEXT, "statements": STATEMENTS} for name in "ab"])
    assert [article["statements"] for article in corpus.statements(corpus.labels)] == [
        STATEMENTS
    ] * 2


@pytest.mark.parametrize(
    ("record", "complaint"),
    [({}, 'no "text"'), ({"text": "Hi", "statements": STATEMENTS}, "not inside the text")],
)
def test_a_bad_record_is_named(tmp_path, record, complaint):
    path = tmp_path / "mine.jsonl"
    path.write_text(f'{{"text": ""}}\n{json.dumps(record)}\n')
    with pytest.raises(SystemExit, match=f"mine.jsonl:2: .*{complaint}"):
        read_lines(path)


def test_restyling_moves_no_offset():
    restyled = in_british_style({"text": "“He said ‘no’ and didn’t go,” she said."})
    assert restyled["text"] == "‘He said “no” and didn’t go’, she said."


def test_copies_of_held_out_articles_are_left_out():
    story = "The ferry to the islands will sail again from the old quay on Monday."
    other = {"text": "The council will meet again in the old town hall on Monday night."}
    assert without_copies([{"text": f"Ferry\n{story.upper()}"}, other], [{"text": story}]) == [
        other
    ]

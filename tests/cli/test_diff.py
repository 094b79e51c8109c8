"""sayso diff: each kind of change, and that no change unmasks a source."""

import json

import pytest

OPENING = "The ferry stayed in port on Monday."
RUIZ = "“The hull is sound and we sail on Friday,” said Ana Ruiz, the port's director."
VALE = "Tom Vale, a union officer, said the crew had not been paid since March."
WORDS = "the inspection was cancelled to save money"
STORIES = {
    "same": ([RUIZ, VALE], [RUIZ, VALE]),
    "restyled": ([RUIZ, VALE], [VALE, RUIZ.replace("“", '"').replace("”", '"')]),
    "copy-edited": ([VALE], [VALE.replace("said the", "said that the")]),
    "source-added": ([RUIZ], [RUIZ, VALE]),
    "source-dropped": ([RUIZ, VALE], [RUIZ]),
    "quote-changed": ([RUIZ], [RUIZ.replace("is sound", "is mostly sound")]),
    "quote-cut": (
        ["“The hull is sound. Nobody was ever at risk,” said Ana Ruiz."],
        ["“Nobody was ever at risk,” said Ana Ruiz."],
    ),
    "quote-reworded": (["“It is safe,” said Ana Ruiz."], ["“We have doubts,” said Ana Ruiz."]),
    "speaker-changed": (
        [RUIZ, VALE, "“Nobody was ever at risk,” Ruiz said."],
        [RUIZ, VALE, "“Nobody was ever at risk,” Vale said."],
    ),
    "attribution-removed": (
        [RUIZ, "The engine failed twice last winter, Ruiz said."],
        [RUIZ, "The engine failed twice last winter."],
    ),
    "attribution-added": (
        [RUIZ, "The engine failed twice last winter."],
        [RUIZ, "The engine failed twice last winter, according to Ruiz."],
    ),
    "hedge-removed": (
        ["The captain allegedly left the bridge in May."],
        ["The captain left the bridge in May."],
    ),
    "hedge-added": (["Rust caused the leak."], ["Rust may have caused the leak."]),
    "denial-added": ([RUIZ, VALE], [RUIZ, VALE, "Ruiz denied that any wages were owed."]),
    "denial-removed": ([RUIZ, VALE, "Ruiz denied that any wages were owed."], [RUIZ, VALE]),
    "stance-changed": (
        ["Ana Ruiz said that the engine had failed twice."],
        ["Ana Ruiz confirmed that the engine had failed twice."],
    ),
    "statement-added": ([VALE], [VALE, "Vale said a strike ballot would open next week."]),
    "anonymous-added": ([RUIZ], [RUIZ, f"A senior official said {WORDS}."]),
    "recast": (
        ["Ana Ruiz visited the quay.", "“It will sail on Friday,” she said."],
        ["Greta Holm visited the quay.", "“It will sail on Friday,” she said."],
    ),
    "negation-changed": (
        ["Police said the fire was arson."],
        ["Police said the fire was not arson."],
    ),
    "opposite": (["Vale said the gangway was unsafe."], ["Vale said the gangway was safe."]),
    "number-changed": (["Police said 12 people had died."], ["Police said two people had died."]),
    "swapped": (
        ["Police said they found 12 dead and 2 hurt."],
        ["Police said they found 2 dead and 12 hurt."],
    ),
    "own-number": (["The blaze left 12 people dead."], ["The blaze left 2 people dead."]),
    "name-changed": (
        ["Ana Ruiz said the contract went to Kestrel Haulage."],
        ["Ana Ruiz said the contract went to Osprey Freight."],
    ),
    "date-changed": (
        ["Ana Ruiz said the ferry would sail again on Sept. 3."],
        ["Ana Ruiz said the ferry would sail again on Friday."],
    ),
    "same-facts": (
        ["Ana Ruiz said Tom Vale did not pay twelve workers in May."],
        ["Ana Ruiz said Mr Vale failed to pay 12 workers in May."],
    ),
    "new-clause": (
        ["Ana Ruiz said the ferry had hit the north pier at low tide."],
        ["Ana Ruiz said the ferry had hit the north pier at low tide, but no one was injured."],
    ),
    "never-said": (
        [RUIZ, "Ruiz said the engine had failed twice."],
        [RUIZ, "Ruiz never said the engine had failed twice."],
    ),
    "first-hand": (
        [RUIZ, "Ruiz said Dale Furness denied taking the harbour dues."],
        [RUIZ, "Dale Furness denied taking the harbour dues."],
    ),
    "inner-stance": (
        ["Police said Dale Furness denied taking the harbour dues."],
        ["Police said Dale Furness confirmed taking the harbour dues."],
    ),
    "joint-order": (
        ["Ana Ruiz and Tom Vale said the engine had failed twice."],
        ["Tom Vale and Ana Ruiz said the engine had failed twice."],
    ),
    "joined": (
        ["Ana Ruiz said the engine had failed twice."],
        ["Ana Ruiz and Tom Vale said the engine had failed twice."],
    ),
    "other-refusal": (["Ana Ruiz declined to comment."], ["Tom Vale declined to comment."]),
}
EXPECTED = {
    "same": [],
    "restyled": [],
    "copy-edited": [],
    "opposite": ["negation-changed"],
    "swapped": ["number-changed"],
    "own-number": ["number-changed"],
    "same-facts": [],
    "new-clause": [],
    "never-said": ["statement-removed"],
    "first-hand": ["attribution-removed"],
    "inner-stance": ["denial-removed"],
    "joint-order": [],
    "joined": ["source-added", "speaker-changed"],
    "quote-cut": ["quote-changed"],
    "quote-reworded": ["quote-changed"],
    "anonymous-added": ["source-added"],
    "recast": ["source-added", "source-dropped", "speaker-changed"],
    "other-refusal": ["source-added", "source-dropped"],
}
ANONYMOUS = f"A senior official, who asked not to be named, said {WORDS}."
UNMASKINGS = {
    "new-name": ([RUIZ, ANONYMOUS], [RUIZ, f"Deputy Mayor Greta Holm said {WORDS}."]),
    "known-name": ([RUIZ, ANONYMOUS], [RUIZ, f"Ruiz said {WORDS}."]),
    "reworded": ([RUIZ, ANONYMOUS], [RUIZ, "Greta Holm said thrift lay behind a missed survey."]),
    "also-as-fact": ([ANONYMOUS], [f"{WORDS.capitalize()}.", f"Greta Holm said {WORDS}."]),
    "relayed": (
        [f"A senior official said Dale Furness admitted {WORDS}."],
        [f"Greta Holm said Dale Furness admitted {WORDS}."],
    ),
    "joint": (
        [f"Ana Ruiz and a senior official said {WORDS}."],
        [f"Ana Ruiz and Greta Holm said {WORDS}."],
    ),
    "quoted": (
        ["“They cancelled it to save money,” a senior official said."],
        ["“They cancelled it just to save money,” Greta Holm said."],
    ),
}


def save(sayso, stories):
    for side, name in enumerate(("old.jsonl", "new.jsonl")):
        records = (
            {"id": key, "text": "\n\n".join([OPENING, *pair[side]])}
            for key, pair in stories.items()
        )
        (sayso.folder / name).write_text("\n".join(map(json.dumps, records)))


@pytest.fixture(scope="module")
def changes(module_sayso):
    save(module_sayso, STORIES)
    found = module_sayso.records("diff", "old.jsonl", "new.jsonl")
    return {key: [change for change in found if change["id"] == key] for key in STORIES}


@pytest.mark.parametrize("key", STORIES)
def test_each_edit_gives_its_change_and_no_other(changes, key):
    assert [change["change"] for change in changes[key]] == EXPECTED.get(key, [key])


def test_sides_give_speaker_words_and_place(changes):
    (moved,) = changes["speaker-changed"]
    assert (moved["old"]["speaker"], moved["new"]["speaker"]) == ("Ana Ruiz", "Tom Vale")
    text = "\n\n".join([OPENING, *STORIES["speaker-changed"][1]])
    assert text[slice(*moved["new"]["span"])] == moved["new"]["text"]
    assert "Nobody was ever at risk" in moved["new"]["text"] and moved["new"]["paragraph"] == 4
    assert "“allegedly”" in changes["hedge-removed"][0]["message"]
    assert changes["number-changed"][0]["message"] == "“12” became “two”."
    (added,) = changes["anonymous-added"]
    assert added["old"] is None and WORDS in added["new"]["text"]


@pytest.mark.parametrize("files", [("old.jsonl", "new.jsonl"), ("new.jsonl", "old.jsonl")])
def test_words_that_move_between_an_anonymous_source_and_a_name_are_not_paired(sayso, files):
    save(sayso, UNMASKINGS)
    found = sayso.records("diff", *files)
    assert "official" not in json.dumps(found) + sayso("diff", *files).stdout
    for key in UNMASKINGS:
        own = [change for change in found if change["id"] == key]
        assert not any(change["old"] and change["new"] for change in own), key
        assert any("anonymous source" in c["message"] and not c["old"] for c in own), key
    # The output is the same whether or not the words match, so it is no sign that they do.
    by_story = {key: [c["message"] for c in found if c["id"] == key] for key in UNMASKINGS}
    assert by_story["new-name"] == by_story["reworded"]


def test_text(sayso):
    (sayso.folder / "old.txt").write_text(f"{OPENING}\n\n{RUIZ}\n")
    (sayso.folder / "new.md").write_text(f"# Ferry\n\n{OPENING}\n\n{RUIZ.replace('Fri', 'Sun')}\n")
    done = sayso("diff", "old.txt", "new.md")
    assert done.stdout == (
        "quote-changed: The words of a quotation changed.\n"
        "  - old.txt:3:1: Ana Ruiz\n"
        "    “The hull is sound and we sail on Friday,”\n"
        "  + new.md:5:1: Ana Ruiz\n"
        "    “The hull is sound and we sail on Sunday,”\n"
    )
    assert "1 change in sourcing" in done.stderr
    assert "0 changes" in sayso("diff", "old.txt", "-", stdin=f"{OPENING} {RUIZ}").stderr


def test_folders_are_paired_by_file_name(sayso):
    for folder, text in (("old", RUIZ), ("newer", f"{RUIZ} {VALE}")):
        (sayso.folder / folder).mkdir()
        (sayso.folder / folder / "ferry.txt").write_text(text)
        (sayso.folder / folder / f"{folder}.txt").write_text(OPENING)
    done = sayso("diff", "old", "newer/")
    assert "source-added" in done.stdout and "1 paired by id; 1 only in old" in done.stderr


def test_records_without_ids_are_paired_by_url(sayso):
    olds = [
        ("https://a.example/ferry", RUIZ),
        ("https://a.example/gone", RUIZ),
        ("https://a.example/pay", VALE),
    ]
    news = [
        ("https://a.example/pay", VALE),
        ("http://www.a.example/ferry/?utm_source=x", f"{RUIZ} {VALE}"),
    ]
    for name, rows in (("old.jsonl", olds), ("new.jsonl", news)):
        lines = (json.dumps({"url": url, "text": text}) for url, text in rows)
        (sayso.folder / name).write_text("\n".join(lines))
    done = sayso("diff", "old.jsonl", "new.jsonl")
    assert "2 paired by URL; 1 only in old" in done.stderr and "1 change in" in done.stderr


def test_wrong_calls(sayso):
    save(sayso, STORIES)
    (sayso.folder / "one.txt").write_text(RUIZ)
    assert "missing.txt" in sayso("diff", "one.txt", "missing.txt", status=2).stderr
    assert "same id" in sayso("diff", "one.txt", "new.jsonl", status=2).stderr
    assert "standard input" in sayso("diff", "-", "-", status=2).stderr

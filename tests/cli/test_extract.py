"""sayso extract: its formats, and input that is not as it should be."""

import csv
import gzip
import io
import json
import zlib

import pytest

STORY = "Ana Ruiz, the port's director, spoke on Monday. “The ferry is safe,” she said."
SPANISH = (
    "La directora del puerto dijo que el barco es seguro y que no hay razón para suspender "
    "los viajes a la isla durante el invierno, aunque los vecinos piden una revisión del casco."
)


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def words(record, spans):
    return [record["text"][start:end] for start, end in spans]


def test_a_record_gives_offsets_in_code_points(sayso):
    text = "🚢🚢 " + STORY
    [record] = sayso.records(
        "extract", stdin=lines({"id": "a", "text": text, "date": "2024-03-14"})
    )
    assert (record["schema"], record["id"], record["text"]) == (1, "a", text)
    assert (record["title"], record["authors"], record["english"]) == (None, [], True)
    statement = record["statements"][-1]
    assert [words(record, statement[part]) for part in ("source", "cue", "content")] == [
        ["she"],
        ["said"],
        ["“The ferry is safe,”"],
    ]
    assert record["sources"][statement["speaker"]]["name"] == "Ana Ruiz"
    assert [(words(record, [d["span"]]), d["value"]) for d in record["dates"]] == [
        (["Monday"], "2024-03-11")
    ]


def test_the_sheet_of_the_example_story(sayso, examples):
    sheet = sayso("extract", "--date", "2024-03-14", examples / "ferry.txt").stdout
    named, anonymous = sheet.split("ANONYMOUS SOURCES")
    assert "Ana Ruiz · person" in named and "denies" in named and "confirms" in named
    assert "Reason given:" in anonymous
    assert max(map(len, sheet.splitlines())) <= 80
    assert "\033" not in sheet


def test_the_sheet_shows_chains_and_leaves_out_what_was_not_said(sayso):
    story = "Police said Dale Furness denied it. Tom Vale never said that the poor deserve it."
    sheet = sayso("extract", "--width", 200, "--thoughts", stdin=story).stdout
    assert "denied it. [Dale Furness, according to police]" in sheet and "Vale" not in sheet


def test_beliefs_are_listed_only_when_asked(sayso):
    story = "Tomasz Okafor believes that the ship can still be saved."
    assert "can still be saved" not in sayso("extract", stdin=story).stdout
    assert "can still be saved" in sayso("extract", "--thoughts", stdin=story).stdout


def test_the_timeline_is_in_order_of_time(sayso, examples):
    call = ("extract", "--timeline", "--date", "2024-03-14", examples / "ferry.txt")
    text = sayso(*call).stdout
    assert text.index("\n1987") < text.index("\n2023-11-06") < text.index("\n2024-03-25")
    rows = list(csv.DictReader(io.StringIO(sayso(*call, "--format", "csv").stdout)))
    [record] = sayso.records(*call)
    assert [row["value"] for row in rows] == [event["value"] for event in record["timeline"]]
    assert (rows[-1]["value"], rows[-1]["speaker"]) == ("2024-03-25", "Ana Ruiz")


@pytest.mark.parametrize("extra", [[], ["--no-text"]])
def test_csv_agrees_with_the_record(sayso, examples, extra):
    inputs = examples / "coverage.jsonl"
    table = sayso("extract", "--format", "csv", *extra, inputs).stdout
    rows = list(csv.DictReader(io.StringIO(table)))
    assert rows and all(None not in row and None not in row.values() for row in rows)
    assert [(row["id"], row["stance"], row["content_spans"]) for row in rows] == [
        (record["id"], s["stance"], " ".join(f"{start}..{end}" for start, end in s["content"]))
        for record in sayso.records("extract", inputs)
        for s in record["statements"]
    ]


def test_kept_columns_come_out_under_extra(sayso):
    table = f'id,text,"desk, city"\na,"{STORY}",=port\n'
    call = ("extract", "--input-format", "csv", *["--keep", "desk, city"] * 2, "--keep", "id")
    assert sayso.records(*call, stdin=table)[0]["extra"] == {"desk, city": "=port", "id": "a"}
    for options in ([], ["--no-text"], ["--timeline", "--date", "2024-03-14"]):
        row = next(csv.DictReader(io.StringIO(sayso(*call, "-fcsv", *options, stdin=table).stdout)))
        assert list(row.items())[-2:] == [("extra.desk, city", "'=port"), ("extra.id", "a")]


def test_conllu_gives_each_sentence_a_tree_and_each_word_its_place(sayso):
    text = "🚢 " + STORY
    parse = sayso("extract", "-fconllu", stdin=lines({"id": "a", "text": text})).stdout
    assert parse.startswith("# newdoc id = a\n")
    for sentence in parse.strip().split("\n\n"):
        rows = [line.split("\t") for line in sentence.split("\n") if not line.startswith("#")]
        assert [row[6] for row in rows].count("0") == 1
        for row in rows:
            start, end = map(int, row[9].split("TokenRange=")[1].split(":"))
            assert len(row) == 10 and text[start:end] == row[1]


def test_csv_of_nothing_is_its_header_and_can_be_marked_for_excel(sayso):
    table = sayso("extract", "--format", "csv", "--bom", stdin="The sea was calm.").stdout
    assert table.startswith("\ufeffid,") and table.count("\n") == 1


def test_the_export_without_text_can_be_matched_to_the_text(sayso):
    article = lines({"id": "a", "title": "Harbour news", "text": STORY})
    [full] = sayso.records("extract", stdin=article)
    [bare] = sayso.records("extract", "--no-text", stdin=article)
    assert bare["statements"] == full["statements"] and bare["words"] == full["words"]
    assert (bare["text_length"], bare["text_crc32"]) == (len(STORY), zlib.crc32(STORY.encode()))
    assert not any(word in json.dumps(bare) for word in ("Ruiz", "director", "ferry", "Harbour"))
    assert "--format jsonl" in sayso("extract", "--no-text", status=2).stderr


def test_html_is_one_document_for_any_number_of_stories(sayso, examples):
    page = sayso("extract", "--format", "html", examples / "coverage.jsonl").stdout
    assert page.lower().count("<!doctype html>") == 1 and page.rstrip().endswith("</html>")
    assert "Tomasz Okafor" in page and "Borrowed ferry draws praise" in page


def test_another_language_is_marked_and_reported(sayso):
    articles = lines({"id": "es", "text": SPANISH}, {"text": STORY})
    done = sayso("extract", stdin=articles)
    assert "Not in English" in done.stdout
    assert '"es" is not in English' in done.stderr and "(1 not in English)" in done.stderr
    spanish, english = sayso.records("extract", stdin=articles)
    assert (spanish["english"], spanish["statements"], english["english"]) == (False, [], True)


@pytest.mark.parametrize("form", ["text", "csv", "jsonl"])
def test_control_characters_never_reach_the_terminal(sayso, form):
    text = "“The ferry \033[2J is \x9b1m safe \0 now,” Ana Ruiz said."
    done = sayso("extract", "-f", form, stdin=lines({"title": "\033]0;x\a", "text": text}))
    assert "ferry" in done.stdout
    assert not set(done.stdout + done.stderr) & set("\033\x9b\a\0")


def test_a_nul_in_a_record_comes_back_as_given(sayso):
    [record] = sayso.records("extract", stdin=lines({"text": "\0" + STORY}))
    assert record["text"] == "\0" + STORY and record["statements"]


def test_bad_records_are_named_and_cost_no_others(sayso, tmp_path):
    good = lines({"id": "a", "text": STORY})
    (tmp_path / "in.jsonl").write_text(good + '{"text": "cut\n{"id": "b"}\n' + good)
    done = sayso("extract", "-f", "jsonl", "in.jsonl", "absent.txt", "in.jsonl", status=2)
    assert len(done.stdout.splitlines()) == 4
    assert "in.jsonl:2: " in done.stderr and "in.jsonl:3: " in done.stderr
    assert "absent.txt" in done.stderr
    assert done.stderr.endswith(
        "4 articles read, 5 skipped (4 damaged or without text, 1 unreadable)\n"
    )


def test_bytes_that_are_not_utf8_are_refused_with_the_option_that_reads_them(sayso, tmp_path):
    (tmp_path / "in.txt").write_bytes(STORY.encode("cp1252"))
    done = sayso("extract", "in.txt", status=2)
    assert "in.txt:1: " in done.stderr and "--encoding windows-1252" in done.stderr
    assert sayso.records("extract", "--encoding", "windows-1252", "in.txt")[0]["text"] == STORY


def test_an_empty_file_is_named(sayso, tmp_path):
    (tmp_path / "empty.txt").touch()
    done = sayso("extract", "empty.txt", status=None)
    assert "empty.txt" in done.stdout + done.stderr


def test_output_is_the_same_for_any_threads_or_kernel(sayso, tmp_path):
    stories = [{"id": str(i), "text": f"{STORY} " * (i * 7 % 5 + 1)} for i in range(100)]
    (tmp_path / "in.gz").write_bytes(gzip.compress(lines(*stories).encode()))
    one = sayso.records("extract", "--jobs", "1", "in.gz")
    assert [record["id"] for record in one] == [story["id"] for story in stories]
    assert sayso.records("extract", "--jobs", "5", "in.gz") == one
    assert sayso.records("extract", "--kernel", "scalar", stdin=lines(stories[2])) == [one[2]]


def test_a_damaged_model_is_refused(sayso, tmp_path):
    (tmp_path / "weights").write_bytes(b"not weights" * 100)
    done = sayso("extract", "--model", "weights", stdin=STORY, status=2)
    assert "weights" in done.stderr and not done.stdout

"""Analysis from Python: results, inputs, errors, threads and Ctrl-C."""

import ctypes
import datetime
import gc
import gzip
import itertools
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import sayso
import sayso.parquet
from sayso import _native

STORY = "Ana Ruiz, the port's director, spoke on Monday. “The ferry is safe,” she said."


def test_statements_read_naturally():
    article = sayso.extract(STORY, date=datetime.date(2024, 3, 14))
    statement = article.statements[-1]
    assert (statement.speaker.name, statement.speaker.kind) == ("Ana Ruiz", "person")
    assert (statement.source.text, statement.cue.text) == ("she", "said")
    assert str(statement) == "Ana Ruiz asserts: “The ferry is safe,”"
    assert [(date.span.text, date.value) for date in article.dates] == [("Monday", "2024-03-11")]
    assert article.timeline[0].sentence == article.sentences[0]
    assert article.words.total == sum(article.words[1:]) == 14
    assert "NAMED SOURCES" in str(article)


@pytest.mark.parametrize(
    "before", ["🚢👩‍👩‍👧 𝔽𝕖𝕣𝕣𝕪 news.", "é\u0301 \0", "\ud83d cut", "a\r\nb\u2028"]
)
def test_offsets_are_pythons_own(before):
    text = f"{before}\n\n“The 🚢 is safe,” Ana Ruiz said."
    statement = sayso.extract(text).statements[-1]
    spans = (*statement.content, *statement.source, *statement.cue)
    assert [text[s.start : s.end] for s in spans] == ["“The 🚢 is safe,”", "Ana Ruiz", "said"]


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_equal_the_command_lines(examples, program, jobs):
    paths = [examples / "coverage.jsonl", examples / "ferry.txt"]
    articles = sayso.extract_many(paths, jobs=jobs, date="2024-03-14")
    assert [a.to_dict() for a in articles] == program("extract", "--date", "2024-03-14", *paths)


def test_an_article_can_be_stored_and_shared(examples, program):
    article = sayso.extract(examples / "ferry.txt")
    assert pickle.loads(pickle.dumps(article)) == article
    assert sayso.Article.from_json(json.dumps(article.to_dict())) == article
    assert [article.to_dict(text=False)] == program("extract", "--no-text", examples / "ferry.txt")
    assert "Ana Ruiz" in article.to_html()
    with pytest.raises(sayso.InputError, match="without its text"):
        sayso.Article.from_json(article.to_json(text=False))


def test_nested_joint_and_unsaid_statements(relayed):
    outer, inner, joint, unsaid = relayed.statements
    assert inner.within is outer and outer.within is None
    assert str(inner) == "Tom Furness, according to Police denies: the theft"
    assert joint.co_speakers == (relayed.sources[3],) and joint.credit == "Ana Ruiz and Lee Vale"
    assert str(unsaid) == "Ana Ruiz (unsaid): it sank"
    assert (outer.speaker.sector, outer.speaker.anonymity) == ("justice", None)
    assert (relayed.extra, relayed.release) == ({"desk": "Crime", "note": None}, sayso.__version__)


def test_what_release_0_1_0_stored_still_loads(examples):
    stored = examples.parent / "tests/fixtures/python-0.1.0"
    [article] = sayso.parquet.read(stored / "articles.parquet")
    assert pickle.loads((stored / "article.pickle").read_bytes()) == article
    assert sayso.Article.from_json((stored / "record.jsonl").read_bytes()) == article
    assert (article.release, article.extra, article.sources[0].sector) == ("0.1.0", {}, None)
    assert str(article.statements[-1]) == "Ana Ruiz asserts: “The ferry is safe,”"
    assert article.to_frame().within.isna().all()


def test_keep(examples, program):
    path = examples / "coverage.jsonl"
    articles = list(sayso.extract_many(path, keep="section"))
    assert [a.to_dict() for a in articles] == program("extract", "--keep", "section", path)
    records = [{"text": STORY, "desk": 7}, {"text": STORY}]
    kept = [article.extra for article in sayso.extract_many(records, keep=["desk"])]
    assert kept == [{"desk": "7"}, {"desk": None}]
    with pytest.raises(TypeError, match="sayso.read"):
        list(sayso.extract_many(sayso.read(path), keep="section"))


def test_conllu(examples):
    path = examples / "ferry.txt"
    command = [sys.executable, "-m", "sayso", "extract", "--format", "conllu", path]
    assert sayso.conllu(path) == subprocess.check_output(command, text=True)
    assert sayso.conllu(sayso.extract(path)) == sayso.conllu(path)


def test_a_record_is_read_as_the_command_line_reads_it():
    article = sayso.extract({"Body": STORY, "date": datetime.datetime(2024, 3, 14, 9), "id": 7})
    assert (article.id, article.date, article.text) == ("7", "2024-03-14", STORY)
    assert sayso.extract({"text": STORY}) == sayso.extract(STORY)


def test_read_takes_bytes_and_options():
    table = gzip.compress(f"when;words\n03/04/2024;{STORY}\n".encode())
    [document] = sayso.read(
        table, format="csv", fields={"text": "words", "date": "when"}, date_order="dmy", name="t"
    )
    assert (document.text, document.date, document.file) == (STORY, "2024-04-03", "t")
    assert {"html", "docx", "warc"} <= set(sayso.input_formats())


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_record_raises_after_those_before_it_or_is_passed_on(tmp_path, jobs):
    path = tmp_path / "in.jsonl"
    path.write_text('{"text": "One."}\n{"text": \n{"text": "Three."}\n')
    articles = sayso.extract_many(path, jobs=jobs)
    assert next(articles).text == "One."
    with pytest.raises(sayso.InputError, match="in.jsonl:2"):
        next(articles)

    items, faults = [path, None, {"title": "None"}, " " * (17 << 20), "Last."], []
    texts = [a.text for a in sayso.extract_many(items, jobs=jobs, on_error=faults.append)]
    assert texts == ["One.", "Three.", "Last."]
    assert [type(fault) for fault in faults] == [sayso.InputError] * 3 + [sayso.LimitError]

    with pytest.warns(sayso.InputWarning, match="in.jsonl:2"):
        assert len(list(sayso.read(path, on_error="warn"))) == 2


def test_wrong_calls_raise_at_once(examples, tmp_path):
    for error, call in [
        (TypeError, lambda: sayso.extract(STORY.encode())),
        (TypeError, lambda: sayso.extract_many(STORY)),
        (ValueError, lambda: sayso.extract(STORY, date="2024-02-30")),
        (ValueError, lambda: sayso.extract_many([], jobs=-1)),
        (ValueError, lambda: sayso.extract_many([], on_error="ignore")),
        (ValueError, lambda: sayso.read(b"", format="wordstar")),
        (sayso.InputError, lambda: sayso.extract(examples / "coverage.jsonl")),
        (FileNotFoundError, lambda: sayso.read(tmp_path / "absent")),
        (sayso.ModelError, lambda: sayso.Model(examples / "ferry.txt")),
    ]:
        with pytest.raises(error):
            call()


def test_extract_many_streams_an_endless_input():
    numbers = itertools.count()
    articles = sayso.extract_many((f"{STORY} {n}" for n in numbers), jobs=2)
    assert [a.text[-1] for a in itertools.islice(articles, 3)] == ["0", "1", "2"]
    assert next(numbers) < 100


def test_threads_share_a_model():
    model = pickle.loads(pickle.dumps(sayso.Model(kernel="scalar")))
    texts = [f"{STORY} " * (n % 4 + 1) for n in range(16)]
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda text: sayso.extract(text, model=model), texts))
    assert found == [sayso.extract(text) for text in texts]
    assert found[0].model == model.hash


@pytest.mark.parametrize(
    "call",
    [
        "sayso.extract(text)",
        "list(sayso.extract_many([text] * 9, jobs=2))",
        "list(sayso.read('-'))",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    """The signal comes from another Python thread, which also shows that the GIL is free."""
    script = f"""if True:
        import os, sayso, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        text = {STORY!r} * 150_000
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(len(os.listdir("/proc/self/task")) > 1, sayso.extract({STORY!r}).sources[0].name)
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        assert process.wait(60) == 0
        assert process.stdout.read() == "True Ana Ruiz\n"  # the C call was still under way


def test_calls_leave_no_memory_behind():
    class Usage(ctypes.Structure):
        _fields_ = [(f"field{n}", ctypes.c_size_t) for n in range(10)]

    usage = ctypes.CDLL(None).mallinfo2
    usage.restype = Usage

    def held_after(calls):
        for _ in range(calls):
            assert sayso.extract({"text": "It sails, Ruiz said."}).sheet()
        gc.collect()
        return usage().field7, sys.getallocatedblocks()

    (bytes_before, blocks_before), (bytes_after, blocks_after) = held_after(100), held_after(2000)
    assert bytes_after - bytes_before < 30_000 and blocks_after - blocks_before < 500


def test_the_structures_match_the_header(examples):
    checks = [f"sizeof(sayso_query) <= {_native.QUERY_BYTES}"]
    for name, structure in vars(_native).items():
        if name.startswith(("WRITE_", "ACTION_", "NONE")):
            checks.append(f"SAYSO_{name} == {structure}")
        if name.startswith("sayso_"):
            checks.append(f"sizeof({name}) == {ctypes.sizeof(structure)}")
            for field, _ in structure._fields_:
                checks.append(f"offsetof({name}, {field}) == {getattr(structure, field).offset}")
    source = "#include <sayso.h>\n" + "".join(f'_Static_assert({c}, "{c}");\n' for c in checks)
    command = ["cc", "-fsyntax-only", "-I", examples.parent / "include", "-xc", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

"""Files, folders and pipes as users bring them, through the program."""

import gzip
import json
import os
import re
import resource
import shutil
import subprocess
import zipfile
import zlib
from pathlib import Path

import pytest

DRAFTS = Path(__file__).resolve().parents[1] / "fixtures" / "drafts"
HEADLINE = "Harbour ferry stays in dock after cracks are found"
MIB = 1024 * 1024
GOOD = b'{"id": "good", "text": "The ferry is safe, Ana Ruiz said."}\n'

needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")


@pytest.fixture(scope="module")
def plain_story(module_sayso):
    (record,) = module_sayso.records("extract", DRAFTS / "story.txt")
    assert len(record["statements"]) >= 8
    return record


@pytest.mark.parametrize(
    "name",
    [
        "story.md",
        *(f"pandoc.{kind}" for kind in ("docx", "odt", "rtf", "md")),
        *(f"libreoffice.{kind}" for kind in ("docx", "odt", "rtf")),
        pytest.param("libreoffice.pdf", marks=needs_pdftotext),
        pytest.param("paged.pdf", marks=needs_pdftotext),
    ],
)
def test_each_draft_format_gives_the_plain_story(sayso, plain_story, name):
    (record,) = sayso.records("extract", stdin=(DRAFTS / name).read_bytes())
    assert record["text"] == plain_story["text"].rstrip()
    assert record["statements"] == plain_story["statements"]
    if name != "paged.pdf":
        assert record["title"] == HEADLINE
        assert record["authors"] == ["Imogen Tarrant", "Łukasz Wróbel"]


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf", pytest.param("pdf", marks=needs_pdftotext)])
def test_a_revised_draft_shows_only_its_accepted_text(sayso, kind):
    done = sayso("extract", "--format", "jsonl", DRAFTS / f"revised.{kind}")
    assert "SECRET" not in done.stdout + done.stderr
    words = " ".join(json.loads(done.stdout)["text"].split())
    assert words == "An engineer said the hull was cracked. The yard hid the fault, she added."


@needs_pdftotext
def test_white_text_is_read_only_where_it_shows(sayso):
    files = [DRAFTS / f"colored.{kind}" for kind in ("docx", "odt", "rtf", "pdf")]
    texts = [" ".join(record["text"].split()) for record in sayso.records("extract", *files)]
    assert texts == len(files) * [
        "An engineer said the hull was cracked. The yard hid the fault for a year. "
        "Cell shows. Plain cell. Plain section. Box shows. Plain box."
    ]


def pdf(*pages, trailer="", page_keys=""):
    """A PDF with each page's lines in Helvetica, 14 points apart."""
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        encoding = "/Encoding<</Differences[1/twosuperior]>>"
        font = f"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica{encoding}>>>>>>"
        drawn = "BT /F 12 Tf 14 TL 72 600 Td " + " ".join(f"({line})'" for line in lines) + " ET"
        contents = f"/Contents {len(objects) + 2} 0 R{page_keys}"
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}{contents}>>"
        )
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream")
    body = "".join(f"{i} 0 obj\n{item}\nendobj\n" for i, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF\n"


@needs_pdftotext
def test_a_pdf_keeps_only_the_hyphens_that_belong(sayso):
    lines = [
        "The council said the well-",
        "loved ferry needs an inspec-",
        "tion, and the coun-",
        "cil will \\256x it.",
    ]
    done = sayso("extract", "--format", "jsonl", stdin=pdf(lines, []))
    text = "The council said the well-loved ferry needs an inspection, and the council will fix it."
    assert json.loads(done.stdout)["text"] == text
    assert "no text on 1 of the PDF's 2 pages" in done.stderr


@needs_pdftotext
def test_a_note_typed_on_a_pdf_is_not_read(sayso):
    note = "/Annots[<</Subtype/FreeText/Rect[72 300 300 340]/Contents(SECRET)/DA(/F 12 Tf)>>]"
    (record,) = sayso.records("extract", stdin=pdf(["She said no."], page_keys=note))
    assert record["text"] == "She said no."


@pytest.mark.parametrize("kind", [b"ObjStm", b"XRef"])
@pytest.mark.parametrize("times", [1, 2])
def test_a_pdf_whose_objects_inflate_past_the_limit_is_refused(sayso, kind, times):
    data = bytes(33 * MIB)
    for _ in range(times):
        data = zlib.compress(data, 1)
    keys = b"/Type/%s/Filter[%s]/Length %d" % (kind, b"/FlateDecode" * times, len(data))
    stream = b"9 0 obj\n<<%s>>\nstream\r\n%s\nendstream\nendobj\ntrailer" % (keys, data)
    file = pdf(["She said no."]).encode().replace(b"trailer", stream)
    assert "inflate past the limit of 32 MiB" in sayso("extract", stdin=file, status=2).stderr


def struck_line(page_keys):
    return pdf(["She said no  Jane Doe, on Monday."], page_keys=page_keys)


@needs_pdftotext
@pytest.mark.parametrize("page", ["", "/CropBox[50 300 500 700]"])
@pytest.mark.parametrize(
    "mark",
    [
        "/Subtype/StrikeOut/Rect[0 0 1 1]/QuadPoints[140 597 195 597 140 583 195 583]",
        "/Subtype/Redact/Rect[140 583 195 597]",
        "/Subtype/Square/IC[0]/Rect[140 583 195 597]",
    ],
)
def test_what_is_struck_out_in_a_pdf_is_not_read(sayso, page, mark):
    done = sayso("extract", "--format", "jsonl", stdin=struck_line(f"{page}/Annots[<<{mark}>>]"))
    assert json.loads(done.stdout)["text"] == "She said no, on Monday."
    assert "left out 8 characters" in done.stderr


@needs_pdftotext
@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_strike_turns_with_its_page(sayso, degrees):
    keys = f"/Rotate {degrees}/Annots[<</Subtype/StrikeOut/Rect[140 583 195 597]>>]"
    (record,) = sayso.records("extract", stdin=struck_line(keys))
    assert set(re.findall(r"\w+", record["text"])) == {"She", "said", "no", "on", "Monday"}


@needs_pdftotext
def test_a_note_in_a_pdfs_object_stream_is_not_read(sayso):
    (record,) = sayso.records("extract", DRAFTS / "typed-note.pdf")
    assert record["text"] == "She said no."


@needs_pdftotext
def test_a_pdf_is_read_as_a_viewer_shows_it(sayso):
    raised = "It is 10)' /F 7 Tf 5 Ts (6) Tj 0 Ts /F 12 Tf ( now.) Tj ("
    file = pdf([raised, "", "", "", "SECRET"], page_keys="/CropBox[0 560 612 792]")
    (record,) = sayso.records("extract", stdin="junk from a server\n" + file)
    assert record["text"] == "It is 10⁶ now."


@needs_pdftotext
def test_notes_that_are_printed_on_a_pdf_are_not_read(sayso):
    def raised(mark):
        return f") Tj /F 7 Tf 5 Ts ({mark}) Tj 0 Ts /F 12 Tf ("

    def line_at(x, y, size, text):
        return f") Tj ET BT /F {size} Tf {x} {y} Td ({text}"

    first = (
        f")' (She said no.{raised(1)} It spans 10{raised(2)} metres, and the yard"
        + line_at(480, 500, 8, "Commented [AR1]: SECRET")
        + line_at(480, 490, 8, "SECRET again")
        + line_at(72, 200, 10, "1 SECRET by phone, and")
    )
    second = ")' (agreed with her on that." + line_at(72, 200, 10, "then SECRET.")
    third = (
        r"It sails.\001" + line_at(72, 570, 12, "2. Pay now.") + line_at(72, 300, 12, "2. SECRET")
    )
    (record,) = sayso.records("extract", stdin=pdf([first], [second], [f")' ({third}"]))
    assert " ".join(record["text"].split()) == (
        "She said no. It spans 10² metres, and the yard agreed with her on that. "
        "It sails. 2. Pay now."
    )


@needs_pdftotext
def test_a_pdf_of_words_on_top_of_one_another_is_refused(sayso):
    giants = "".join(f") Tj ET BT /F 400 Tf {i} {200 + i} Td (W" for i in range(100))
    assert "16 times its area" in sayso("extract", stdin=pdf([giants]), status=2).stderr


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -44/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@needs_pdftotext
@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (pdf([]), "scanned"),
        (pdf(["Text"], trailer=LOCK), "encrypted"),
        (pdf(["Text"])[:90], "cut short"),
    ],
    ids=["scanned", "encrypted", "cut"],
)
def test_an_unreadable_pdf_is_not_a_story_without_sources(sayso, file, cause):
    done = sayso("extract", "--format", "jsonl", stdin=file, status=2)
    assert re.search(f"stdin: the PDF is unreadable: .*{cause}", done.stderr)
    assert done.stdout == ""


def test_a_missing_pdftotext_is_named(sayso):
    done = sayso(
        "extract", stdin=pdf(["Text"]), status=2, env={**os.environ, "PATH": str(sayso.folder)}
    )
    assert "needs the program pdftotext" in done.stderr


def test_a_folder_is_read_in_order_and_accounts_for_every_file(sayso):
    folder = sayso.folder / "news"
    for name in [
        "b.txt",
        "a/z.txt",
        "a/é.txt",
        ".git/x",
        "~$draft.docx",
        "photo.JPG",
        "c.html",
        "c_files/ad.html",
    ]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("Ana Ruiz said no.")
    (folder / "a" / "loop").symlink_to(folder)
    (folder / "broken").symlink_to("nowhere")
    os.mkfifo(folder / "pipe")
    with zipfile.ZipFile(folder / "d.zip", "w") as bundle:
        bundle.writestr("café/一.txt", "Tom Vale said yes.")
    done = sayso(
        "extract", "--format", "jsonl", "news/", status=2, env={**os.environ, "LC_ALL": "C"}
    )
    ids = [json.loads(line)["id"].removeprefix("news/") for line in done.stdout.splitlines()]
    assert ids == ["a/z.txt", "a/é.txt", "b.txt", "c.html", "d.zip/café/一.txt"]
    assert "news/broken: No such file or directory" in done.stderr
    assert "left out 5 files" in done.stderr


def test_folders_may_be_nested_to_the_limit(sayso):
    deepest = sayso.folder.joinpath(*"d" * 65)
    deepest.mkdir(parents=True)
    (deepest / "lost.txt").write_text("Ana Ruiz said no.")
    (deepest.parent / "read.txt").write_text("Ana Ruiz said yes.")
    done = sayso("extract", "--format", "jsonl", "d", status=2)
    assert json.loads(done.stdout)["id"].endswith("read.txt")
    assert "nested deeper than the limit of 64" in done.stderr


def test_a_file_name_settles_what_the_content_leaves_open(sayso):
    (sayso.folder / "story.MD").write_text("She *said* no.")
    (sayso.folder / "table.csv").write_text("words,more\nShe said no.,x\n")
    assert sayso.records("extract", "story.MD")[0]["text"] == "She said no."
    assert '"words", "more"' in sayso("extract", "table.csv", status=2).stderr
    assert (
        sayso.records("extract", "--field", "text=WORDS", "table.csv")[0]["text"] == "She said no."
    )


def bomb(before, unit, mebibytes, after=b""):
    piece = gzip.compress(unit * (MIB // len(unit)))
    return gzip.compress(before) + piece * mebibytes + gzip.compress(after)


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (256 * MIB, 256 * MIB))


def skip_unless_memory_can_be_capped(sayso):
    if subprocess.run(
        [sayso.path, "--version"], capture_output=True, preexec_fn=cap_memory
    ).returncode:
        pytest.skip("a sanitized build cannot start under a memory cap")


@pytest.mark.parametrize(
    ("parts", "message", "ids"),
    [
        ((b"", b"word ", 4000), "longer than the limit of 16 MiB", []),
        ((b"{\\rtf1 ", b"word ", 4000), "longer than the limit of 16 MiB", []),
        ((GOOD, b" ", 4000), "inflates past the limit", ["good"]),
        ((b'{"text": "', b"a", 65, b'"}\n' + GOOD), "longer than the limit of 64 MiB", ["good"]),
        ((b'id,text\n1,"', b"a", 65, b'"\ngood,b\n'), "longer than the limit of 64 MiB", ["good"]),
        ((b"# a\n", b"*a", 4), "memory|past the limit", []),
    ],
    ids=["text", "rtf", "inflation", "json", "csv", "markdown"],
)
def test_input_past_a_limit_is_refused_under_a_memory_cap(sayso, parts, message, ids):
    skip_unless_memory_can_be_capped(sayso)
    (sayso.folder / "big.gz").write_bytes(bomb(*parts))
    done = sayso(
        "extract",
        "--format",
        "jsonl",
        "--jobs",
        "1",
        "big.gz",
        "-",
        stdin=GOOD,
        status=2,
        preexec_fn=cap_memory,
    )
    assert re.search(f"big.gz.*({message})", done.stderr)
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == [*ids, "good"]


@pytest.mark.parametrize("part", ["strings", "sheet"])
def test_a_workbook_past_a_limit_is_refused_under_a_memory_cap(sayso, part):
    skip_unless_memory_can_be_capped(sayso)
    links = (
        "<R Id='1' Type='/worksheet' Target='sheet'/><R Type='/sharedStrings' Target='strings'/>"
    )
    item = "<si><t>{}</t></si>" if part == "strings" else "<row><c><v>{}</v></c></row>"
    with zipfile.ZipFile(sayso.folder / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", "<w><sheet name='A' id='1'/></w>")
        book.writestr("xl/_rels/workbook.xml.rels", f"<R>{links}</R>")
        with book.open(f"xl/{part}", "w") as xml:
            xml.write(b"<w>" if part == "strings" else b"<w><d>")
            xml.write(item.format("a" * 17 * MIB).encode())
    done = sayso("extract", "--jobs", "1", "big.xlsx", status=2, preexec_fn=cap_memory)
    assert re.search("big.xlsx.* limit of", done.stderr)

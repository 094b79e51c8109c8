"""sayso check --format docx: the user's own document, with each finding as a comment."""

import json
import subprocess
import xml.etree.ElementTree as ET
import zipfile
from pathlib import Path

import pytest

SPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{SPACE}}}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TYPES = "application/vnd.openxmlformats-officedocument.wordprocessingml"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").rglob("*.docx"))
TRACKED = 'w:author="Ed" w:date="2024-05-01T10:00:00Z"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


BODY = f"""
<w:p>{run("Ferry stays in port", '<w:b/><w:sz w:val="40"/>')}</w:p>
<w:p>{run("😀 Café &amp; quay. Exp", "<w:i/>")}{run("erts s", '<w:color w:val="FF0000"/>')}{run("ay the hull is weak.")}</w:p>
<w:p>{run("Crit")}<w:del w:id="90" {TRACKED}><w:r><w:delText>SECRET</w:delText></w:r></w:del><w:ins w:id="91" {TRACKED}>{run("ics say the fares")}</w:ins>{run(" are too high.")}</w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Costs</w:t><w:tab/><w:t>rose. Observers say the pier is sinking.</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
<w:p>{run("Experts say", "<w:vanish/>")}<w:commentRangeStart w:id="7"/>{run("Experts say the hull is weak.")}<w:commentRangeEnd w:id="7"/><w:r><w:commentReference w:id="7"/></w:r></w:p>
<w:p><w:r><w:pict><v:shape alt="two&#10;lines" style="width:200pt;height:40pt"><v:textbox><w:txbxContent><w:p>{run("Analysts say the line will close.")}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>{run("The end.")}</w:p>
"""  # noqa: E501


def write_draft(path):
    def links(*pairs):
        rows = "".join(
            f'<Relationship Id="r{t}" Type="{LINKS}/{t}" Target="{to}"/>' for t, to in pairs
        )
        return f'<Relationships xmlns="{PACKAGE}/relationships">{rows}</Relationships>'

    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="png" ContentType="image/png"/>'
        f'<Override PartName="/word/document.xml" ContentType="{TYPES}.document.main+xml"/>'
        f'<Override PartName="/word/remarks.xml" ContentType="{TYPES}.comments+xml"/></Types>',
        "_rels/.rels": links(("officeDocument", "word/document.xml")),
        "word/_rels/document.xml.rels": links(("comments", "remarks.xml")),
        "word/document.xml": f'<?xml version="1.0"?>\n<!-- saved --><w:document xmlns:w="{SPACE}" '
        f'xmlns:v="urn:schemas-microsoft-com:vml"><w:body>{BODY}</w:body></w:document>',
        "word/remarks.xml": f'<w:comments xmlns:w="{SPACE}"><w:comment w:id="7" w:author="Ed">'
        f"<w:p>{run('Which ones?')}</w:p></w:comment></w:comments>",
        "word/media/photo.png": bytes(range(256)),
    }
    with zipfile.ZipFile(path, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)


def part(path, name):
    with zipfile.ZipFile(path) as package:
        return ET.fromstring(package.read(name))


def squeezed(text):
    return "".join(text.split())


def comments_in_libreoffice(path):
    """(author, the words that it is on, its text) for each comment of a flat ODT file."""
    comments, open_ones = [], {}

    def add(text):
        for comment in open_ones.values():
            comment[1] += text or ""

    def walk(element):
        name = element.get(f"{OFFICE}name")
        if element.tag == f"{OFFICE}annotation":
            comments.append([element[0].text, "", "".join(element.itertext())])
            open_ones.update({name: comments[-1]} if name else {})
        elif element.tag == f"{OFFICE}annotation-end":
            del open_ones[name]
        else:
            add(element.text)
            for child in element:
                walk(child)
                add(child.tail)

    walk(ET.parse(path).find(f"{OFFICE}body"))
    return comments


@pytest.fixture(scope="module")
def copies(module_sayso):
    """The path of each draft by that of its copy, which LibreOffice has converted."""
    sayso = module_sayso
    write_draft(sayso.folder / "draft.docx")
    text = "# Ferry <late> & slow\n\nExperts\nsay the hull\x0b is weak. <!-- SECRET -->\n"
    (sayso.folder / "story.md").write_text(text)
    drafts = [sayso.folder / "draft.docx", sayso.folder / "story.md", *FIXTURES]
    made = {sayso.folder / f"copy-{n}-{d.stem}.docx": d for n, d in enumerate(drafts)}
    for copy, draft in made.items():
        done = sayso("check", draft, "--format", "docx", "--output", copy, status=None)
        assert done.returncode < 2, done.stderr
    profile = f"-env:UserInstallation=file://{sayso.folder}/profile"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", *made]
    subprocess.run(command, cwd=sayso.folder, check=True, capture_output=True, timeout=300)
    return made


def test_libreoffice_shows_each_finding_on_its_words(module_sayso, copies):
    for copy, draft in copies.items():
        (record,) = module_sayso.records("extract", draft)
        found = module_sayso.records("check", draft, status=None)
        own = [c for c in comments_in_libreoffice(copy.with_suffix(".fodt")) if c[0] == "sayso"]
        assert len(own) == len(found), draft
        for finding in found:
            words = squeezed(record["text"][slice(*finding["span"])] or record["title"])
            assert any(
                squeezed(finding["message"]) in squeezed(text)
                and (squeezed(on).replace("SECRET", "") == words or f"At:{words}" in squeezed(text))
                for _, on, text in own
            ), (draft, words, own)


def test_the_draft_has_findings_in_all_its_awkward_places(module_sayso, copies):
    found = module_sayso.records("check", "draft.docx", status=None)
    vague = [f["words"].split()[0] for f in found if f["rule"] == "vague-attribution"]
    assert vague == ["Experts", "Critics", "Observers", "Experts", "Analysts"]


def test_sayso_reads_the_same_story_from_the_copy(module_sayso, copies):
    for copy, draft in copies.items():
        before, after = module_sayso.records("extract", draft, copy)
        if draft.suffix == ".docx":
            assert (before["text"], before["title"]) == (after["text"], after["title"])
        else:
            assert before["text"].split() == after["text"].split()
            assert "SECRET" not in ET.tostring(part(copy, "word/document.xml"), "unicode")


def characters(root):
    """Each character of the document, with its look and what it lies in."""

    def walk(element, path):
        if element.tag == f"{W}r":
            look = element.find(f"{W}rPr")
            path = (*path, b"" if look is None else ET.tostring(look).strip())
        if element.tag in (f"{W}t", f"{W}delText"):
            yield from ((character, path) for character in element.text)
        for child in element:
            yield from walk(child, (*path, element.tag, tuple(element.attrib.items())))

    return list(walk(root, ()))


def test_all_else_stays_as_it_was(copies):
    copy, draft = next(iter(copies.items()))
    assert characters(part(copy, "word/document.xml")) == characters(
        part(draft, "word/document.xml")
    )
    with zipfile.ZipFile(copy) as after, zipfile.ZipFile(draft) as before:
        assert after.namelist() == before.namelist()
        assert after.read("word/media/photo.png") == before.read("word/media/photo.png")
    theirs = [c for c in comments_in_libreoffice(copy.with_suffix(".fodt")) if c[0] == "Ed"]
    assert [(squeezed(on), "Which ones?" in text) for _, on, text in theirs] == [
        ("Expertssaythehullisweak.", True)
    ]


def test_checking_the_copy_replaces_the_comments(sayso, copies):
    copy = next(iter(copies))

    def marks(path):
        tags = [element.tag for element in part(path, "word/document.xml").iter()]
        authors = [comment.get(f"{W}author") for comment in part(path, "word/remarks.xml")]
        assert (
            tags.count(f"{W}commentRangeStart")
            == tags.count(f"{W}commentReference")
            == len(authors)
        )
        return tags, authors

    sayso("check", copy, "--format", "docx", "-o", "again.docx", status=None)
    assert marks(sayso.folder / "again.docx") == marks(copy)
    rules = [
        line.split()[0]
        for line in sayso("check", "--list-rules", "--width", "500").stdout.splitlines()
    ]
    (sayso.folder / "off.json").write_text(json.dumps({"rules": dict.fromkeys(rules, "off")}))
    sayso(
        "check",
        "--config",
        "off.json",
        "--format",
        "docx",
        "-o",
        "again.docx",
        stdin=copy.read_bytes(),
    )
    assert marks(sayso.folder / "again.docx")[1] == ["Ed"]


def test_the_copy_goes_only_to_another_named_file(sayso):
    write_draft(draft := sayso.folder / "draft.docx")
    original = draft.read_bytes()
    for more, cause in [
        ([], "needs --output"),
        (["-o", "-"], "needs --output"),
        (["-o", "draft.docx"], "overwrite"),
        (["draft.docx", "-o", "copy.docx"], "one file"),
    ]:
        done = sayso("check", "draft.docx", "--format", "docx", *more, status=2)
        assert cause in done.stderr and not done.stdout
    (sayso.folder / "cut.docx").write_bytes(original[:900])
    assert (
        "cut.docx"
        in sayso("check", "cut.docx", "--format", "docx", "-o", "copy.docx", status=2).stderr
    )
    assert draft.read_bytes() == original and not (sayso.folder / "copy.docx").exists()


def test_an_output_never_empties_a_draft_or_the_house_style(sayso):
    for name, text in (("draft.md", "Experts say so.\n"), (".sayso.json", "{}")):
        (sayso.folder / name).write_text(text)
    for arguments in (
        ["-o", "draft.md"],
        ["--format", "sarif", "-o", "draft.md"],
        ["--format", "docx", "-o", "draft.md"],
        ["draft.md", "-o", ".sayso.json"],
    ):
        sayso("check", *arguments, status=2)
    assert (sayso.folder / "draft.md").read_text() == "Experts say so.\n"
    assert (sayso.folder / ".sayso.json").read_text() == "{}"

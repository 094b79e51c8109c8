"""sayso check --against: what is fair, each transcript format, and what is never shown."""

import io
import json
import random
import re
import zipfile

import pytest

RUIZ, VALE = "Ana Ruiz", "Tom Vale"

# What Ruiz said, what the draft quotes, and the verdict.
CASES = {
    "exact": (
        "The harbour dues went up in March.",
        "The harbour dues went up in March",
        "faithful",
    ),
    "fillers": (
        "So, um, the winch was, you know, rusted through, like, everywhere.",
        "The winch was rusted through everywhere",
        "faithful",
    ),
    "false start": (
        "We were going- we had to abandon the the lifeboat drill.",
        "We had to abandon the lifeboat drill",
        "faithful",
    ),
    "broken word": (
        "Our insur- insurers wrote to the comp- uh, company twice.",
        "Our insurers wrote to the company twice",
        "faithful",
    ),
    "contractions": (
        "I cannot sign that and we are gonna say it has not happened.",
        "I can't sign that and we're going to say it hasn't happened",
        "faithful",
    ),
    "numerals": (
        "Dredging cost two and a half million dollars, "
        "up twenty-five percent since twenty nineteen.",
        "Dredging cost $2.5 million, up 25% since 2019",
        "faithful",
    ),
    "range": (
        "It took three to four years in the nineties.",
        "It took 3-4 years in the '90s",
        "faithful",
    ),
    "currency": (
        "The berth was sold for £5m last year.",
        "The berth was sold for $5 million last year",
        "altered",
    ),
    "spelling": (
        "Our health care plan covers ninety e-mail clerks.",
        "Our healthcare plan covers 90 email clerks",
        "faithful",
    ),
    "ellipsis": (
        "The pilots complained for months and months to anybody who listened about the buoys.",
        "The pilots complained . . . about the buoys",
        "faithful",
    ),
    "brackets": (
        "And then he locked the chandlery and kept the keys.",
        "[T]hen [the bosun] locked the chandlery and kept the keys",
        "faithful",
    ),
    "word": ("The radar was broken all winter.", "The radar was useless all winter", "altered"),
    "first word": (
        "Some deckhands slept on the quay.",
        "All deckhands slept on the quay",
        "altered",
    ),
    "last word": (
        "The galley stove is probably safe.",
        "The galley stove is probably lethal",
        "altered",
    ),
    "number": (
        "We lost twelve containers overboard.",
        "We lost 20 containers overboard",
        "altered",
    ),
    "magnitude": ("The pier will cost four million.", "The pier will cost 4 billion", "altered"),
    "negation": (
        "The captain was not drunk that night.",
        "The captain was drunk that night",
        "altered",
    ),
    "prefix": (
        "Those moorings are legal under the bylaws.",
        "Those moorings are illegal under the bylaws",
        "altered",
    ),
    "negation in an ellipsis": (
        "The engineers did not falsify the logbook.",
        "The engineers did … falsify the logbook",
        "altered",
    ),
    "negation in brackets": (
        "The tugs were ready before dawn on Sunday.",
        "The tugs were [not] ready before dawn on Sunday",
        "altered",
    ),
    "negation before": (
        "Not every passenger got a refund.",
        "Every passenger got a refund",
        "altered",
    ),
    "cut": (
        "The owners will probably sell the fleet.",
        "The owners will sell the fleet",
        "altered",
    ),
    "cut in a list": (
        "It was a small, controlled fire below deck.",
        "It was a controlled fire below deck",
        "altered",
    ),
    "cut sentence": (
        "I signed the waiver myself. My lawyer made me. I regret nothing about it.",
        "I signed the waiver myself. I regret nothing about it",
        "altered",
    ),
    "join": (
        "Nobody inspected the bilge pumps.",
        "Nobody inspected the bilge pumps and the harbour dues went up in March",
        "altered",
    ),
    "out of order": (
        "Fog closed the channel for a week.",
        "Fog closed the channel for a week … the harbour dues went up",
        "altered",
    ),
    "sounds alike": (
        "The breaks on the crane failed twice.",
        "The brakes on the crane failed twice",
        "listen",
    ),
    "silent letters": (
        "We no the tide turned that our.",
        "We know the tide turned that hour",
        "listen",
    ),
    "unheard": (
        "We towed the [inaudible] back to the slipway.",
        "We towed the dredger back to the slipway",
        "listen",
    ),
    "invented": ("Good morning.", "Heads will roll at the ministry", "not-found"),
}


def check(sayso, draft, files, *more, format="json", status=None):
    (sayso.folder / "draft.txt").write_text(draft)
    for name, content in files.items():
        (sayso.folder / name).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
    against = [part for name in files for part in ("--against", name)]
    done = sayso(
        "check", "--no-config", "--format", format, "draft.txt", *against, *more, status=status
    )
    assert done.returncode < 2, done.stderr
    return json.loads(done.stdout) if format == "json" else done


def quoting(*pairs):
    return "\n\n".join(f"“{words},” {name} said." for words, name in pairs)


def verdicts(record):
    return [quotation["verdict"] for quotation in record["quotations"]]


def queries(record):
    return [found for found in record["findings"] if found["rule"].startswith("quote-")]


def joined(stretches, mark=None):
    return "".join(part["text"] for part in stretches if mark in (None, part["mark"]))


@pytest.fixture(scope="module")
def cases(module_sayso):
    talk = "".join(f"{RUIZ}: {said}\n\n{VALE}: Go on, please.\n\n" for said, _, _ in CASES.values())
    draft = quoting(*((quoted, RUIZ) for _, quoted, _ in CASES.values()))
    record = check(module_sayso, draft, {"talk.txt": talk})
    return dict(zip(CASES, record["quotations"], strict=True)), record


@pytest.mark.parametrize("key", CASES)
def test_verdict(cases, key):
    assert cases[0][key]["verdict"] == CASES[key][2]
    assert joined(cases[0][key]["quoted"]) == f"“{CASES[key][1]},”"


def test_findings_follow_the_verdicts_and_say_what_differs(cases):
    quotations, record = cases
    found = {tuple(finding["span"]): finding for finding in queries(record)}
    for key, quotation in quotations.items():
        finding = found.get(tuple(quotation["span"]), {})
        assert (finding.get("rule"), finding.get("severity")) == {
            "faithful": (None, None),
            "listen": ("quote-altered", "suggestion"),
            "altered": ("quote-altered", "error"),
            "not-found": ("quote-not-found", "error"),
        }[CASES[key][2]]
    assert "“useless” stands for “broken”" in found[tuple(quotations["word"]["span"])]["message"]
    assert joined(quotations["word"]["passage"], "changed") == "broken"
    assert joined(quotations["word"]["quoted"], "changed") == "useless"
    asked = f"{VALE}: Go on, please."
    assert (
        joined(quotations["fillers"]["passage"]) == f"{asked} {RUIZ}: {CASES['fillers'][0]} {asked}"
    )


def docx(*paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{p}</w:t></w:r></w:p>" for p in paragraphs)
    body = body.replace("\n", "</w:t><w:br/><w:t>")
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        package.writestr("[Content_Types].xml", "<Types/>")
        package.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>',
        )
    return file.getvalue()


ASKED, FIRST, REST = (
    "What went wrong?",
    "It was late. The breaks on the",
    "crane failed twice. We stopped.",
)
SAID = f"{FIRST} {REST}"
SEGMENTS = [(3.0, VALE, ASKED), (67.5, RUIZ, FIRST), (70.0, RUIZ, REST)]
FORMATS = {
    "typed.txt": f"[00:00:03] {VALE}: {ASKED}\n[00:01:07] {RUIZ}: {SAID}\n",
    "initials.txt": f"Date: 3 May\n\n0:03 TV: {ASKED}\n1:07 AR: {SAID}\n",
    "rev.txt": f"{VALE} (00:03):\n{ASKED}\n\n{RUIZ} (01:07):\n{SAID}\n",
    "otter.txt": f"{VALE}  0:03  \n{ASKED}\n\n{RUIZ}  1:07  \n{SAID}\n\n"
    "Transcribed by https://otter.ai\n",
    "otter.docx": docx(
        "SPEAKERS", f"{VALE}, {RUIZ}", f"{VALE}  00:03", ASKED, f"{RUIZ}  01:07", SAID
    ),
    "zoom.txt": f"[{VALE}] 00:00:03\n{ASKED}\n\n[{RUIZ}] 00:01:07\n{FIRST}\n\n"
    f"[{RUIZ}] 00:01:10\n{REST}\n",
    "zoom.vtt": f"WEBVTT\n\n1\n00:00:03.000 --> 00:00:05.000\n{VALE}: {ASKED}\n\n"
    f"2\n00:01:07.500 --> 00:01:10.000\n{RUIZ}: {FIRST}\n\n3\n00:01:10.000 --> 00:01:12.000\n"
    f"{RUIZ}: {REST}\n",
    "teams.vtt": f"WEBVTT\n\na/1-0\n00:00:03.000 --> 00:00:05.000\n<v {VALE}>{ASKED}</v>\n\n"
    f"a/2-0\n00:01:07.500 --> 00:01:12.000\n<v Ruiz, Ana (Port)>{FIRST}\n{REST}</v>\n".encode(
        "utf-16"
    ),
    "teams.docx": docx(f"{VALE}   0:03\n{ASKED}", f"{RUIZ}   1:07\n{SAID}"),
    "teams-older.docx": docx(
        f"0:0:3.0 --&gt; 0:0:5.0\n{VALE}\n{ASKED}", f"0:1:7.500 --&gt; 0:1:12.0\n{RUIZ}\n{SAID}"
    ),
    "teams-older.txt": f"0:0:3.0 --> 0:0:5.0\n{VALE}\n{ASKED}\n0:1:7.500 --> 0:1:12.0\n"
    f"{RUIZ}\n{SAID}\n",
    "whisperx.json": json.dumps(
        {"segments": [{"start": s, "speaker": w, "text": f" {t}"} for s, w, t in SEGMENTS]}
    ),
}
UNLABELLED = {
    "captions.srt": f"1\r\n00:01:07,500 --> 00:01:10,000\r\n{FIRST}\r\n\r\n2\r\n"
    f"00:01:10,000 --> 00:01:12,000\r\n{REST}\r\n",
    "whisper.json": json.dumps(
        {"text": SAID, "segments": [{"start": s, "text": t} for s, _, t in SEGMENTS]}
    ),
    "whisper-cpp.json": json.dumps(
        {"transcription": [{"offsets": {"from": s * 1000}, "text": t} for s, _, t in SEGMENTS]}
    ),
    "whisper.tsv": "start\tend\ttext\n"
    + "".join(f"{s * 1000:.0f}\t0\t{t}\n" for s, _, t in SEGMENTS),
    "whisper.txt": f"[01:07.500 --> 01:10.000]  {FIRST}\n[01:10.000 --> 01:12.000]  {REST}\n",
}


@pytest.mark.parametrize("name", [*FORMATS, *UNLABELLED])
def test_each_format_gives_speaker_time_and_context(sayso, name):
    draft = quoting(
        ("The brakes on the crane failed twice", RUIZ),
        ("Late. The breaks on the crane failed twice", "Owen Pask"),
    )
    record = check(sayso, draft, {name: {**FORMATS, **UNLABELLED}[name]})
    first = record["quotations"][0]
    assert verdicts(record) == ["listen", "other-speaker" if name in FORMATS else "faithful"]
    assert (first["time"], first["file"]) == ("1:07", name)
    assert SAID in joined(first["passage"])
    assert "at 1:07" in queries(record)[0]["message"]


LINES = [
    "The harbour dues went up in March without any warning",
    "Nobody inspected the bilge pumps for three whole seasons",
    "Our insurers wrote to the company about the rusted winch",
    "The crew has not been paid since the strike began",
    "We will ballot the members again before the summer sailings",
    "So the board knew about the cracks all along",
]


def numbered(*speakers):
    return "".join(f"Speaker {n}: {line}.\n\n" for n, line in zip(speakers, LINES, strict=True))


def test_numbered_speakers_are_matched_by_the_quotations_that_agree(sayso):
    files = {"call.txt": numbered(2, 2, 2, 3, 3, 1)}
    right = [RUIZ, RUIZ, RUIZ, VALE, VALE]
    assert queries(check(sayso, quoting(*zip(LINES, right, strict=False)), files)) == []
    record = check(
        sayso, quoting(*zip(LINES, [RUIZ, RUIZ, VALE, VALE, VALE, RUIZ], strict=True)), files
    )
    assert [v == "other-speaker" for v in verdicts(record)] == [
        False,
        False,
        True,
        False,
        False,
        True,
    ]
    assert [q["said_by"] for q in record["quotations"]][2::3] == [RUIZ, "Speaker 1"]


def test_people_and_writings_that_are_not_in_the_material_are_only_counted(sayso):
    draft = (
        quoting((LINES[0], RUIZ), (LINES[3], VALE)) + f"\n\n“{LINES[4]},” Ruiz wrote on Twitter."
    )
    files = {"talk.txt": f"{RUIZ}: {LINES[0]}.\n"}
    assert verdicts(check(sayso, draft, files)) == ["faithful", "unchecked", "unchecked"]
    summary = check(sayso, draft, files, format="text").stderr
    assert "1 quotation compared with the material, 2 unchecked" in summary


def test_notes_are_a_persons_by_their_name_or_heading(sayso):
    draft = quoting((LINES[0], RUIZ))
    for name, heading, verdict in [
        ("ruiz-notes.txt", "Tuesday", "not-found"),
        ("notes.txt", f"Interview with {RUIZ}", "not-found"),
        ("notes.txt", f"What {RUIZ} did", "unchecked"),
    ]:
        assert verdicts(check(sayso, draft, {name: f"{heading}\n\n{LINES[1]}.\n"})) == [verdict]


def test_a_title_is_no_quotation_but_one_word_may_be(sayso):
    draft = f"{RUIZ} said she had watched “The Cruel Sea” twice.\n\n“Absolutely,” Ruiz said."
    assert verdicts(check(sayso, draft, {"talk.txt": f"{RUIZ}: Absolutely not.\n"})) == ["altered"]


def test_words_that_were_said_both_with_and_without_a_negation_are_faithful(sayso):
    talk = f"{RUIZ}: It was not safe to sail then. Now it is safe to sail.\n"
    assert verdicts(check(sayso, quoting(("Safe to sail", RUIZ)), {"talk.txt": talk})) == [
        "faithful"
    ]


def test_an_interrupted_sentence_is_one_quotation(sayso):
    files = {
        "talk.txt": f"{RUIZ}: We paid the crew, though only half of them, and the ferry sailed.\n"
    }
    draft = f"“We paid the crew,” {RUIZ} said, “and the ferry sailed.”"
    assert verdicts(check(sayso, draft, files)) == ["altered"]


def test_a_document_is_not_misheard_and_its_headings_are_no_speakers(sayso):
    report = (
        "# Survey\n\n"
        + "It rained.\n\n" * 8
        + f"Key Findings: {LINES[1]}. The breaks on the crane failed twice.\n"
    )
    draft = quoting((LINES[1], RUIZ), ("The brakes on the crane failed twice", RUIZ))
    assert verdicts(check(sayso, draft, {"survey.md": report})) == ["faithful", "altered"]


def test_waivers_and_house_style(sayso):
    files = {"talk.txt": f"{RUIZ}: {LINES[0]}.\n"}
    draft = quoting((LINES[0].replace("March", "April"), RUIZ))
    assert queries(check(sayso, f"{draft} <!-- sayso-ignore quote-altered -->", files)) == []
    assert "no finding to waive" not in sayso("check", "draft.txt", status=None).stderr
    (sayso.folder / "draft.txt").write_text(draft)
    (sayso.folder / ".sayso.json").write_text('{"rules": {"quote-altered": "warning"}}')
    found = sayso.records("check", "draft.txt", "--against", "talk.txt", status=1)
    assert [f["severity"] for f in found if f["rule"] == "quote-altered"] == ["warning"]


@pytest.mark.parametrize("rule", ["quote-altered", "quote-not-found", "quote-speaker"])
def test_the_rules_own_examples(sayso, rule):
    told = sayso("check", "--explain", rule, "--width", "200").stdout
    parts = re.search(r"Example\n +(.*)\n\n +(.*)\n\nMended\n +(.*)\n\n +(.*)", told).groups()
    assert [f["rule"] for f in queries(check(sayso, parts[1], {"talk.txt": parts[0]}))] == [rule]
    assert verdicts(check(sayso, parts[3], {"talk.txt": parts[2]})) == ["faithful"]


def test_a_draft_in_the_folder_does_not_bear_itself_out(sayso):
    (sayso.folder / "talk.txt").write_text(f"{RUIZ}: {LINES[0]}.\n")
    record = check(sayso, quoting((LINES[1], RUIZ)), {}, "--against", ".")
    assert verdicts(record) == ["not-found"]


def test_material_that_cannot_be_read_stops_the_check(sayso):
    (sayso.folder / "draft.txt").write_text(quoting((LINES[0], RUIZ)))
    (sayso.folder / "empty").mkdir()
    (sayso.folder / "old.txt").write_bytes("Peña: hola".encode("cp1252"))
    (sayso.folder / "bad.vtt").write_text("WEBVTT\n\n00:01.000 --> soon\nHello\n")
    for name, cause in [
        ("gone.txt", "o such file"),
        ("empty", "no text"),
        ("old.txt", "--encoding"),
        ("bad.vtt", "times"),
    ]:
        done = sayso("check", "draft.txt", "--against", name, status=2)
        assert name in done.stderr and cause in done.stderr and not done.stdout
    assert (
        "overwrite"
        in sayso("check", "draft.txt", "--against", "bad.vtt", "-o", "bad.vtt", status=2).stderr
    )


# ---- Unnamed sources ----

SECRET_FILE = "whistleblower-quennell.txt"
SECRETS = [
    "quennell",
    "marisol",
    "whistleblower",
    "zeppelin",
    "walrus",
    "kumquat",
    "41:07",
    "speaker 9",
]
UNNAMED = "said a manager who asked not to be named."
FILLER = " ".join(f"Item {n} of the agenda came next." for n in range(12))


def secret_talk(label):
    return (
        f"{RUIZ}  0:10\nGood morning. <!-- cough --> {LINES[0]}. Thanks for coming. {FILLER}\n\n"
        f"{label}  41:07\nMy zeppelin is outside. {LINES[1]}, said Marisol, and the walrus agreed. "
        f"The kumquat firm cancelled the hull survey to save money. {LINES[2]}. {LINES[3]}.\n\n"
        f"{RUIZ}  43:00\nThank you, Marisol. {LINES[4]}. Ask Quennell about it.\n"
    )


SECRET_DRAFT = "\n\n".join(
    [
        f"“{LINES[0]},” {RUIZ} said.",
        f"“{LINES[1]} … agreed,” {UNNAMED}",
        "“The [shipping] firm cancelled the hull survey to save money,” the manager said.",
        "“The firm cancelled the hull survey to make money,” the manager said.",
        "“The crew has been paid since the strike began,” the manager said.",
        f"“{LINES[2]},” Ruiz said.",
        f"“{LINES[4]},” Ruiz said.",
    ]
)


@pytest.mark.parametrize("label", ["Marisol Quennell", "Speaker 9"])
@pytest.mark.parametrize("format", ["text", "jsonl", "json", "sarif", "html", "docx"])
def test_no_format_shows_what_would_tie_an_unnamed_source_to_a_name(sayso, format, label):
    (sayso.folder / "draft.txt").write_text(SECRET_DRAFT)
    (sayso.folder / SECRET_FILE).write_text(secret_talk(label))
    done = sayso(
        "check", "draft.txt", "--against", SECRET_FILE, "--format", format, "-o", "out", status=1
    )
    if format == "docx":
        with zipfile.ZipFile(sayso.folder / "out") as copy:
            shown = "".join(copy.read(name).decode() for name in copy.namelist())
    else:
        shown = (sayso.folder / "out").read_text()
    assert (
        "quote-altered" in shown and "quote-speaker" in shown and "a negation is left out" in shown
    )
    assert [word for word in SECRETS if word in (shown + done.stderr).lower()] == []


def test_a_named_source_keeps_time_and_context_beside_an_unnamed_one(sayso):
    record = check(sayso, SECRET_DRAFT, {SECRET_FILE: secret_talk("Marisol Quennell")})
    assert [q["withheld"] for q in record["quotations"]] == [False, *[True] * 5, False]
    named = record["quotations"][0]
    assert named["time"] == "0:10" and joined(named["passage"]).endswith("Thanks for coming.")


def test_output_is_the_same_whoever_the_unnamed_source_is(sayso):
    """Even where it is someone whom the draft also quotes by name."""
    chance = random.Random(14)
    draft = quoting((LINES[0], RUIZ), (LINES[3], VALE)) + f"\n\n“{LINES[1]} at all,” {UNNAMED}"
    outputs = set()
    for label in (RUIZ, VALE, "Marisol Quennell", "Speaker 9"):
        turns = [f"{RUIZ}: {LINES[0]}.", f"{VALE}: {LINES[3]}.", f"{label}: {LINES[1]} or so."]
        chance.shuffle(turns)
        talk = f"\n\nHost: {FILLER}\n\n".join(turns)
        outputs.add(json.dumps(check(sayso, draft, {"talk.txt": talk})))
    assert len(outputs) == 1


def test_a_pronoun_in_the_wrong_voice_names_nobody_beside_an_unnamed_source(sayso):
    talk = f"{RUIZ}: {LINES[0]}.\n{VALE}: {LINES[3]}.\n{VALE}: {LINES[4]}.\n"
    named = quoting((LINES[3], VALE), (LINES[0], RUIZ))
    draft = f"It is late, {UNNAMED}\n\n{named} “{LINES[4]},” she said."
    record = check(sayso, draft, {"talk.txt": talk})
    last = record["quotations"][-1]
    assert [(f["rule"], f["severity"]) for f in queries(record)] == [
        ("quote-speaker", "suggestion")
    ]
    assert (last["withheld"], last["said_by"], last["passage"]) == (True, None, [])


def test_what_an_unnamed_source_is_said_to_say_is_no_context_for_a_name(sayso):
    talk = f"{RUIZ}: {LINES[0]}. Off the record, the hull survey was cancelled to save money.\n"
    draft = (
        quoting((LINES[0], RUIZ)) + f"\n\nThe hull survey was cancelled to save money, {UNNAMED}"
    )
    assert (
        joined(check(sayso, draft, {"talk.txt": talk})["quotations"][0]["passage"])
        == f"{LINES[0]}."
    )

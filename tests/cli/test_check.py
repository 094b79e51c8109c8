"""sayso check: places, formats, house style and waivers. The rules' own cases are in ../cases."""

import json
import re

import pytest

ACCUSATION = "Ilse Varnum, a former nurse, accused Brightwater Homes Ltd of falsifying charts."
CLAIM = "Developer Ansel Pike claimed that the flats were affordable."
CLEAN = "The pier is safe, Mayor Ida Brandt said. Engineer Raj Mehra said it was sound."
VAGUE = "vague-attribution"
RULES = {
    "anonymous-no-reason": "warning",
    "anonymous-formula": "suggestion",
    "anonymous-lead": "warning",
    "anonymous-attack": "error",
    "no-reply": "error",
    "single-source": "suggestion",
    "vague-attribution": "suggestion",
    "second-hand": "suggestion",
    "loaded-verb": "suggestion",
    "first-reference": "warning",
    "orphan-quote": "warning",
    "name-spelling": "warning",
    "unclosed-quote": "warning",
    "unattributed-accusation": "error",
    "figure-mismatch": "warning",
    "quote-altered": "error",
    "quote-not-found": "error",
    "quote-speaker": "error",
}


def write(sayso, name, content):
    path = sayso.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    content = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def findings(sayso, *arguments, rule=None, **options):
    records = sayso.records("check", *arguments, status=None, **options)
    return [record for record in records if rule in (None, record["rule"])]


def test_text_gives_place_severity_rule_words_and_message(sayso):
    done = sayso("check", write(sayso, "a.txt", f"{CLEAN}\n\n{ACCUSATION}\n"), status=1)
    assert done.stdout == (
        "a.txt:3:30: error: no-reply: accused Brightwater Homes Ltd of falsifying charts\n"
        "    Brightwater Homes Ltd is accused of wrongdoing and is not heard from; add a\n"
        "    reply, or say how one was sought.\n"
    )
    assert "1 error, 0 warnings, 0 suggestions in 1 article" in done.stderr


def test_exit_status(sayso):
    assert sayso("check", stdin=CLEAN).stdout == ""
    assert "suggestion" in sayso("check", stdin=CLAIM, status=0).stdout
    done = sayso("check", "missing.txt", write(sayso, "a.txt", ACCUSATION), status=2)
    assert "no-reply" in done.stdout and "missing.txt" in done.stderr


@pytest.mark.parametrize(
    ("name", "encoding", "newline"),
    [("a.txt", "utf-8", "\n"), ("a.txt", "utf-16", "\r\n"), ("a.md", "utf-8-sig", "\r\n")],
)
def test_places_point_into_the_users_file(sayso, name, encoding, newline):
    lines = [
        "# Flats",
        "",
        "The café 🎉 *shut*",
        "in May. Zoë [Pike](https://x.test/a) " + CLAIM[21:],
    ]
    if name == "a.txt":
        lines = ["", "", "The café 🎉 shut", "in May. Zoë Pike " + CLAIM[21:]]
    write(sayso, name, newline.join(lines).encode(encoding))
    (found,) = findings(sayso, name, rule="loaded-verb")
    assert found["in_file"] and found["line"] == found["end_line"] == 4
    assert lines[3][found["column"] - 1 : found["end_column"] - 1] == found["words"] == "claimed"


def test_records_are_placed_by_paragraph_and_code_point(sayso):
    text = f"🎉 {CLEAN}\n\n{CLAIM}"
    title = "Pier to be sold, sources say"
    write(sayso, "a.jsonl", {"id": "pier", "title": title, "text": text})
    headline, verb = findings(sayso, "a.jsonl")
    assert (headline["rule"], headline["paragraph"]) == ("anonymous-lead", 0)
    assert headline["words"] == title
    assert text[slice(*verb["span"])] == "claimed"
    assert (verb["id"], verb["paragraph"], verb["line"], verb["column"]) == ("pier", 2, 3, 22)
    shown = sayso("check", "a.jsonl", status=1).stdout
    assert "a.jsonl: pier: headline: warning" in shown and "a.jsonl: pier: paragraph 2:" in shown


def test_one_anonymous_source_is_a_warning_unless_the_house_says_otherwise(sayso):
    text = "The bridge will close, a person familiar with the plan said."
    assert findings(sayso, rule="single-source", stdin=text)[0]["severity"] == "warning"
    assert findings(sayso, rule="single-source", stdin=CLAIM)[0]["severity"] == "suggestion"
    write(sayso, ".sayso.json", {"rules": {"single-source": "suggestion"}})
    assert findings(sayso, rule="single-source", stdin=text)[0]["severity"] == "suggestion"


def test_no_finding_links_an_anonymous_source_to_a_name(sayso):
    text = (
        "Deputy Mayor Harlan Voss declined to comment.\n\n"
        "“Ida Brandt is a liar,” said a senior official who asked not to be named."
    )
    found = findings(sayso, stdin=text)
    assert {"anonymous-attack", "anonymous-no-reason"} <= {each["rule"] for each in found}
    for each in found:
        said = each["words"] + each["message"]
        assert not ("official" in said and re.search("Voss|Brandt", said))


def test_sarif(sayso):
    write(sayso, "my drafts/a.txt", f"{CLAIM}\n{ACCUSATION}")
    log = json.loads(sayso("check", "--format", "sarif", "my drafts", status=1).stdout)
    (run,) = log["runs"]
    assert log["version"] == "2.1.0" and run["invocations"][0]["executionSuccessful"]
    rules = [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert rules == list(RULES)
    assert [(rules[r["ruleIndex"]], r["ruleId"], r["level"]) for r in run["results"]] == [
        ("loaded-verb", "loaded-verb", "note"),
        ("no-reply", "no-reply", "error"),
    ]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20drafts/a.txt"},
        "region": {"startLine": 1, "startColumn": 22, "endLine": 1, "endColumn": 29},
    }


def test_sarif_is_whole_when_an_input_fails(sayso):
    (run,) = json.loads(sayso("check", "--format", "sarif", "missing", status=2).stdout)["runs"]
    assert run["results"] == [] and not run["invocations"][0]["executionSuccessful"]


def test_html_has_the_findings(sayso):
    page = sayso("check", "--format", "html", stdin=ACCUSATION, status=1).stdout
    assert "no-reply" in page and "is not heard from" in page and "</html>" in page


def test_control_characters_do_not_reach_the_terminal(sayso):
    text = "“The river \x1b[2Jis \u202ehigh, said Edda Marsh."
    shown = sayso(
        "check", write(sayso, "a.jsonl", {"id": "\x1b[0m", "text": text}), status=1
    ).stdout
    assert "unclosed-quote" in shown and not re.search("[\x1b\u202e]", shown)


def test_explain_and_list(sayso):
    listed = re.findall(r"^(\S+) +(\w+)", sayso("check", "--list-rules").stdout, re.MULTILINE)
    assert dict(listed) == RULES
    shown = sayso("check", "--explain", "no-reply").stdout
    assert all(part in shown for part in ("no-reply: error", "Why", "Example", "Kestrel", "BBC"))
    assert '"no-repy"' in sayso("check", "--explain", "no-repy", status=2).stderr


def test_each_draft_takes_the_nearest_style_above_it(sayso):
    write(sayso, ".sayso.json", {"rules": {"loaded-verb": "error"}})
    write(sayso, "sport/sayso.json", {"rules": {"loaded-verb": "off"}})
    names = [write(sayso, name, CLAIM) for name in ("news/2024/a.txt", "sport/b.txt", "c.txt")]
    found = findings(sayso, *names, rule="loaded-verb")
    assert [(f["file"], f["severity"]) for f in found] == [(names[0], "error"), (names[2], "error")]
    sayso("check", "a.txt", cwd=sayso.folder / "news/2024", status=1)
    sayso("check", stdin=CLAIM, status=1)
    sayso("check", "--no-config", "c.txt", status=0)
    sayso("check", "--config", "sport/sayso.json", "c.txt", status=0)


def test_a_style_in_a_folder_of_drafts_is_not_a_draft(sayso):
    write(sayso, "drafts/.sayso.json", {"rules": {"loaded-verb": "off"}})
    write(sayso, "drafts/a.txt", CLAIM)
    assert "in 1 article\n" in sayso("check", "drafts").stderr


def test_word_lists(sayso):
    text = (
        f"{CLAIM} Mayor Ida Brandt argued that they were not. The site is by all reports damp. "
        "“It is dry,” Okonkwo told the Harwick Herald."
    )
    usual = {(f["rule"], f["words"]) for f in findings(sayso, stdin=text)}
    assert {rule for rule, _ in usual} == {"loaded-verb", "first-reference", "second-hand"}
    words = {
        "loaded-verbs": {"add": ["Argued"], "remove": ["claimed"]},
        "vague-phrases": ["by all reports"],
        "known-names": ["Okonkwo"],
        "own-names": ["The Harwick Herald"],
    }
    write(sayso, ".sayso.json", json.dumps({"comment": "ours", "words": words}).encode("utf-16"))
    assert {(f["rule"], f["words"]) for f in findings(sayso, stdin=text)} == {
        ("loaded-verb", "argued"),
        ("vague-attribution", "by all reports"),
    }


@pytest.mark.parametrize(
    ("words", "text", "rule", "fires"),
    [
        (
            {"wrongdoing": ["sold tickets"]},
            "Raj Mehra said Ida Brandt sold tickets.",
            "no-reply",
            1,
        ),
        ({"wrongdoing": {"remove": ["falsifying"]}}, ACCUSATION, "no-reply", 0),
        (
            {"opinions": ["a gardener"]},
            "Ida Brandt spoke.\n\n“Brandt is a gardener,” said an aide who asked not to be named.",
            "anonymous-attack",
            1,
        ),
        (
            {"formulas": ["by custom"]},
            "It will shut, said an aide who asked not to be named by custom.",
            "anonymous-formula",
            1,
        ),
        ({"vague-phrases": {"remove": ["is said to"]}}, "It is said to be damp.", VAGUE, 0),
        ({"vague-sources": ["gardeners"]}, "Gardeners say the soil is poor.", VAGUE, 1),
        ({"outlets": ["Norvale Rail"]}, "Norvale Rail said the pier had shut.", "second-hand", 1),
    ],
)
def test_a_house_list_overrules_what_is_learned_or_matched(sayso, words, text, rule, fires):
    assert len(findings(sayso, rule=rule, stdin=text)) == 1 - fires
    write(sayso, ".sayso.json", {"words": words})
    assert len(findings(sayso, rule=rule, stdin=text)) == fires


def test_the_articles_own_outlet_is_first_hand(sayso):
    text = "“It is dry,” Ida Brandt told the Harwick Herald."
    for outlet, count in (("Harwick Herald", 0), ("harwickherald.com", 0), ("Marsh Gazette", 1)):
        write(sayso, "a.jsonl", {"outlet": outlet, "text": text})
        assert len(findings(sayso, "a.jsonl", rule="second-hand")) == count


def test_the_table_sets_each_reply_beside_its_accusation(sayso):
    text = (
        f"🎉 {ACCUSATION} Brightwater denied it.\n\n"
        "Prosecutors charged Neil Ostrander with fraud. Ostrander could not be reached.\n\n"
        "A jury convicted Colin Stroud of theft.\n\n"
        "Gregory Halvorsen forged 31 checks and stole $48,000."
    )
    record = json.loads(sayso("check", "--format", "json", stdin=text, status=1).stdout)
    rows = record["accusations"]
    assert [(row["accused"], row["accuser"], row["status"], row["reply"]) for row in rows] == [
        ("Brightwater Homes Ltd", "Ilse Varnum", "allegation", "answered"),
        ("Neil Ostrander", "Prosecutors", "charge", "sought"),
        ("Colin Stroud", "A jury", "finding", "not-needed"),
        ("Gregory Halvorsen", None, "assertion", "none"),
    ]
    assert text[slice(*rows[0]["reply_span"])] == rows[0]["reply_words"] == "Brightwater denied it."
    assert text[slice(*rows[3]["span"])] == "Gregory Halvorsen forged 31 checks and stole $48,000"
    assert rows[3]["reply_span"] is None
    assert "No reply from the accused" in {found["heading"] for found in record["findings"]}


def test_an_accused_anonymous_source_is_never_given_a_later_name(sayso):
    text = (
        "A teacher who stole from the school fund said he was sorry, and asked not to be named."
        "\n\nGregory Halvorsen, 44, has taught at the school since 2010."
    )
    record = json.loads(sayso("check", "--format", "json", stdin=text, status=None).stdout)
    assert record["accusations"] == []


@pytest.mark.parametrize(
    ("style", "named"),
    [
        ({"rule": {}}, '"rule"'),
        ({"rules": {"no-repy": "off"}}, '"no-repy"'),
        ({"rules": {"no-reply": "fatal"}}, '"fatal"'),
        ({"rules": {"no-reply": False}}, '"no-reply"'),
        ({"words": {"verbs": []}}, '"verbs"'),
        ({"words": {"opinions": {"drop": []}}}, '"drop"'),
        ({"words": {"opinions": ["a", 1]}}, '"opinions"'),
        ('{"rules":\n{,}}', ".sayso.json:2:2"),
    ],
)
def test_a_wrong_style_is_named_once_and_nothing_is_checked(sayso, style, named):
    write(sayso, ".sayso.json", style)
    done = sayso("check", write(sayso, "a.txt", CLAIM), write(sayso, "b/c.txt", CLAIM), status=2)
    assert done.stdout == "" and done.stderr.count(named) == 1 and ".sayso.json" in done.stderr


@pytest.mark.parametrize(
    ("layout", "lines"),
    [
        ("{comment}\n{claim}\n\n{claim}", [4]),
        ("{claim}\n\n{comment}\n\n{claim}", [1]),
        ("{claim} {comment}\n\n{claim}", [3]),
        ("{claim}\n{claim} {comment}", [1]),
        ("{comment}\n\n{clean}\n\n{claim}", [5]),
    ],
)
def test_a_waiver_takes_one_finding_beside_it(sayso, layout, lines):
    comment = "<!-- sayso-ignore loaded-verb: Greta agreed -->"
    write(sayso, "a.md", layout.format(comment=comment, claim=CLAIM, clean=CLEAN))
    assert [f["line"] for f in findings(sayso, "a.md", rule="loaded-verb")] == lines
    done = sayso("check", "a.md")
    assert ("has no finding to waive" if "clean" in layout else "1 waived") in done.stderr
    assert "Greta" not in done.stdout + done.stderr


def test_a_waiver_of_no_rule_is_an_error_that_repeats_no_note(sayso):
    write(sayso, "a.md", f"{CLEAN} <!-- sayso-ignore no-repy --> <!-- sayso-ignore greta knows -->")
    done = sayso("check", "a.md", status=2)
    assert '"no-repy"' in done.stderr and "greta" not in done.stderr


@pytest.mark.parametrize("dateline", ["WESTHAVEN (Courier) - ", "LEEDS, England (Reuters) — "])
def test_a_dateline_is_no_part_of_an_accusation(sayso, dateline):
    write(sayso, "a.txt", f"{dateline}Ana Ruiz stole $40,000 from her clients, police said.")
    [finding] = findings(sayso, "a.txt", rule="no-reply")
    assert finding["words"].startswith("Ana Ruiz stole")
    assert finding["message"].startswith("Ana Ruiz is accused")


def test_another_firms_owner_does_not_speak_for_an_accused_person(sayso):
    accusation = "Ana Ruiz accused Harold Finch of taking bribes."
    remark = "The only shop has begun to ration bread. Its owner, Idris Haddad, said milk was low."
    [finding] = findings(sayso, write(sayso, "a.txt", f"{accusation}\n\n{remark}"), rule="no-reply")
    assert "is not heard from" in finding["message"]


def test_threads_and_formats_give_the_same_findings(sayso):
    """Without the table a long story's background is read only where a finding may need it."""
    filler = "The pier was built of oak and has been painted every spring since. " * 5
    lead = "Tom Finch allegedly embezzled $40,000 from the harbour fund, a lawsuit says."
    denial = "Ida Brandt said Finch stole the fees too.\n\nFinch denied it."
    texts = ["\n\n".join([lead, *[filler] * 16, end]) for end in (denial, denial.split("\n")[0])]
    buried = "A surveyor, Sam Kessler, falsified the soundings and took $210,000 in kickbacks."
    texts.append("\n\n".join([*[filler] * 16, buried, "Ida Brandt said he forged the logs too."]))
    names = [write(sayso, f"{i}.txt", text) for i, text in enumerate(texts)]
    found = findings(sayso, "--jobs", "3", *names)
    whole = sayso("check", "--jobs", "1", "--format", "json", *names, status=1).stdout
    articles = [json.loads(line) for line in whole.splitlines()]
    assert [f["file"] for f in found if f["rule"] == "no-reply"] == names[1:]
    assert [(f["rule"], f["span"]) for f in found] == [
        (f["rule"], f["span"]) for article in articles for f in article["findings"]
    ]
    assert [len(article["accusations"]) for article in articles] == [2, 2, 2]

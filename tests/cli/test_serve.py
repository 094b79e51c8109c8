"""The JSON API of `sayso serve`."""

import gzip
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen
from zipfile import ZipFile

import pytest
from serving import CLAIM, ROOT, STORIES, form, json_lines, serving

DRAFT = (ROOT / "examples" / "ferry.txt").read_bytes()


@pytest.fixture(scope="module")
def server(module_sayso):
    with serving(module_sayso.folder) as running:
        assert running.add(STORIES)["added"] == len(STORIES)
        yield running


def source_number(server, name):
    return server.get("sources", text=name)["sources"][0]["source"]


def test_a_draft_gets_what_the_commands_give_and_leaves_no_file(sayso, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with serving(folder, TMPDIR=str(folder)) as empty:
        answer = empty.api("POST", "check", DRAFT, name="a.txt", date="2024-03-14", report="true")
        assert empty.get("status")["archive_exists"] is False
        assert empty.get("search", status=404)["error"]["code"] == "no_archive"
        empty.api("POST", "articles", b"", status=422)
    assert list(folder.iterdir()) == []
    (sayso.folder / "a.txt").write_bytes(DRAFT)
    options = ["--date", "2024-03-14", "a.txt"]
    [checked] = answer["stories"]
    assert [checked["article"]] == sayso.records("extract", *options)
    assert checked["findings"] == sayso.records("check", *options, status=1)
    assert answer["report"] == sayso("check", "--format", "html", *options, status=1).stdout


def test_drafts_follow_the_house_style(tmp_path):
    (tmp_path / ".sayso.json").write_text('{"rules": {"unclosed-quote": "error"}}')
    with serving(tmp_path) as styled:
        answer = styled.api("POST", "check", "Ana Ruiz said: “The ferry is safe.".encode())
    found = {each["rule"]: each["severity"] for each in answer["stories"][0]["findings"]}
    assert found["unclosed-quote"] == "error"


def test_a_bad_record_is_named_and_costs_no_other(server):
    body = json_lines(STORIES[:1]) + b'{"text": \n' + json_lines(STORIES[1:2])
    answer = server.api("POST", "check", body, name="mixed.jsonl")
    assert [each["article"]["id"] for each in answer["stories"]] == ["scoop", "follow"]
    assert answer["skipped"] == 1 and answer["problems"][0].startswith("mixed.jsonl:2")


def test_a_draft_holds_at_most_a_hundred_stories(server):
    line = json_lines([{"text": "It rained."}])
    assert len(server.api("POST", "check", line * 100)["stories"]) == 100
    assert "at most 100" in server.api("POST", "check", line * 101, status=413)["error"]["message"]


def test_articles_are_added_once_updated_and_removed(tmp_path):
    with serving(tmp_path) as fresh:
        packed = gzip.compress(json_lines(STORIES))
        assert fresh.api("POST", "articles", packed, name="stories.jsonl.gz")["added"] == 4
        changed = {**STORIES[0], "text": STORIES[0]["text"] + " Work starts in May."}
        again = fresh.add([changed, *STORIES[1:]])
        assert (again["added"], again["updated"], again["unchanged"]) == (0, 1, 3)
        route = f"articles/{fresh.get('articles', id='scoop')['articles'][0]['article']}"
        assert fresh.get(route)["text"] == changed["text"]
        assert fresh.get(route, version=1)["text"] == STORIES[0]["text"]
        assert "<title>Bridge scoop" in fresh.get(route, format="html")
        fresh.api("DELETE", route)
        fresh.get(route, status=404)
        assert fresh.get("overview")["articles"] == 3


def test_questions_get_the_answers_of_the_commands(server, module_sayso):
    rows = server.get("search", text="harbour bridge", speaker="Ruiz")["rows"]
    assert len(rows) == 3
    assert rows == module_sayso.records("search", "--speaker", "Ruiz", "harbour bridge")
    trace = server.get("trace", text=CLAIM)
    assert trace["first"]["id"] == "scoop"
    assert [trace] == module_sayso.records("trace", CLAIM)
    report = module_sayso("audit", "--by", "outlet", "--format", "html").stdout
    assert server.get("audit", by="outlet", format="html") == report


def test_any_text_is_a_query(server):
    for text in ['"', "a AND (", "%", "\0", "🚢" * 2000, b"\xff\xfe"]:
        assert server.get("search", text=text)["rows"] is not None


@pytest.mark.parametrize("by", ["outlet", "month"])
def test_each_count_in_the_audit_report_has_as_many_sentences(server, by):
    report = server.get("audit", by=by, format="html")
    counts = re.findall(r"<a class='figure'([^>]*)>(\d+)</a>", report)
    assert len(counts) > 20
    for attributes, count in counts:
        query = dict(re.findall(r"data-(\w+)='([^']*)'", attributes))
        grouping = {"by": by} if "group" in query else {}
        assert server.get("evidence", **query, **grouping)["total"] == int(count), query


def test_a_correction_is_made_listed_and_undone(server):
    source = source_number(server, "Finch")
    body = json.dumps({"action": "rename", "source": source, "text": "Harry Finch"})
    [made] = server.api("POST", "corrections", body)["corrections"]
    assert server.get(f"sources/{source}")["name"] == "Harry Finch"
    assert server.get("corrections")["corrections"][0] == made
    server.api("POST", f"corrections/{made['correction']}/undo")
    assert server.get(f"sources/{source}")["name"] == "Harold Finch"


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("GET", "search?stance=shouts", None, 400, "shouts"),
        ("GET", "search?colour=red", None, 400, "colour"),
        ("GET", "status?verbose=1", None, 400, "verbose"),
        ("GET", "audit?format=pdf", None, 400, "json or html"),
        ("GET", "articles/1?version=last", None, 400, "version"),
        ("GET", "sources/999", None, 404, "999"),
        ("GET", "sources/99999999999999999999", None, 404, "no such route"),
        ("PUT", "articles", "", 405, "GET, POST"),
        ("POST", "check?date=soon", "Text.", 400, "soon"),
        ("POST", "check?date_order=ymd", "Text.", 400, "dmy or mdy"),
        ("POST", "check?name=a.docx", b"PK\x03\x04" + bytes(40), 422, "a.docx"),
        ("POST", "corrections", "{", 400, "not understood"),
        ("POST", "corrections", '{"action": "guess", "source": 1}', 400, "guess"),
        ("POST", "corrections", '{"action": "tag", "source": 1, "txet": "a"}', 400, "txet"),
        ("POST", "corrections", '{"action": "split", "source": 1, "articles": 2}', 400, "list"),
        ("POST", "corrections/0/undo", None, 404, "no such route"),
    ],
)
def test_a_wrong_call_gets_its_reason(server, method, path, body, status, words):
    reply = server.request(method, f"/api/v1/{path}", body, status=status)
    assert words in reply.json["error"]["message"]


def test_a_form_is_not_mistaken_for_the_article_in_it(server):
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    answer = server.api("POST", "articles", "--x\r\n\r\nIt rained.\r\n--x--", form, status=400)
    assert "multipart" in answer["error"]["message"]


SHORT_DRAFT = (
    "“The hull was not cracked in March,” Ana Ruiz said.\n\nExperts say that old ferries rust."
)
TAPE = "Ana Ruiz: We looked at it twice. The hull was badly cracked in March. So we docked it."


def test_a_draft_is_checked_against_transcripts_as_the_command_does(server, sayso):
    (sayso.folder / "a; b.txt").write_text(SHORT_DRAFT)
    (sayso.folder / "tape.txt").write_text(TAPE)
    done = sayso("check", "-fjson", "a; b.txt", "--against", "tape.txt", status=1)
    parts = form(("against", "tape.txt", TAPE), ("file", "a; b.txt", SHORT_DRAFT))
    [story] = server.api("POST", "check", *parts)["stories"]
    assert json.loads(done.stdout).items() <= story.items()
    assert story["quotations"][0]["verdict"] == "altered"


def test_the_word_copy_leaves_out_dismissed_findings(server):
    def comments(query):
        url = f"{server.url}api/v1/check?format=docx{query}"
        with urlopen(url, f"{SHORT_DRAFT}\n\n“Who knows,” a source said.".encode()) as reply:
            return ZipFile(io.BytesIO(reply.read())).read("word/comments.xml").decode()

    every, fewer = comments(""), comments("&dismiss=0,99")
    assert every.count("<w:comment ") == fewer.count("<w:comment ") + 1
    assert "vague-attribution" in every and "vague-attribution" not in fewer


def test_versions_are_compared_from_uploads_and_from_the_archive(tmp_path):
    later = SHORT_DRAFT.replace("not ", "")
    with serving(tmp_path) as own:
        uploaded = own.api("POST", "diff", *form(("old", "a", SHORT_DRAFT), ("new", "b", later)))
        for text in (SHORT_DRAFT, later):
            own.add([{"id": "hull", "title": "The hull", "text": text}])
        for changes in (uploaded["changes"], own.get("articles/1/diff")["changes"]):
            assert [change["change"] for change in changes] == ["quote-changed"]
        assert own.get("articles/1/diff", old=2)["changes"] == []


@pytest.mark.parametrize(
    ("route", "roles", "words"),
    [
        ("diff", ["old"], 'named "new"'),
        ("check", ["file", "file"], 'repeated part "file"'),
        ("articles", ["file", "against"], 'part "against"'),
    ],
)
def test_a_form_with_wrong_parts_is_refused(server, route, roles, words):
    body, headers = form(*[(role, "a.txt", SHORT_DRAFT) for role in roles])
    assert words in server.api("POST", route, body, headers, 400)["error"]["message"]
    for cut in range(0, len(body) - 3, 9):
        assert "damaged" in server.api("POST", route, body[:cut], headers, 400)["error"]["message"]


def test_a_removed_article_is_in_no_file_while_the_server_runs(tmp_path):
    with serving(tmp_path) as own:
        own.add([{"id": "secret", "text": "“The quillfeather is aboard,” Oda Zelenkova said."}])
        own.add(STORIES)

        def stored():
            return b"".join(path.read_bytes().lower() for path in tmp_path.iterdir())

        assert b"quillfeather" in stored()
        own.api("DELETE", "articles/1")
        assert b"quillfeath" not in stored() and b"zelenkova" not in stored()
        assert own.get("overview")["articles"] == len(STORIES)


def test_exports_and_samples_are_those_of_the_commands(tmp_path, sayso):
    notes = [{"id": str(n), "text": f"“Berth {n} is free,” said Idris Haddad."} for n in range(60)]
    with serving(tmp_path) as own:
        own.add(notes)
        table = own.get("search", text="berth", format="csv")
        audit = own.get("audit", by="sector", format="csv")
        drawn = own.get("sample", limit=3, seed=7)["rows"]
    assert audit == sayso("audit", "-fcsv", "--by", "sector").stdout
    assert drawn == sayso.records("sample", "--size", 3, "--seed", 7)
    assert table == sayso("search", "-fcsv", "berth").stdout and table.count("\n") == 61


def test_every_route_is_documented():
    routes = re.findall(r'\{"(\w+)", "(/api/[^"]+)"', (ROOT / "src/serve/routes.c").read_text())
    manual = (ROOT / "docs/serve.md").read_text()
    assert len(routes) > 10
    for method, path in routes:
        assert f"`{method} {path.replace('#', 'N')}`" in manual


def test_fifty_clients_read_check_and_write_at_once(tmp_path):
    def client(number):
        text = f"“Pier {number} needs new planks,” said Idris Haddad, who owns shop {number}."
        assert busy.add([{"id": f"pier-{number}", "text": text}])["added"] == 1
        assert len(busy.get("search", text=f'"Pier {number}"')["rows"]) == 1
        assert busy.api("POST", "check", text.encode())["stories"][0]["article"]["text"] == text
        assert busy.get("trace", text=text)["appearances"]
        assert busy.get("audit")["whole"]["articles"] > 0
        source = source_number(busy, "Haddad")
        tag = {"action": "tag", "source": source, "text": f"client {number}"}
        busy.api("POST", "corrections", json.dumps(tag))
        assert "<title>sayso" in busy.request("GET", "/").text

    with serving(tmp_path) as busy, ThreadPoolExecutor(50) as clients:
        list(clients.map(client, range(50)))
        assert busy.get("overview")["articles"] == 50
        assert len(busy.get("corrections")["corrections"]) == 50

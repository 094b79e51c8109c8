"""`sayso serve`, used from end to end."""

import csv
import io
from zipfile import ZipFile

import pytest
from pages import IMAGE, MARKUP_STORY, PHONE, assert_fits, assert_nothing_ran
from playwright.sync_api import expect
from serving import CLAIM, ROOT, STORIES, TOKEN, json_lines, serving

DRAFT = (ROOT / "examples" / "ferry.txt").read_text()


@pytest.fixture
def empty(tmp_path):
    with serving(tmp_path, "--max-upload", 1) as server:
        yield server


@pytest.fixture
def stocked(empty):
    empty.add(STORIES)
    return empty


@pytest.fixture
def drop(page, tmp_path_factory):
    """Writes files, and drags them onto the page as a file manager would."""

    def drop_files(files):
        folder = tmp_path_factory.mktemp("dropped")
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        paths = [str(path) for path in sorted(folder.iterdir())]
        data = {"items": [], "files": paths, "dragOperationsMask": 1}
        expect(page.locator(".drop").first).to_be_visible()
        session = page.context.new_cdp_session(page)
        for step in ["dragEnter", "dragOver", "drop"]:
            session.send("Input.dispatchDragEvent", {"type": step, "x": 9, "y": 9, "data": data})

    return drop_files


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def choose(page, label, name, content):
    page.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def test_a_draft_is_checked_saved_and_never_stored(page, empty, drop, tmp_path_factory):
    page.goto(empty.url)
    page.get_by_label("The draft").fill(DRAFT)
    page.get_by_label("Date of the story").fill("2024-03-14")
    press(page, "Check this draft")
    expect(page.locator(".timeline")).to_contain_text("11 March 2024")
    page.locator(".queries a", has_text="No reply").click()
    expect(page.locator(".note:focus")).to_contain_text("Harold Finch")
    page.locator(".source summary", has_text="Ana Ruiz").click()
    expect(page.locator(".words.lit", has_text="my own children")).to_have_count(1)
    saved = tmp_path_factory.mktemp("saved") / "report.html"
    with page.expect_download() as download:
        press(page, "Save this report")
    download.value.save_as(saved)
    assert saved.read_text().startswith("<!doctype html>") and "Marigold" in saved.read_text()

    press(page, "Edit the draft")
    expect(page.get_by_label("The draft")).to_have_value(DRAFT)
    drop({"huge.txt": "word " * 300_000})
    expect(page.get_by_role("alert")).to_contain_text("huge.txt is past the limit of 1 MiB")
    drop({"marked.jsonl": json_lines([MARKUP_STORY]).decode()})
    expect(page.locator("h1")).to_have_text(MARKUP_STORY["title"])
    assert_nothing_ran(page)
    assert page.url == empty.url and list(empty.folder.iterdir()) == []
    assert page.context.storage_state() == {"cookies": [], "origins": []}


def test_a_draft_meets_its_transcript_and_keeps_its_dismissals(page, empty):
    draft = "“The hull was not cracked in March,” Ana Ruiz said.\n\nExperts say old ferries rust."
    spoken = "We looked at the café. The hull was cracked in March."
    tape = f"WEBVTT\n\n04:07.000 --> 04:12.000\n<v Ana Ruiz>{spoken}\n"
    page.goto(empty.url)
    page.get_by_label("The draft").fill(draft)
    choose(page, "Add transcripts", "tape.vtt", tape.encode())
    press(page, "Check this draft")
    row = page.locator(".quotations tbody tr")
    expect(row.locator(".changed")).to_contain_text(["not"])
    expect(row.locator("td").last).to_contain_text("4:07")
    expect(row.locator(".context")).to_contain_text(["We looked at the café"])

    page.locator(".note", has_text="Experts").get_by_role("button", name="Dismiss").click()
    press(page, "Edit the draft")
    page.get_by_label("The draft").fill(f"It rained.\n\n{draft}")
    press(page, "Check this draft")
    expect(page.locator(".note[data-dismissed]")).to_contain_text("vague-attribution")
    expect(page.locator(".verdict")).to_contain_text("1 dismissed")
    assert b"id='s1-f1' data-dismissed" in downloaded(page, "Save this report")
    copy = ZipFile(io.BytesIO(downloaded(page, "Word copy with comments")))
    comments = copy.read("word/comments.xml")
    assert b"quote-altered" in comments and b"vague-attribution" not in comments
    page.set_viewport_size(PHONE)
    assert_fits(page)


def test_another_encoding_is_one_click_away(page, empty):
    text = "“The café is shut,” José Peña said."
    page.goto(empty.url)
    choose(page, "Drop a draft here", "old.txt", text.encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("old.txt:1")
    press(page, "Read it as Windows-1252")
    expect(page.locator(".paragraph")).to_have_text(text)

    follow(page, "Archive")
    page.get_by_label("Columns of your own").fill("desk")
    table = f'id,desk,text\na,port,It rained all day.\nb,city,"{text}"\n'
    choose(page, "Drop files or folders", "excel.csv", table.encode("cp1252"))
    press(page, "Read it as Windows-1252")
    expect(page.locator(".figures li").first).to_have_text("2articles")
    follow(page, "Audit")
    page.get_by_role("combobox", name="Compare by").select_option(label="Your column: desk")
    page.locator(".groups tr", has_text="city").locator("[data-measure=articles]").first.click()
    expect(page.locator(".statements > li")).to_contain_text(["José Peña"])


def test_two_versions_are_compared(page, stocked):
    later = f"“The sign was not {IMAGE} safe,” Ana Ruiz said."
    page.goto(stocked.url + "#/compare")
    page.get_by_label("Earlier version").fill(later.replace("not ", ""))
    page.locator("[type=file]").last.set_input_files(
        {"name": "later.txt", "mimeType": "text/plain", "buffer": later.encode()}
    )
    press(page, "Compare")
    expect(page.locator(".changes tbody th")).to_contain_text(["Quote changed"])
    expect(page.locator(".changes ins")).to_have_text(["not"])
    assert_nothing_ran(page)

    stocked.add([{**STORIES[0], "text": STORIES[0]["text"].replace("winter", "spring")}])
    follow(page, "Archive")
    follow(page, "version 2: what changed")
    expect(page.locator(".changes :is(del, ins)")).to_have_text(["winter", "spring"])
    page.set_viewport_size(PHONE)
    assert_fits(page)


def test_a_search_is_ordered_widened_narrowed_and_exported(page, stocked):
    page.goto(stocked.url + "#/search?text=bridge&since=2024")
    found = page.locator(".statements > li")
    expect(found).to_contain_text(["Bridge leak", "Bridge follow", "Bridge scoop"])
    page.get_by_label("Order").select_option(label="Oldest first")
    expect(found).to_contain_text(["Bridge scoop", "Bridge follow", "Bridge leak"])
    table = downloaded(page, "Export all as CSV").decode("utf-8-sig")
    assert [row["id"] for row in csv.DictReader(io.StringIO(table))] == ["scoop", "follow", "leak"]
    page.get_by_label("Anonymity").select_option("granted")
    expect(found).to_have_count(1)

    page.goto(stocked.url + "#/search?sector=expert")
    expect(found).to_contain_text(["Tomasz Okafor"])
    page.goto(stocked.url + "#/search?text=commuters")
    expect(page.locator("main")).to_contain_text("No statement matches")
    page.get_by_label("The writer’s own words").select_option(label="Included")
    expect(found).to_contain_text(["Commuters face months"])


def test_files_are_added_searched_read_and_removed(page, empty, drop):
    page.goto(empty.url + "#/search")
    follow(page, "Add some articles")
    notes = [{"id": str(n), "text": f"“Berth {n} is free,” said Idris Haddad."} for n in range(60)]
    stories, notes = json_lines(STORIES).decode(), json_lines(notes).decode()
    drop({"stories.jsonl": stories, "broken.jsonl": '{"text": ', "week/notes.jsonl": notes})
    expect(page.locator(".figures li").first).to_have_text("64articles")
    log = page.get_by_role("log").locator("li")
    expect(log).to_contain_text(["broken.jsonl:1", "4 added", "week/notes.jsonl60 added"])

    again = {"name": "stories.jsonl", "mimeType": "text/plain", "buffer": stories.encode()}
    page.locator("[type=file]").set_input_files(again)
    expect(log.last).to_contain_text("4 already stored")

    follow(page, "Search")
    found = page.locator(".statements > li")
    page.get_by_role("searchbox").fill("berths")
    page.keyboard.press("Enter")
    expect(found.first.locator("mark")).to_have_text("Berth")
    press(page, "Show more")
    expect(found).to_have_count(60)
    page.get_by_role("searchbox").fill('"harbour bridge"')
    page.get_by_label("Kind of source").select_option("anonymous")
    expect(found).to_have_count(1)
    expect(found.locator(".chip.anonymous")).to_have_text("Anonymous: granted")
    expect(found.locator("a.speaker")).to_have_count(0)

    follow(page, "Bridge leak")
    expect(page.locator(".paragraph.arrived")).to_contain_text(CLAIM)
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Remove from the archive")
    expect(page.locator(".figures li").first).to_have_text("63articles")


def test_every_number_of_an_audit_opens_its_sentences(page, stocked):
    page.goto(stocked.url + "#/audit")
    post = page.locator(".groups tr", has_text="Westhaven Post").first
    expect(post).to_be_visible()
    unlinked = page.locator(".audit :is(td, .figures, .details)").evaluate_all(
        """cells => cells.map(cell => {
          const copy = cell.cloneNode(true);
          copy.querySelectorAll("a[href]").forEach(link => link.remove());
          return copy.textContent;
        }).filter(text => /\\d/.test(text))"""
    )
    assert unlinked == []
    post.locator("[data-measure=anonymous_lead]", has_text="50%").click()
    expect(page.locator("h1")).to_have_text("Stories that lead on anonymous sources")
    expect(page.locator(".statements > li")).to_contain_text(["Bridge leak"])
    press(page, "Back to the audit")
    page.get_by_label("Compare by").select_option("month")
    page.locator(".groups tr", has_text="No date").locator("[data-measure=articles]").click()
    expect(page.locator(".statements > li")).to_contain_text(["Bridge undated"])


def test_sources_are_corrected_and_corrections_undone(page, stocked):
    page.goto(stocked.url + "#/sources")
    follow(page, "Tom Okafor")
    page.get_by_label("The same as another source").fill("okafor")
    press(page, "Find")
    press(page, "Merge into Tomasz Okafor")
    expect(page.locator("h1")).to_have_text("Tomasz Okafor")
    expect(page.locator(".statements > li")).to_have_count(2)
    page.get_by_label("Partly someone else").select_option(label="In “Bridge undated”")
    press(page, "Split off")
    expect(page.locator(".statements > li")).to_have_count(1)
    press(page, "Undo")
    expect(page.locator(".statements > li")).to_have_count(2)
    page.get_by_label("New tag").fill("expert")
    press(page, "Add tag")
    press(page, "Remove the tag expert")
    expect(page.locator(".tags")).to_have_count(0)

    follow(page, "Corrections")
    page.locator(".correction").last.get_by_role("button").click()
    expect(page.locator(".correction del")).to_have_count(2)
    assert stocked.get("sources", text="Okafor")["total"] == 2


def test_every_page_keeps_markup_as_text_and_fits_a_phone(new_page, stocked):
    stocked.add([{**MARKUP_STORY, "text": f"{MARKUP_STORY['text']}\n\n“{CLAIM},” Ruiz said."}])
    page = new_page(viewport=PHONE, bypass_csp=True)
    source = stocked.get("sources", text="Ruiz")["sources"][0]["source"]
    page.goto(f"{stocked.url}#/sources/{source}")
    page.get_by_label("Name", exact=True).fill(f"Ana {IMAGE}")
    press(page, "Rename")
    expect(page.locator("h1")).to_have_text(f"Ana {IMAGE}")
    places = ["articles", "articles/5", "search", "sources", f"sources/{source}", "audit"]
    for place in [*places, f"trace?text={CLAIM}", "evidence?measure=statements", "corrections"]:
        page.evaluate("place => { document.title = ''; location.hash = place }", f"/{place}")
        expect(page).not_to_have_title("")
        expect(page.locator("main")).to_contain_text(IMAGE)
        assert_nothing_ran(page)
        assert_fits(page)


def test_the_token_is_asked_for_once(page, tmp_path):
    with serving(tmp_path, "--token", TOKEN) as server:
        page.goto(server.url)
        page.get_by_label("Token").fill("a wrong one")
        press(page, "Open")
        expect(page.get_by_role("alert")).to_contain_text("not this server’s token")
        page.get_by_label("Token").fill(TOKEN)
        press(page, "Open")
        expect(page.get_by_label("The draft")).to_be_visible()
        page.reload()
        page.get_by_label("The draft").fill("It rained.")
    press(page, "Check this draft")
    expect(page.get_by_role("alert")).to_contain_text("Is sayso serve still running?")
    expect(page.get_by_label("The draft")).to_have_value("It rained.")

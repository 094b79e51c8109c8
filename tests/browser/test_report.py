"""The HTML reports, opened from a file as someone who was mailed one would."""

import json
import subprocess

import pytest
from pages import MARKUP_STORY, PHONE, assert_fits, assert_nothing_ran, style
from playwright.sync_api import expect
from serving import PROGRAM, ROOT, STORIES, json_lines

FERRY = ["--date", "2024-03-14", str(ROOT / "examples" / "ferry.txt")]

# The lowest contrast between any text and the backgrounds behind it, as WCAG reckons it.
LOWEST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const behind = (element) => {
    const [r, g, b, alpha = 1] = channels(getComputedStyle(element).backgroundColor);
    if (alpha === 1) return [r, g, b];
    return behind(element.parentElement).map((c, i) => c + ([r, g, b][i] - c) * alpha);
  };
  const light = (rgb) => [0.2126, 0.7152, 0.0722].reduce(
    (sum, weight, i) => sum + weight * ((rgb[i] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
  return Math.min(...[...document.querySelectorAll("body *:not(svg, svg *)")].map((element) => {
    const ratio = light(channels(getComputedStyle(element).color)) / light(behind(element));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def run(*arguments, **options):
    done = subprocess.run([PROGRAM, *arguments], capture_output=True, **options)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def write_report(folder, *arguments, **options):
    run(*arguments, "--format", "html", "--output", "report.html", cwd=folder, **options)
    return (folder / "report.html").as_uri()


def records(*arguments, **options):
    return [json.loads(x) for x in run(*arguments, "--format", "jsonl", **options).splitlines()]


@pytest.fixture(scope="module")
def ferry(tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("ferry"), "check", *FERRY)


@pytest.mark.parametrize("command", ["extract", "check"])
def test_markup_shows_as_text(new_page, tmp_path, command):
    page = new_page(bypass_csp=True)  # the escaping must hold without the policy behind it
    story = json_lines([MARKUP_STORY])
    page.goto(write_report(tmp_path, command, input=story))
    assert_nothing_ran(page)
    assert page.title().startswith(MARKUP_STORY["title"])
    expect(page.locator("h1")).to_have_text(MARKUP_STORY["title"])
    for given in ["id", "outlet", "section"]:
        expect(page.locator("header .details")).to_contain_text(MARKUP_STORY[given])
    assert page.locator(".paragraph").all_text_contents() == MARKUP_STORY["text"].split("\n\n")
    [record] = records("extract", input=story)
    speakers = [each["speaker"] for each in record["statements"] if each["speaker"] is not None]
    names = {record["sources"][speaker]["name"] for speaker in speakers}
    assert names and names <= set(page.locator(".source .name").all_text_contents())


def test_it_is_whole_with_scripts_off(new_page, ferry):
    page = new_page(java_script_enabled=False, offline=True)
    page.goto(ferry)
    [record], findings = records("extract", *FERRY), records("check", *FERRY)
    paragraphs = [record["text"][start:end] for start, end in record["paragraphs"]]
    assert page.locator(".paragraph").all_text_contents() == paragraphs
    said = [each for each in record["statements"] if each["mode"] == "said"]
    assert page.locator(".paragraph .key[id]").count() == len(said) > 10
    assert page.locator(".lane .block").count() == sum(1 + len(s["co_speakers"]) for s in said)
    assert page.locator(".strip .run").count() > 5
    assert page.locator(".note p:last-child").all_text_contents() == [
        finding["message"] for finding in findings
    ]
    expect(page.locator(".stances .ledger > div:has(.denies)")).to_contain_text("Ana Ruiz")
    expect(page.locator(".timeline dt").first).to_have_text("1987")
    page.locator(".source summary").first.click()
    expect(page.locator(".source[open] .place").first).to_be_visible()


def test_a_source_lights_up_by_mouse_and_by_keyboard(page, ferry):
    page.goto(ferry)
    lit = page.locator(".words.lit")
    page.locator(".source summary", has_text="Ana Ruiz").click()
    expect(lit.filter(has_text="my own children")).to_have_count(1)
    expect(lit.filter(has_text="walked it upstairs")).to_have_count(0)
    page.locator(".source summary", has_text="Tomasz Okafor").focus()
    page.keyboard.press("Enter")
    expect(lit.filter(has_text="walked it upstairs")).to_have_count(1)
    expect(page.locator(".source[open]")).to_have_count(1)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".key.lit:target")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(lit).to_have_count(0)


def test_a_statement_inside_an_anonymous_one_adds_no_bars(page, tmp_path):
    story = b"An aide said that the police had said it sank, and that nobody was on board."
    page.goto(write_report(tmp_path, "extract", input=story))
    pieces = page.locator(".words.anonymous").all()
    assert len(pieces) > 2
    assert [piece for piece in pieces if style(piece, "borderLeftStyle") != "none"] == pieces[:1]
    assert [piece for piece in pieces if style(piece, "borderRightStyle") != "none"] == pieces[-1:]


def test_colour_is_never_the_only_sign(page, ferry):
    page.goto(ferry)
    named, anonymous = page.locator(".words.named").first, page.locator(".words.anonymous").first
    assert style(named, "borderLeftStyle") == "none" != style(anonymous, "borderLeftStyle")
    assert style(anonymous, "backgroundImage") == style(anonymous, "borderBottomStyle") == "none"
    labels = page.locator(".paragraph .key").evaluate_all(
        """keys => keys.map(key => [
          ["::before", "::after"].map(part => getComputedStyle(key, part).content).join(), key.title
        ])"""
    )
    owners = {(label.replace("?", ""), title.rsplit(":", 1)[0]) for label, title in labels}
    assert len(owners) == len({label for label, _ in owners}) > 5
    assert all(("anon" in label) == ("(anonymous)" in name) for label, name in owners)


def test_it_suits_a_desk_a_phone_the_dark_and_paper(page, ferry):
    page.goto(ferry)
    note, paragraph = page.locator(".note").first, page.locator(".passage:has(.note) > p").first

    def in_margin():
        beside = paragraph.bounding_box()
        return note.bounding_box()["x"] >= beside["x"] + beside["width"]

    assert in_margin() and page.evaluate(LOWEST_CONTRAST) >= 4.5
    light = style(page.locator("body"), "color")
    page.emulate_media(color_scheme="dark")
    assert style(page.locator("body"), "color") != light and page.evaluate(LOWEST_CONTRAST) >= 4.5
    page.set_viewport_size(PHONE)
    assert_fits(page)
    assert note.bounding_box()["y"] > paragraph.bounding_box()["y"]
    page.set_viewport_size({"width": 690, "height": 1000})
    page.emulate_media(media="print")
    assert_fits(page)
    assert in_margin() and style(page.locator("body"), "color") == light


def test_notes_are_headed_in_words_and_stay_level_with_their_paragraphs(page, tmp_path):
    text = "\n\n".join(
        f"Experts say pier {n} is rotten, and sources say so too." for n in range(12)
    )
    page.goto(write_report(tmp_path, "check", input=text.encode()))
    first = records("check", input=text.encode())[0]
    expect(page.locator(".note .heading").first).to_have_text(first["heading"])
    expect(page.locator(".note .rule").first).to_contain_text(first["rule"])
    drifts = page.locator(".passage:has(.note)").evaluate_all(
        """all => all.map(passage => [".note", ".paragraph"]
          .map(part => passage.querySelector(part).getBoundingClientRect().top)
          .reduce((a, b) => a - b))"""
    )
    assert len(drifts) > 5 and max(map(abs, drifts)) < 10


def test_a_finding_is_dismissed_and_restored(page, tmp_path):
    page.goto(write_report(tmp_path, "check", input=b"Experts say that old ferries rust."))
    verdict, mark = page.locator(".verdict"), page.locator("mark").first
    before = verdict.text_content()
    page.get_by_role("button", name="Dismiss").click()
    expect(verdict).to_have_text("Nothing left to query; 1 dismissed")
    expect(page.locator(".note .message")).to_be_hidden()
    assert style(mark, "textDecorationLine") == "none"
    page.keyboard.press("Enter")
    expect(verdict).to_have_text(before)
    assert style(mark, "textDecorationLine") == "underline"


def test_documents_and_accusations_have_places_of_their_own(page, ferry):
    page.goto(ferry)
    expect(page.locator("h3:text('Documents') + .source")).to_contain_text("inspection report")
    accused = page.locator(".accusations tbody tr")
    expect(accused.filter(has_text="Harold Finch")).to_contain_text("No reply")
    expect(accused.filter(has_text="Brightwater Marine").first).to_contain_text("did not respond")


def test_many_stories_share_a_file_and_a_list(page, tmp_path):
    wide = {"title": "W" * 300, "text": f"“{'m' * 500},” said Ana Ruiz."}
    page.goto(write_report(tmp_path, "check", input=json_lines([*STORIES, MARKUP_STORY, wide])))
    assert_nothing_ran(page)
    ids = page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    links = page.locator("a[href]").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert len(ids) == len(set(ids)) and {link[1:] for link in links} <= set(ids)
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Bridge scoop")
    page.get_by_role("link", name="Bridge leak").click()
    expect(page.get_by_role("heading", name="Bridge leak")).to_be_in_viewport()
    page.locator("#s3 .source summary").first.click()
    expect(page.locator(".story.focused")).to_have_id("s3")
    page.set_viewport_size(PHONE)
    assert_fits(page)


def test_the_audit_needs_no_script(new_page, tmp_path):
    run("ingest", input=json_lines([*STORIES, MARKUP_STORY]), cwd=tmp_path)
    page = new_page(viewport=PHONE, bypass_csp=True)
    page.goto(write_report(tmp_path, "audit", "--by", "outlet"))
    assert page.locator("script").count() == 0
    assert_nothing_ran(page)
    assert_fits(page)
    expect(page.locator("header [data-measure=articles]")).to_have_text("5")
    expect(page.locator(".groups").first).to_contain_text(MARKUP_STORY["outlet"])
    anonymous = page.locator(".chart .anonymous .pattern")
    assert "hatched" in style(anonymous, "fill") and anonymous.bounding_box()["width"] > 0

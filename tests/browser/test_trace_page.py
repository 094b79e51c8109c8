"""The Trace page of `sayso serve`."""

import pytest
from pages import PHONE, assert_fits
from playwright.sync_api import expect
from serving import CLAIM, STORIES, serving, story


@pytest.fixture
def stocked(tmp_path):
    with serving(tmp_path) as server:
        server.add(STORIES)
        yield server


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title))


def test_a_claim_is_traced_on_a_timeline(page, stocked):
    page.goto(stocked.url + "#/search?text=bridge")
    page.locator(".statements").get_by_role("link", name="Trace").first.click()
    expect(page.locator(".figures b").first).to_have_text("1–2")
    expect(page.locator(".lanes li")).to_have_text(
        ["Skerrow Courier", "Westhaven Post", "Island Radio"]
    )
    expect(page.locator(".lanes text").last).to_have_text("Undated")
    marks = page.locator(".lanes a:has(.quotation)")
    places = [mark.bounding_box()["x"] for mark in marks.all()]
    assert len(places) == 4 and places == sorted(set(places))
    page.locator(".lanes a:has(.first)").click()
    expect(page.locator("li:focus")).to_contain_text("Bridge scoop")
    relayed = f"“{CLAIM},” Ana Ruiz told the Skerrow Courier."
    stocked.add([story("relayed", "Sound Herald", "2024-01-10", relayed)])
    press(page, "Trace")
    expect(page.locator(".lanes .citation")).to_have_count(1)
    expect(page.locator("main")).to_contain_text("Sound Herald cites Skerrow Courier")


def test_dates_narrow_a_trace_and_a_strike_changes_its_figures(page, stocked):
    page.goto(f"{stocked.url}#/trace?text={CLAIM}")
    articles, earliest = page.locator(".figures b").last, section(page, "Earliest appearance")
    expect(page.locator("h2").first).to_have_text("Earliest appearance")
    expect(articles).to_have_text("4")
    press(page, "Not this claim")
    expect(articles).to_have_text("3")
    expect(earliest).not_to_contain_text("Bridge scoop")
    expect(section(page, "Struck as not this claim")).to_contain_text("Bridge scoop")
    press(page, "Undo")
    expect(earliest).to_contain_text("Bridge scoop")
    page.get_by_label("Until").fill(stocked.get("trace", text=CLAIM)["first"]["date"])
    press(page, "Trace")
    expect(articles).to_have_text("1")


def test_a_saved_trace_stands_alone_and_keeps_markup_as_text(new_page, stocked, tmp_path):
    said = f"“{CLAIM}, <img src=x> and all,” Ana Ruiz said."
    stocked.add([story("markup", "<b>Herald</b>", "2024-01-10", said)])
    page = new_page(viewport=PHONE)
    page.goto(f"{stocked.url}#/trace?text={CLAIM}")
    with page.expect_download() as saving:
        press(page, "Save this report")
    assert_fits(page)
    saving.value.save_as(tmp_path / "trace.html")
    page.goto((tmp_path / "trace.html").as_uri())
    expect(page.locator("h1")).to_have_text(CLAIM)
    expect(section(page, "Every appearance")).to_contain_text("<img src=x>")
    expect(page.locator(".lanes")).to_have_css("display", "grid")
    expect(page.locator("img, button, script, a[href^='#/']")).to_have_count(0)

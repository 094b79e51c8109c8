"""A story full of markup, and checks that hold for any page."""

SCRIPT = "<script>window.ran = true</script>"
IMAGE = '"\'><img src=x onerror="window.ran=true">'
PHONE = {"width": 360, "height": 740}

MARKUP_STORY = {
    "id": f"id {IMAGE}",
    "title": f"</title></h1>{SCRIPT} &amp; co",
    "outlet": f"Post {IMAGE}",
    "section": "</style><b>News</b>",
    "authors": [f"Tom {SCRIPT}"],
    "url": "javascript:window.ran=true",
    "date": "2024-03-14",
    "text": f"“The sign read {SCRIPT} on Monday,” said Ana Ruiz, the <b>director</b> of the port."
    "\n\nThe <i onclick='window.ran=true'>Harbour</i> Board said the sign had been taken down."
    f"\n\nA reader wrote <!-- {IMAGE} &lt; and “never closed this <u>quotation.",
}


def assert_nothing_ran(page):
    assert page.evaluate("window.ran") is None
    assert page.locator("main :is(img, script, u, [onclick], [href^=javascript])").count() == 0


def assert_fits(page):
    widths = page.evaluate("[document.documentElement.scrollWidth, innerWidth]")
    assert widths[0] <= widths[1], page.url


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)

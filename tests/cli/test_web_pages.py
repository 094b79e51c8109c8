"""Saved web pages: the body in many layouts, metadata, encodings and limits."""

import base64
import json
import quopri
from pathlib import Path

import pytest

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "web"
PAGE = (FIXTURES / "page.html").read_text()
PAGE_TEXT = (FIXTURES / "page.txt").read_text().rstrip("\n")

STORY = [
    "The island ferry was taken out of service on Monday after divers found a crack in its hull.",
    "“The ferry is safe, and we mean to keep it so,” said Ana Ruiz, the director of the port.",
    "The union said that its members had reported the leak twice in the course of last winter.",
    "Tom Vale, who owns the line, denied that any such report had ever reached his own office.",
    "A smaller boat will carry foot passengers until the repairs are done, the council said.",
    "The harbour master declined to comment on how long the work in the dry dock would take.",
]
OTHER = (
    "Readers have long held views on this and many other matters, and number {} is no exception."
)
HEAD = "<!DOCTYPE html><title>Ferry halted over crack | Courier</title>"
H1 = "<h1>Ferry halted over crack</h1>"
MENU = "<div>" + "<div><a href=/x>Another section</a></div>" * 12 + "</div>"


def each(template, texts=STORY):
    return "".join(template.format(text) for text in texts)


def others(template, count):
    return each(template, [OTHER.format(number) for number in range(count)])


def around(box):
    return f"{H1}<div>{each('<p>{}</p>', STORY[:3])}{box}{each('<p>{}</p>', STORY[3:])}</div>"


def linked_data(**article):
    data = json.dumps({"@type": "NewsArticle", **article}).replace("</", "<\\/")
    return f'<script type="application/ld+json">{data}</script>'


BODY = f"<div>{each('<p>{}</p>')}</div>"
LAYOUTS = {
    "bare": each("<p>{}"),
    "line-breaks": f"<table><tr><td>{MENU}<td><font>{'<br><br>'.join(STORY)}</font></table>",
    "divs": f"{MENU}{H1}<div>{each('<div><span>{}</span></div>')}</div>{MENU}",
    "wrapped": H1 + f"<main>{each('<div class=k><div class=j><p>{}</p></div></div>')}</main>",
    "in-parts": H1
    + "".join(
        f"<div class=row><div class=part>{each('<p>{}</p>', part)}</div>{MENU}</div>"
        for part in (STORY[:1], STORY[1:5], STORY[5:])
    ),
    "rest-in-a-wrapper": H1
    + f"<div><p>{STORY[0]}</p><div>{each('<p>{}</p>', STORY[1:])}</div></div>",
    "page-builder": H1
    + "".join(
        f"<div class=widget><div class=widget-text>{each('<p>{}</p>', part)}</div></div>"
        for part in (STORY[:4], STORY[4:])
    ),
    "misleading-wrappers": f"<form><div class='sidebar-left comments-open'>{H1}{BODY}</div></form>",
    "long-comments": f"{H1}{BODY}<div id=comments>{others('<p>{}</p>', 60)}</div>",
    "unnamed-comments": f"<div>{H1}{BODY}</div><div>"
    + others("<div><div><a href=/u>A reader</a></div><p>{}</p><a href=/r>Reply</a></div>", 8)
    + "</div>",
    "next-story": f"<article>{H1}{BODY}</article>"
    + f"<article><h1>Another matter</h1><div>{others('<p>{}</p>', 7)}</div></article>",
    "live-report": H1 + f"<div>{each('<article><time>9:00</time><p>{}</p></article>')}</div>",
    "cookie-wall": f"<div class=cookie-consent>{others('<p>{}</p>', 12)}</div>{H1}{BODY}",
    "streamed-hidden": f"{MENU}<div hidden id=S:0>{H1}{BODY}</div>",
    "two-screens": f"{H1}<div><div class=a>{BODY}</div><div class=b>{BODY}</div></div>",
    "after-the-end": f"{H1}<div>{each('<p>{}</p></body></html>')}</div>",
    "only-as-data": linked_data(articleBody="\n".join(STORY)) + "<div id=app></div>",
    "only-as-markup-in-data": linked_data(articleBody=each("<p>{}</p>")) + "<div id=app></div>",
    "folded": linked_data(articleBody=" ".join(STORY))
    + f"{H1}<div>{each('<p>{}</p>', STORY[:4])}"
    + f"<div hidden>{each('<p>{}</p>', STORY[4:])}</div></div>",
    "unnamed-caption": around("<div><div><img></div><div>The ferry lies at its quay.</div></div>"),
    "credited-caption": around("<p>The ferry lies at its quay. (Photo: Lee Dair)</p>"),
    "related-list": around(
        "<div><h3>Also today</h3><ul>" + "<li><a href=/r>Fares rise</a>" * 3 + "</ul></div>"
    ),
    "pull-quote": around("<blockquote>…reported the leak twice in the course…</blockquote>"),
    "notices": around("<p>ADVERTISEMENT</p><p>Sign up for our morning letter today.</p>"),
    "script-with-tags": around("<script>var a = '</div><p>' + '<!--';</script><svg><text>9</svg>"),
    "hidden": around(
        "<p style='DISPLAY: none'>SECRET.</p><!-- SECRET --><p><del>SECRET.</del></p>"
    ),
    "word-comment": around(
        "<p><span class=MsoCommentReference><a class=msocomanchor>[SECRET1]</a></span>"
        "<span class=msoDel>SECRET.</span></p>"
        "<div style='mso-element:comment-list'><p>SECRET remark.</p></div>"
    ),
    "exported-comment": around("<div><p><a href=#cmnt_ref1>[a]</a>SECRET remark.</p></div>"),
}


def read_all(sayso, pages):
    """The record of each page, from one run."""
    for name, page in pages.items():
        (sayso.folder / name).write_bytes(page.encode() if isinstance(page, str) else page)
    return dict(zip(pages, sayso.records("extract", *pages), strict=True))


@pytest.fixture(scope="module")
def layouts(module_sayso):
    return read_all(module_sayso, {name: HEAD + body for name, body in LAYOUTS.items()})


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_story_and_nothing_else(layouts, name):
    assert layouts[name]["text"].split("\n\n") == STORY
    assert layouts[name]["title"] == "Ferry halted over crack"


def test_a_page_gives_its_body_and_metadata(sayso):
    (record,) = sayso.records("extract", stdin=PAGE)
    assert record["text"] == PAGE_TEXT
    assert record["title"] == "Ferry halted after hull crack"
    assert record["date"] == "2024-03-14"
    assert record["outlet"] == "Harbour Courier"
    assert record["url"] == "https://courier.example/ferry?a=1&b=2"
    assert record["authors"] == ["Mira Okoye", "Lee O'Dair"]
    assert record["section"] == "Transport"


KEPT = {
    "<p>“No.”</p>": "“No.”",
    "<p><a href=/x>“We told them.”</a></p>": "“We told them.”",
    "<ul><li>Fares<li>Times</ul>": "Fares\n\nTimes",
    "<h2 class=section-header>What next</h2>": "What next",
    "<figure><blockquote>We will not sail.</blockquote></figure>": "We will not sail.",
    "<div class=social><blockquote class=twitter-tweet>No boats.</blockquote></div>": "No boats.",
    "<table><tr><td>Fare<td>£4</table>": "Fare\t£4",
    "<p>Re&shy;pairs&nbsp;cost <b>m</b>ore.</p>": "Repairs cost more.",
    "<p>1 < 2 &amp;amp; AT&T.</p>": "1 < 2 &amp; AT&T.",
    "<p>He said&colon; no&period; It&rsquor;s&nbsp late.</p>": "He said: no. It’s late.",
    "<p>He said <q>it is <q>fine</q></q> and <q>“so”</q>.</p>": "He said “it is ‘fine’” and “so”.",
    "<p>Watch officers said that it sank.</p>": "Watch officers said that it sank.",
    "<p>Ask <b class=tooltip><a href=/a>Ana</a><i class=tooltip-card>Life</i></b>.</p>": "Ask Ana.",
}


def test_what_belongs_to_the_story_stays(sayso):
    records = read_all(sayso, {str(i): HEAD + around(box) for i, box in enumerate(KEPT)})
    for record, text in zip(records.values(), KEPT.values(), strict=True):
        assert record["text"] == "\n\n".join([*STORY[:3], text, *STORY[3:]])


def test_metadata_falls_back_to_tags_and_then_to_the_page(sayso):
    records = read_all(
        sayso,
        {
            "tags": '<html><script type="application/ld+json">{"broken": </script>'
            '<meta property="og:title" content="Ferry halted - Courier">'
            '<meta property="og:site_name" content="Courier">'
            '<meta property="article:published_time" content="2024-03-14T08:00:00Z">'
            '<meta property="article:author" content="https://social.example/mira">'
            f'<META NAME="Author" CONTENT="By Mira Okoye and Lee Dair">{BODY}',
            "shown": f"{HEAD}<!-- saved from url=(0024)https://www.courier.example/a -->"
            f"<div class=date>1 May 2031</div>{MENU * 3}<div>{H1}"
            "<a rel=author href=/m>Mira Okoye</a>"
            f"<span class=date>Published March 14, 2024</span>{BODY}</div>",
            "address": f"{HEAD}<link rel=canonical href=https://c.example/2024/03/14/ferry>"
            f"{H1}<p class=byline>By Lee Dair, Thursday, 14 March</p>{BODY}",
            "unknown": f"{HEAD}<meta name=date content=03/04/2024>{BODY}",
        },
    )
    fields = {n: (r["date"], r["outlet"], r["authors"]) for n, r in records.items()}
    assert records["tags"]["title"] == "Ferry halted"
    assert fields == {
        "tags": ("2024-03-14", "Courier", ["Mira Okoye", "Lee Dair"]),
        "shown": ("2024-03-14", "courier.example", ["Mira Okoye"]),
        "address": ("2024-03-14", "c.example", ["Lee Dair"]),
        "unknown": (None, None, []),
    }


def test_the_opening_of_a_paid_story_is_a_teaser(sayso):
    paid = HEAD + linked_data(isAccessibleForFree="False")
    records = read_all(sayso, {"cut": f"{paid}<p>{STORY[0]}", "free": f"{HEAD}<p>{STORY[0]}"})
    assert [bool(record.get("teaser")) for record in records.values()] == [True, False]


def single_file(encoding, body):
    return (
        b"From: <Saved by a browser>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n"
        b'\ttype="text/html";\r\n\tboundary="--cut--"\r\n\r\n\r\n----cut--\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: " + encoding + b"\r\n\r\n" + body
    ) + b"\r\n----cut--\r\nContent-Type: text/css\r\n\r\np {}\r\n----cut----\r\n"


def test_every_way_of_saving_a_page_gives_the_same_text(sayso):
    page = PAGE.replace("&ldquo;", "“").replace("&rdquo;", "”")
    saved = {
        "bom": page.encode("utf-8-sig"),
        "utf-16": page.encode("utf-16"),
        "declared": page.replace("utf-8", "iso-8859-1").encode("cp1252"),
        "mac": page.replace("utf-8", "macintosh").encode("mac-roman"),
        "undeclared": page.replace('<meta charset="utf-8">', ""),
        "wide-in-name-only": page.replace("utf-8", "utf-16"),
        "returns": page.replace("\n", "\r"),
        "xhtml": '<?xml version="1.0"?>\n' + page,
        "printable": single_file(b"quoted-printable", quopri.encodestring(page.encode())),
        "base64": single_file(b"base64", base64.encodebytes(page.encode())),
    }
    texts = {name: record["text"] for name, record in read_all(sayso, saved).items()}
    assert texts == dict.fromkeys(saved, PAGE_TEXT)


def test_a_declared_charset_is_used(sayso):
    texts = {"shift_jis": "フェリーは安全です。", "koi8-r": "Паром исправен."}
    meta = '<meta http-equiv="Content-Type" content="text/html; charset={}"><p>{}</p>'
    pages = {name: meta.format(name, text).encode(name) for name, text in texts.items()}
    assert {name: record["text"] for name, record in read_all(sayso, pages).items()} == texts


def test_a_cut_page_gives_what_it_has_and_says_so(sayso):
    done = sayso("extract", "--format", "jsonl", stdin=PAGE[: PAGE.index("<h2>")])
    assert json.loads(done.stdout)["text"] == PAGE_TEXT[: PAGE_TEXT.index("\n\nWhat the")]
    assert "cut short" in done.stderr
    assert "cut short" not in sayso("extract", stdin=PAGE).stderr


def test_a_draft_that_opens_with_a_comment_is_not_a_page(sayso):
    (record,) = sayso.records("extract", stdin=f"<!-- note -->\n{STORY[0]}\n\n{STORY[1]}\n")
    assert f"{STORY[0]}\n\n{STORY[1]}" in record["text"]


def test_pages_that_cannot_be_read_are_named_and_the_rest_go_on(sayso):
    pages = {"empty": f"{HEAD}<div id=app></div>", "deep": HEAD + "<div>" * 100_000, "good": PAGE}
    for name, page in pages.items():
        (sayso.folder / name).write_text(page)
    done = sayso("extract", "--format", "jsonl", *pages, status=2)
    assert json.loads(done.stdout)["text"] == PAGE_TEXT
    assert "empty: the page holds no article text" in done.stderr
    assert "deep: the HTML is nested deeper than the limit of 512 levels" in done.stderr

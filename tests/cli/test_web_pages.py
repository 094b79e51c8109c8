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
    "hidden-inline-wrapper": around("<b hidden>SECRET one.<p>SECRET two.</p></b>"),
    "hidden-spellings": around(
        "<p style='display : none'>SECRET.<p style='color:red;display:/**/none!important'>SECRET."
        "<p style='visibility:collapse'>SECRET.<p style='mso-hide:all'>SECRET.<p popover>SECRET."
    ),
    "hidden-and-longer": f"{H1}{BODY}<div hidden>{others('<p>SECRET {}</p>', 90)}</div>",
    "hidden-headline": f"<div hidden><h1>SECRET plan</h1></div>{H1}{BODY}",
    "self-closed": around("<div hidden/><p>SECRET, as a browser hides it.</p></div>"),
    "struck": around(
        "<p><s>SECRET.</s><strike>SECRET.</strike>"
        "<span style='text-decoration: red line-through'>SECRET.</span></p>"
    ),
    "style-sheet": "<style><!-- .c3{text-decoration:line-through} /* } */ p.note, #x{display:none}"
    "@media print{.a{display:none}} .b{display:none} @media(width:9em){.b{display:block}}</style>"
    f"{H1}<div><p class=a>{STORY[0]}<span class='c1 c3'>SECRET</span><p class=b>{STORY[1]}"
    f"<p class=note>SECRET.<p id=x>SECRET.{each('<p>{}</p>', STORY[2:])}</div>",
    "shown-by-a-script": "<style>.rest{display:none}</style><script></script>"
    f"{H1}<div><p>{STORY[0]}</p><div class=rest>{each('<p>{}</p>', STORY[1:])}</div></div>",
    "notes-in-a-scripted-page": "<style>.n{display:none}</style><script></script>"
    + around(f"<div class=n>{others('<p>{}</p>', 3)}</div>"),
    "selectors": "<style>div > p.a, .x .b, .c.d{display:none} mark{text-decoration:line-through}"
    "@media screen{.e{display:none}} .f{display:none!important} p.f, .g p{display:block}"
    ".g{display:none} nav p, div > b, .c.z{display:none} body{display:none}</style>"
    + around(
        "<p class=a>SECRET.</p><div class=x><div><p class=b>SECRET.</div></div>"
        "<p class='d c'>SECRET.<p><mark>SECRET.</mark><p class=e>SECRET.<p class=f>SECRET.</p>"
        "<div class=g><p>SECRET.</div>"
    ).replace("Ana Ruiz", "<b class=c>Ana Ruiz</b>"),
    "shown-by-a-click": "<style>.r{display:none} input:checked ~ .r{display:block}</style>"
    f"{H1}<div>{each('<p>{}</p>', STORY[:4])}<div class=r>{each('<p>{}</p>', STORY[4:])}</div>",
    "shrunk-away": around(
        "<p style=opacity:0>SECRET.<p style=font-size:0>SECRET.<p class=d-none>SECRET."
        "<p style='position:absolute;left:-9999px'>SECRET.</p>"
    ),
    "fading-in": H1 + each("<p style='opacity:0;transform:none' class='d-none d-md-block'>{}</p>"),
    "converted-notes": around(
        "<p><span class=deletion>SECRET.</span><span class=annotation_style_by_filter>SECRET.</p>"
        f"<div class=footnotes><ol>{others('<li><p>{}</p>', 2)}</ol></div>"
    ),
    "button-after-the-rest": f"<style>#m{{display:none}}</style>{H1}<div>"
    f"{each('<p>{}</p>', STORY[:5])}<p>{STORY[5][:20]}<span id=m>{STORY[5][20:]}</span></p>"
    "<button>Read more</button></div>",
    "button-before-the-rest": f"{H1}<div>{each('<p>{}</p>', STORY[:4])}"
    f"<button><b>Show more</b></button><div hidden>{each('<p>{}</p>', STORY[4:])}</div></div>",
    "link-after-a-note": around(f"{others('<p hidden>{}</p>', 1)}<p><a href=/x>Read more</a></p>"),
    "written-script": around("<script><!-- w('<script></script>'); // SECRET is. --></script>"),
    "template": around("<template><template></template><p>SECRET.</template>"),
    "open-drawing": around("<svg><g><text>SECRET."),
    "footnotes": around(
        "<div><p><a href=#ftnt_ref1>[1]</a>SECRET note.</div><div id=sdfootnote1><p>SECRET.</div>"
        "<div style='mso-element:footnote-list'>SECRET.</div><ol role=doc-endnotes>SECRET.</ol>"
    ),
    "read-more": f"{H1}<div>{each('<p>{}</p>', STORY[:2])}<div class=read-more><a href=#>More</a>"
    f"<div style=display:none>{each('<p>{}</p>', STORY[2:])}<p hidden>SECRET.</div></div></div>",
    "read-more-inline": f"{H1}<div>{each('<p>{}</p>', STORY[:5])}"
    f"<p>{STORY[5][:20]}<span class=more-text hidden>{STORY[5][20:]}</span></div>",
    "read-more-links": around(
        "<div class=read-more><p><a href=/r>Fares are to rise again</a></p><p>They rose.</p></div>"
    ),
    "lead-as-heading": f"{H1}<div><h3>{STORY[0]}</h3>{each('<p>{}</p>', STORY[1:])}</div>",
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
    "<p>Wa&lstrok;&eogon;sa paid &pound5 &#8220no&#8221.</p>": "Wałęsa paid £5 “no”.",
    "<p>10<sup>6</sup>, 10<sup>-3</sup>, 2<sup>1.5</sup>.</p>": "10⁶, 10⁻³, 2^1.5.",
    "<p>4<sup>th</sup> CO<sub>2</sub> 9<span style=vertical-align:super>2</span>.": "4th CO2 9².",
    "<p><math><msup><mn>10</mn><mn>6</mn></msup><annotation>x</annotation></math> t.": "10⁶ t.",
    "<p><math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> of it.</p>": "1/2 of it.",
    "<p>5 <font face=Symbol>m</font>g, 6 <i style=font-family:Symbol>m</i>g.": "5 μg, 6 μg.",
    "<p>It sank in 2019<sup><a href=#fn3>3</a></sup>.</p>": "It sank in 2019.",
    "<p>It<iframe src=a /> sank<script src=b />.</p>": "It sank.",
    "<div hidden=until-found><p>It sank.</p></div>": "It sank.",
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


BYLINES = {
    "<a rel=author href=/w>Annabel (A.J.) Okoye</a>": ["Annabel (A.J.) Okoye"],
    "<div class=author>By <a rel=author href=/w>Mira Okoye, Ph.D.</a></div>": ["Mira Okoye"],
    "<div class=author><a>Mira Okoye</a> <div>Harbour Desk</div></div>": ["Mira Okoye"],
    "<p class=author><b>Mira Okoye</b> <i class=author-role>Harbour Desk</i>": ["Mira Okoye"],
    "<p class=byline><b>Mira Okoye</b><i>Transport Editor</i></p>": ["Mira Okoye"],
    "<div class=byline><p>By</p><ul><li>Mira Okoye<li>Lee Dair</ul></div>": [
        "Mira Okoye",
        "Lee Dair",
    ],
    "<p class=byline>By April Dair <abbr>March 14, 2024 3:46 PM</abbr></p>": ["April Dair"],
    "<p class=byline>Lee Dair Thursday, 14 March 2024</p>": ["Lee Dair"],
    "<p class=byline>By Lee Dair <time>Today</time></p>": ["Lee Dair"],
}


def test_a_byline_gives_only_the_names(sayso):
    pages = {str(i): f"{HEAD}<div>{H1}{line}{BODY}</div>" for i, line in enumerate(BYLINES)}
    assert [record["authors"] for record in read_all(sayso, pages).values()] == [*BYLINES.values()]


def test_the_date_is_that_of_publication(sayso):
    lines = [
        "<p>Updated <time datetime=2024-06-01>Now</time> Published <time>March 14, 2024</time>",
        "<p><time class=updated datetime=2024-06-01></time><time datetime=2024-03-14></time>",
        "<p class=date>Last updated June 1, 2024<p class=date>14 March 2024",
        "<p class=date>Updated June 1, 2024. Published March 14, 2024",
        "<p class=date>March 14, 2024 Updated June 1, 2024",
        "<p class=byline>By Lee Dair March 14, 2024 3:46 PM",
        "<p>Updated <time datetime=2024-03-14>Now</time>",
    ]
    pages = {str(i): f"{HEAD}<div>{H1}{line}{BODY}</div>" for i, line in enumerate(lines)}
    dates = [record["date"] for record in read_all(sayso, pages).values()]
    assert dates == ["2024-03-14"] * len(lines)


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
        "commented-out": page.replace("utf-8", "x-cp1252")
        .replace(
            "<head>", "<head><!-- <meta charset=koi8-r> --><meta name=a content=charset=koi8-r>"
        )
        .encode("cp1252"),
        "declared-as-xml": b'<?xml version="1.0" encoding="macintosh"?>'
        + page.replace('<meta charset="utf-8">', "").encode("mac-roman"),
        "cut-in-a-character": (page + "“").encode()[:-1],
        "frame-first": b'MIME-Version: 1.0\nContent-Type: multipart/related; start="<p>";'
        b"boundary=b\n\n--b\nContent-Type: text/html\n\n<p>Frame\n--b\nContent-ID: <p>\n"
        b"Content-Type: multipart/alternative; boundary=b2\n\n--b2\nContent-Type: text/html\n\n"
        + page.replace("<h2>", "<p class=x>SECRET.</p><h2>").encode()
        + b"\n--b2--\n--b\nContent-Location: cid:css-1\n\n.x{display:none}\n--b--\n",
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


def test_an_undecodable_page_names_its_line_and_the_option(sayso):
    page = f"{HEAD}\n\n{BODY}".encode("cp1252")
    done = sayso("extract", stdin=page, status=2)
    assert "stdin:3:" in done.stderr and "--encoding windows-1252" in done.stderr
    declared = b"<meta charset=koi8-r>" + page
    (record,) = sayso.records("extract", "--encoding", "windows-1252", stdin=declared)
    assert record["text"].split("\n\n") == STORY


def test_a_cut_page_gives_what_it_has_and_says_so(sayso):
    done = sayso("extract", "--format", "jsonl", stdin=PAGE[: PAGE.index("<h2>")])
    assert json.loads(done.stdout)["text"] == PAGE_TEXT[: PAGE_TEXT.index("\n\nWhat the")]
    assert "cut short" in done.stderr
    assert "cut short" not in sayso("extract", stdin=PAGE).stderr


def test_a_comment_that_never_closes_is_an_error(sayso):
    done = sayso("extract", stdin=HEAD + around("\n<!-- SECRET"), status=2)
    assert "comment on line 2 of the HTML never closes" in done.stderr
    assert "SECRET" not in done.stdout + done.stderr


def test_the_amount_of_struck_out_text_is_told(sayso):
    done = sayso("extract", stdin=HEAD + around("<p>It <del>néarly</del> sank.</p>"))
    assert "left out 6 characters" in done.stderr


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


@pytest.mark.parametrize("tags", ["<b><div></b>", "<font><ul></font>", "<a><section></a>"])
def test_misnesting_without_end_is_refused_before_it_is_parsed(sayso, tags):
    assert "nested deeper" in sayso("extract", stdin=HEAD + tags * 100_000, status=2).stderr

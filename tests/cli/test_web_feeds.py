"""Feeds, blog exports, NewsML-G2 and Factiva's HTML and XML."""

import json
from pathlib import Path

import pytest

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "web"
FERRY = "“The ferry is safe,” Ana Ruiz said.\n\nTom Vale denied it."
FIELDS = ("title", "date", "outlet", "authors", "section")


def extract(sayso, data, status=0):
    done = sayso("extract", "--format", "jsonl", stdin=data, status=status)
    assert "SECRET" not in done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.split("\n") if line], done.stderr


def fixture(name):
    return (FIXTURES / name).read_text()


def fields(record):
    return tuple(record[name] for name in FIELDS)


def test_rss(sayso):
    (ferry, wall), messages = extract(sayso, fixture("rss.xml"))
    assert (ferry["id"], ferry["url"]) == ("ferry-1", "https://courier.example/ferry")
    assert ferry["text"] == FERRY and not ferry.get("teaser")
    authors = ["Mira Okoye", "Lee Dair"]
    assert fields(ferry) == ("Ferry & fares", "2024-03-14", "Harbour Courier", authors, "Transport")
    assert wall["text"] == "The council said that the wall will be rebuilt." and wall["teaser"]
    assert (wall["url"], wall["authors"]) == ("https://courier.example/wall", ["Lee Dair"])
    assert "repeat an earlier item" in messages and "readers' comments" in messages


def test_atom(sayso):
    (ferry, plain, short), messages = extract(sayso, fixture("atom.xml"))
    assert ferry["text"] == "Ana Ruiz said “1 < 2”.\n\nOne\nTwo"
    assert ferry["url"] == "https://courier.example/ferry"
    title = "The Osprey is halted"
    assert fields(ferry) == (title, "2024-03-14", "Harbour Courier", ["Mira Okoye"], "Transport")
    assert plain["text"] == "Tom Vale wrote <b> on the wall.\n\nHe said so himself."
    assert (plain["date"], plain["authors"]) == ("2024-03-15", ["News Desk"])
    assert short["text"] == "Fares will rise." and short["teaser"]
    assert "not published" in messages and "readers' comments" in messages


def test_rss_1_with_the_whole_story_as_its_description(sayso):
    story = ["It sank, Ana Ruiz said.", "Tom Vale denied it.", "Divers will look."]
    (record,), _ = extract(
        sayso,
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns="http://purl.org/rss/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/">'
        "<channel><title>Courier</title><items><rdf:Seq/></items></channel>"
        f"<item><d:date>2024-03-14</d:date><description><p>{'</p><p>'.join(story)}</p></description>"
        "</item></rdf:RDF>",
    )
    assert record["text"].split("\n\n") == story and not record.get("teaser")
    assert (record["date"], record["outlet"]) == ("2024-03-14", "Courier")


def test_wordpress_gives_published_posts_only(sayso):
    (ferry, wall), messages = extract(sayso, fixture("wordpress.xml"))
    assert ferry["text"] == '"It [the ferry] is safe [sic]," Ana Ruiz said.\n\nTom Vale denied it.'
    authors = ["Mira Okoye"]
    assert fields(ferry) == ("Ferry halted", "2024-03-14", "Harbour Courier", authors, "Transport")
    assert wall["text"] == "The wall will stand for a century, the council said."
    assert (ferry["id"], wall["id"]) == ("post-1", "https://courier.example/wall")
    for reason in ("not published", "behind a password", "not posts"):
        assert reason in messages


def test_newsml_gives_the_latest_usable_version_of_each_text(sayso):
    (ferry, wall), messages = extract(sayso, fixture("newsml.xml"))
    assert (ferry["id"], ferry["text"]) == ("urn:ferry", FERRY)
    assert fields(ferry) == (
        "Ferry halted",
        "2024-03-14",
        "Coast Wire",
        ["Mira Okoye"],
        "transport",
    )
    assert wall["text"] == "The wall will be rebuilt."
    for reason in ("earlier versions", "not text", "cancelled"):
        assert reason in messages


@pytest.mark.parametrize("name", ["factiva.xml", "factiva-indexed.html", "factiva-plain.html"])
def test_factiva(sayso, name):
    (ferry, wall), _ = extract(sayso, fixture(name))
    assert (ferry["id"], ferry["text"]) == ("HARBCO0020240314ek3e00001", FERRY)
    authors = ["Mira Okoye"]
    assert fields(ferry) == ("Ferry halted", "2024-03-14", "Harbour Courier", authors, "Transport")
    assert wall["text"] == "The wall will be rebuilt."


def test_factivas_own_count_is_checked(sayso):
    records, messages = extract(sayso, fixture("factiva.xml").replace('count="2"', 'count="37"'))
    assert len(records) == 2 and "37" in messages


@pytest.mark.parametrize(
    "name",
    ["rss.xml", "wordpress.xml", "newsml.xml", "factiva.xml", "factiva-indexed.html"],
)
def test_a_cut_file_gives_the_articles_before_the_cut(sayso, name):
    text = fixture(name)
    records, messages = extract(sayso, text[: text.index("wall will")], status=2)
    assert ["Tom Vale denied it." in record["text"] for record in records] == [True]
    assert "cut short" in messages


def test_a_feed_in_its_declared_encoding(sayso):
    feed = fixture("rss.xml").replace("UTF-8", "windows-1250").replace("Ana", "Łucja")
    records, _ = extract(sayso, feed.encode("cp1250"))
    assert records[0]["text"] == FERRY.replace("Ana", "Łucja")


def test_an_item_past_a_limit_costs_only_itself(sayso):
    deep = "&lt;div>" * 600
    feed = f"<rss><channel>\n<item><description>{deep}</description></item>"
    feed += "<item><description>It sank.</description></item></channel></rss>"
    records, messages = extract(sayso, feed, status=2)
    assert [record["text"] for record in records] == ["It sank."]
    assert ":2: the HTML is nested deeper" in messages


def test_an_entity_never_reads_a_file(sayso):
    (sayso.folder / "private").write_text("SECRET")
    feed = '<!DOCTYPE rss [<!ENTITY x SYSTEM "private">]><rss><channel><item>'
    records, messages = extract(sayso, feed + "<description>&x;</description></item>", status=2)
    assert not records and "entit" in messages


def test_endless_empty_elements_are_refused(sayso):
    item = "<item><title>Ferry</title><description>Ana Ruiz said it sank.</description></item>"
    feed = f"<rss><channel>{item}{'<a/>' * 4_000_001}</channel></rss>"
    done = sayso("extract", "--format", "jsonl", stdin=feed, status=2)
    assert "without text than the limit of 4000000" in done.stderr
    assert "Ana Ruiz said it sank." in done.stdout


def rss(*items):
    return f"<rss><channel>{''.join(f'<item>{item}</item>' for item in items)}</channel></rss>"


def atom(*entries, attributes=""):
    body = "".join(f"<entry>{entry}</entry>" for entry in entries)
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom" {attributes}><title>Planet</title>{body}</feed>'
    )


def texts(sayso, data):
    return [record["text"] for record in extract(sayso, data)[0]]


BRACKETS = {
    "We paid [about 5m = 6m] to [user_99], and few [n=12] [where n=3] left.": None,
    "I saw the [video] [at https://courier.example] [video at home] [caption = none].": None,
    'He said: "Read more books."': None,
    'It[gallery ids="1,2"] sank[youtube=https://v.example/1][map zoom="3"].': "It sank.",
    "[gallery]\nIt [box]sank[/box].[ref]SECRET[/ref][private]SECRET[/private]": "It sank.",
    "[caption id=a]SECRET[/caption]It sank.": "It sank.",
}


def test_brackets_are_text_unless_they_are_shortcodes(sayso):
    feed = rss(*(f"<description><![CDATA[{text}]]></description>" for text in BRACKETS))
    assert texts(sayso, feed) == [shown or text for text, shown in BRACKETS.items()]


def test_every_kind_of_body_is_read(sayso):
    feed = rss(
        '<body xmlns="http://www.w3.org/1999/xhtml"><p>It\nsank<s>SECRET</s>.</p></body>',
        "<content>&lt;p>It sank.&lt;!-- SECRET -->&lt;/p></content>",
        "<yandex:full-text>It sank&period;</yandex:full-text>",
        "<title>A<del>SECRET</del></title><description>It sank.</description>",
    )
    assert texts(sayso, feed) == ["It sank."] * 4
    assert texts(sayso, "<entry><content>It sank.</content></entry>") == ["It sank."]


def test_stories_that_share_a_link_or_a_guid_are_all_read(sayso):
    live = "<link>https://courier.example/live</link><description>{}</description>"
    copied = "<guid>1</guid><title>{0}</title><description>{0}</description>"
    feed = rss(*map(live.format, ["One.", "Two.", "One."]), *map(copied.format, ["3.", "4.", "3."]))
    records, _ = extract(sayso, feed)
    assert [record["text"] for record in records] == ["One.", "Two.", "3.", "4."]
    assert len({record["id"] for record in records}) == 4


def test_an_atom_entry_is_read_in_its_latest_version(sayso):
    entry = "<id>a</id><updated>2024-03-14T{}</updated><content>{}</content>"
    old, new = entry.format("12:00:00+05:00", "Nine."), entry.format("08:00:00.5Z", "Two.")
    assert texts(sayso, atom(old, new)) == texts(sayso, atom(new, old)) == ["Two."]


def test_a_copied_entry_names_its_own_feed(sayso):
    source = "<source><title>Courier</title><author><name>Lee Dair</name></author></source>"
    (record,), _ = extract(sayso, atom(f"{source}<content>It sank.</content>"))
    assert (record["outlet"], record["authors"]) == ("Courier", ["Lee Dair"])


def test_relative_links_start_from_xml_base(sayso):
    links = {
        'href="ferry"': "https://c.example/news/2024/ferry",
        'href="../../../ferry"': "https://c.example/ferry",
        'href="/ferry"': "https://c.example/ferry",
        'href="?p=1"': "https://c.example/news/2024/feed?p=1",
        'href="//d.example/a"': "https://d.example/a",
        'href="ferry" xml:base="../sea/"': "https://c.example/news/sea/ferry",
    }
    entries = [f"<link {link}/><content>Story {i}.</content>" for i, link in enumerate(links)]
    records, _ = extract(
        sayso, atom(*entries, attributes='xml:base="https://c.example/news/2024/feed?a"')
    )
    assert [record["url"] for record in records] == [*links.values()]


def test_nitf_notes_figures_and_headlines(sayso):
    (record,), _ = extract(
        sayso,
        '<newsItem><contentMeta><headline role="r:kicker">Sea</headline><headline>Ferry</headline>'
        '<headline role="r:short">F</headline></contentMeta><contentSet><inlineXML><nitf><body>'
        "<body.content><p>Only <num>2<frac><numer>1</numer><frac-sep>/</frac-sep><denom>2</denom>"
        "</frac></num> in <num>10<sup>6</sup></num> failed.<fn><p>SECRET</p></fn></p>"
        '<note type="npa"><p>SECRET</p></note><note noteclass="editorsnote"><p>SECRET</p></note>'
        '<note noteclass="editorsnote" type="pa"><p>Names were changed.</p></note>'
        "</body.content></body></nitf></inlineXML></contentSet></newsItem>",
    )
    assert record["text"] == "Only 2 1/2 in 10⁶ failed.\n\nNames were changed."
    assert record["title"] == "Ferry"


@pytest.mark.parametrize(
    ("name", "extra"),
    [
        ("rss.xml", {"category": "Transport", "dc:creator": "Mira Okoye and Lee Dair", "x": None}),
        ("wordpress.xml", {"wp:status": "publish", "comment": None}),
        ("newsml.xml", {"subject": "transport", "pubStatus": "stat:usable"}),
        ("factiva.xml", {"sourceName": "Harbour Courier"}),
        ("factiva-indexed.html", {"SN": "Harbour Courier"}),
    ],
)
def test_fields_can_be_kept(sayso, name, extra):
    options = [word for key in extra for word in ("--keep", key)]
    assert sayso.records("extract", *options, FIXTURES / name)[0]["extra"] == extra


def test_a_nitf_file_gives_its_story_without_advisories(sayso):
    nitf = (Path(__file__).parents[2] / "fuzz/seeds/nitf/story.xml").read_text()
    (record,) = sayso.records("extract", stdin=nitf)
    fields = [record[key] for key in ("id", "title", "date", "outlet", "section", "authors")]
    assert fields == ["c-17", "Ferry halted", "2024-03-14", "Courier", "Ports", ["Mira Okoye"]]
    assert record["text"] == "It is safe, Ana Ruiz said.\n\nTwo."
    withheld = sayso("extract", stdin=nitf.replace("usable", "withheld"), status=None)
    assert withheld.stdout == "" and "withheld or cancelled" in withheld.stderr
    assert sayso("extract", stdin=nitf[:-40], status=2).stdout == ""

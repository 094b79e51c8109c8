"""Sources across articles, and corrections to them."""

import pytest
from archive_records import RUIZ, VALE, anonymous, lines, load, says, source, sql, story


def cite(sayso, *sources):
    said = [says(who, "the tide is high") for who in sources]
    load(sayso, *(story(f"s{i}", one, title=f"s{i}") for i, one in enumerate(said)))


def listing(sayso):
    return [(s["name"], s["articles"], *s["tags"]) for s in sayso.records("sources")]


def vale(role=None, organization=None, name="Tom Vale"):
    return source(name, role=role, organization=organization)


ZORVANA = source("Zorvana Vale")
BOARD = "Harbour Safety Board"


def body(name, *aliases):
    return source(name, "organization", aliases=aliases)


@pytest.mark.parametrize(
    ("sources", "counts"),
    [
        ([vale(), vale("a plumber"), vale(name="TOM J. VALÉ")], [3]),
        ([vale("senator"), vale("a Democrat", "Finance Committee"), vale("Sen.", "Ohio")], [3]),
        ([vale("a lawyer"), vale("attorney", name="Thomas Vale")], [2]),
        ([vale("mayor", name="Vale"), vale("the mayor"), vale("Mayor", name="Vale")], [3]),
        ([source("Thomas Orr", aliases=["Skip Orr"]), source("Skip Orr")], [2]),
        (
            [body("The Harbour Safety Board", "HSB"), body("H.S.B."), body("harbour Safety Board")],
            [3],
        ),
        ([body("Ministry of Ports"), body("Ports Ministry")], [2]),
        ([body("Quayside Inc."), body("Quayside")], [2]),
        (
            [
                vale("a former Senate staffer"),
                vale("a man who worked for Voss"),
                vale("one of them"),
            ],
            [3],
        ),
        ([vale("a former nurse"), vale("senator"), vale("an author", "Quayside")], [3]),
        ([vale("judge"), vale("judge", name="Tom H. Vale Jr."), vale(name="Thomas H. Vale")], [3]),
        ([body("The Vale campaign"), body("Vale's campaign"), body("Mr. Vale’s campaign")], [3]),
        ([vale("president"), vale("the president's son", name="Tom Vale Jr.")], [1, 1]),
        ([vale("senator")] * 6 + [vale("a professor"), vale("a welder")], [7, 1]),
        ([source("the president"), source("The Ohio senator")], []),
        ([vale("judge", name="Jerrold Vale"), vale("judge", name="Jerry Vale")], [2]),
        ([vale("judge", name="Martin Vale"), vale(name="Marcus Vale")], [1, 1]),
        ([vale("a lawyer for Voss", "Voss"), vale("the Dunns' lawyer", "Dunn")], [2]),
        ([vale()] * 5 + [body("Tom Vale"), body("Vale")], [6, 1]),
        ([vale("a plumber"), vale("senator")], [1, 1]),
        ([vale("a nurse"), vale("a farmer"), vale("a retired nurse")], [2, 1]),
        ([vale("spokesman", "Quayside"), vale("spokesman", "Zenith Mills")], [1, 1]),
        ([vale("mayor", "Tessaly"), vale("mayor", "Orford")], [1, 1]),
        ([vale("a nurse"), vale("a farmer"), vale(), vale()], [2, 1, 1]),
        (
            [vale(name="Tom A. Vale"), vale(name="Tom B. Vale"), vale(name="Tom Vale Jr.")],
            [1, 1, 1],
        ),
        ([vale(), vale(name="Vale"), vale(name="Ann Vale")], [1, 1, 1]),
        (
            [body("HSB"), body("Harbour Safety Board", "HSB"), body("High Street Bank", "HSB")],
            [2, 1],
        ),
        ([body("the company"), body("The company"), body("Police")], []),
        ([vale(name="Tom J. Vale"), vale(name="Sens. Tom Vale")], [2]),
        ([vale(), vale(name="Tom J. Vale"), vale(name="Tom “Big Wave” Vale")], [3]),
        (
            [vale(name="Tom H.W. Vale"), vale(name="Tom H. W. Vale"), vale(name="Tom W. Vale")],
            [2, 1],
        ),
        ([vale()] * 5 + [vale(name="Honest Tom Vale")] * 2 + [vale(name="Tom J. Vale")], [8]),
        ([vale()] * 5 + [source("Ida Moss", aliases=["Tom Vale"])] + [vale()] * 15, [20, 1]),
        ([vale(name="Tom J. Vale")] * 5 + [vale(name="Honest Tom Vale")], [6]),
        ([vale()] * 5 + [vale(name="John Tom Vale")], [5, 1]),
        ([ZORVANA] * 20 + [source("Zorvanna Vale")], [21]),
        ([ZORVANA] * 20 + [source("Zorvanna Vale", role="police chief")], [20, 1]),
        (
            [ZORVANA] * 20 + [source("Zorvanya Vale"), source("Zorvan Vale")],
            [20, 1, 1],
        ),
        ([source("Ida Thomas")] * 5 + [source("Thomas")], [5, 1]),
        ([body("Tessaly Courier")] * 5 + [source("The Tessaly Courier")], [6]),
        ([body("Vale")] * 5 + [source("Vale", role="an inventor")], [5, 1]),
        ([body("HSB"), body(BOARD), body(BOARD, "HSB")], [3]),
        ([body("HSB"), body(BOARD, "HSB"), body(f"{BOARD} of Tessaly", "HSB")], [3]),
        ([body("HSB")] * 3 + [body(BOARD, "HSB"), body("High Street Bank", "HSB")], [4, 1]),
        ([body("HSB")] * 20 + [body(BOARD, "HSB")], [20, 1]),
        ([body("HSB")] * 20 + [body(BOARD, "HSB")] * 2, [22]),
        ([body("Quayside")] * 2 + [body("Zenith Mills"), body("Zenith Mills", "Quayside")], [3, 1]),
    ],
)
def test_joining(sayso, sources, counts):
    cite(sayso, *sources)
    assert [row[1] for row in listing(sayso)] == counts


@pytest.mark.parametrize(
    ("name", "title", "counts"),
    [
        ("Ann", "Mr.", [6, 1]),
        ("Ann", "Ms.", [7]),
        ("Tom", "Mrs.", [6, 1]),
        ("Zorvana", "Mr.", [6, 1]),
    ],
)
def test_a_title_keeps_a_surname_from_the_wrong_person(sayso, name, title, counts):
    texts = [f"{name} Vale said pier {i} was shut." for i in range(6)]
    texts.append(f"{title} Vale said the war was over.")
    sayso("ingest", stdin=lines({"text": text} for text in texts))
    assert [row[1] for row in listing(sayso)] == counts


@pytest.mark.parametrize(
    ("early", "later", "counts"),
    [
        ([source("Vale")], [vale()] * 20, [21]),
        ([source("Vale")], [vale()] * 5, [5, 1]),
        ([source("Honest Tom Vale")], [vale()] * 5, [6]),
        ([body("Tom Vale")], [vale()] * 5, [6]),
        ([body("Vale")], [vale()] * 5 + [source("Vale")] * 20, [26]),
        ([source("Vale", aliases=["Mrs. Vale"])], [vale()] * 20, [20, 1]),
        ([source("Vale")], [vale(), source("Ann Vale")] * 19 + [vale()], [20, 19, 1]),
        ([vale("a plumber")], [vale("senator")] * 5, [5, 1]),
    ],
)
def test_the_order_of_the_articles_leaves_no_stray_source(sayso, early, later, counts):
    cite(sayso, *early, *later)
    assert [row[1] for row in listing(sayso)] == counts
    assert listing(sayso)[0][0] == "Tom Vale"
    first = sayso.records("sources")[0]["source"]
    assert len(sayso.records("search", "--source", first)) == counts[0]
    sayso("verify")


def test_a_new_analysis_mends_a_source_of_the_wrong_kind(sayso):
    cite(sayso, body("Tom Vale"), body("Tom Vale"), *[vale()] * 8)
    assert listing(sayso) == [("Tom Vale", 8), ("Tom Vale", 2)]
    load(sayso, story("s0", says(body("Tom Vale"), "the tide is low"), title="s0"))
    assert listing(sayso) == [("Tom Vale", 9), ("Tom Vale", 1)]


def test_a_corrected_source_is_not_taken_for_a_stray(sayso):
    cite(sayso, source("Vale"), body("HSB"), body(BOARD), body(BOARD))
    sayso("sources", "tag", "Vale", "pilot")
    sayso("sources", "rename", "HSB", "HSB (the bank)")
    later = [vale()] * 20 + [body(BOARD, "HSB")]
    load(sayso, *(story(f"t{i}", says(who, "it rains")) for i, who in enumerate(later)))
    assert listing(sayso) == [
        ("Tom Vale", 20),
        (BOARD, 3),
        ("Vale", 1, "pilot"),
        ("HSB (the bank)", 1),
    ]


@pytest.mark.parametrize(("date", "counts"), [("2024-05-01", [6]), ("2021-05-01", [5, 1])])
def test_a_bare_surname_goes_only_to_someone_in_the_news(sayso, date, counts):
    known = [story(f"s{i}", says(vale(), "it rains"), date="2024-03-14") for i in range(5)]
    load(sayso, *known, story("bare", says(source("Vale"), "it snows"), date=date))
    assert [row[1] for row in listing(sayso)] == counts


def mentioned(id, name, *others):
    """A story that calls one person by a name, and then by each of the others."""
    record = story(id, says(source(name), "it rains"), body=". ".join(others) + ".", title=id)
    mentions, at = [], 0
    for words in (name, *others):
        at = record["text"].index(words, at) + len(words)
        mentions.append([at - len(words), at])
    record["sources"][0]["mentions"] = mentions
    return record


@pytest.mark.parametrize(
    ("mentions", "name"),
    [
        (["Tom Vale Resigns", "Tom Vale", "Vale"], "Tom Vale"),
        (["Ida Thomas Quits Board", "Ida Thomas", "Thomas"], "Ida Thomas"),
        (["Tom Vale Orr", "Orr", "Tom Vale", "Orr"], "Tom Vale Orr"),
        (["Mary Ann Vale", "Mary Ann", "Mary Ann"], "Mary Ann Vale"),
        (["Tom Vale Jr.", "Tom Vale", "Vale"], "Tom Vale Jr."),
        (["Maria Ana Ruiz", "Ana Ruiz"], "Ana Ruiz"),
        (["Maria Ana Ruiz", "Ruiz"], "Maria Ana Ruiz"),
        (["BREAKING Vale", "Vale"], "Vale"),
        (["Photo Town Council Vale", "Vale"], "Vale"),
        (["CHEN Yi", "Yi"], "CHEN Yi"),
        (["TAKAHASHI Zenko", "Takahashi"], "TAKAHASHI Zenko"),
        (["Ann Church Vale", "Vale"], "Ann Church Vale"),
    ],
)
def test_a_headline_is_no_part_of_a_name(sayso, mentions, name):
    load(sayso, mentioned("s0", *mentions))
    assert listing(sayso) == [(name, 1)]
    assert sayso.records("search", "--speaker", mentions[0])


def test_a_correction_outlives_the_trimming_of_a_name(sayso):
    load(sayso, mentioned("s0", "Tom Vale Resigns", "Tom"), mentioned("s1", "Tom Vale", "Vale"))
    sayso("sources", "rename", "Tom Vale Resigns", "Tom Vale (pilot)")
    load(sayso, mentioned("s0", "Tom Vale Resigns", "Tom Vale", "Vale"))
    assert listing(sayso) == [("Tom Vale (pilot)", 1), ("Tom Vale", 1)]


def test_a_new_analysis_mends_a_split_that_no_user_made(sayso):
    cite(sayso, vale("a plumber"), vale("senator"), vale("senator"))
    load(sayso, story("s0", says(vale("senator"), "the tide is low"), title="s0"))
    assert listing(sayso) == [("Tom Vale", 3)]


def test_a_stray_expansion_does_not_rename_a_known_abbreviation(sayso):
    cite(sayso, *[body("HSB")] * 6, body("High Street Bank", "HSB"), body("HSB Inc."))
    assert listing(sayso) == [("HSB", 8)]


def test_a_source_goes_by_its_commonest_full_name(sayso):
    odd = source("Ana Ruiz Photo", aliases=["Ana Ruiz"], role="director")
    cite(sayso, source("Ruiz", role="director"), RUIZ, RUIZ, odd)
    assert listing(sayso) == [("Ana Ruiz", 4)]


def test_an_organization_that_few_stories_give_is_not_shown(sayso):
    cite(sayso, vale("senator", "Quayside"), *[vale("senator")] * 5, RUIZ)
    assert [row["organization"] for row in sayso.records("sources")] == [None, "Port of Tessaly"]


def test_anonymous_sources_are_never_joined_or_named(sayso):
    cite(sayso, anonymous("a port official"), anonymous("a port official"), RUIZ)
    assert listing(sayso) == [("Ana Ruiz", 1)]
    assert {row["source"] for row in sayso.records("search", "--kind", "anonymous")} == {None}
    for call in (
        ["merge", "a port official", "Ana Ruiz"],
        ["merge", "Ana Ruiz", "a port official"],
        ["merge", "2", "1"],
        ["rename", "a port official", "Ana Ruiz"],
        ["split", "Ana Ruiz", "s0"],
    ):
        sayso("sources", *call, status=2)
    assert sayso.records("sources", "history") == []
    with pytest.raises(Exception, match="only_named_sources_are_joined"):
        sql(sayso, "UPDATE citation SET source_id = 1")


def test_each_correction_can_be_undone_in_any_order(sayso):
    cite(sayso, RUIZ, RUIZ, source("Annie Ruiz-Orr"), VALE)
    before = listing(sayso)
    sayso("sources", "tag", "Annie Ruiz-Orr", "official")
    sayso("sources", "merge", "Annie Ruiz-Orr", "Ana Ruiz")
    sayso("sources", "rename", "Ana Ruiz", "Ana María Orr")
    assert listing(sayso) == [("Ana María Orr", 3, "official"), ("Tom Vale", 1)]
    found = sayso.records("search", "--speaker", "ana maria orr")
    assert [row["speaker"] for row in found] == ["Ana María Orr"] * 3
    assert len(sayso.records("sources", "show", "2")[0]["names"]) == 2
    sayso("sources", "undo", "2")
    assert listing(sayso)[:2] == [("Ana María Orr", 2), ("Annie Ruiz-Orr", 1, "official")]
    sayso("sources", "untag", "2", "OFFICIAL")
    for _ in range(3):
        sayso("sources", "undo")
    assert listing(sayso) == before
    assert "no correction to undo" in sayso("sources", "undo", status=2).stderr
    assert [entry["undone"] for entry in sayso.records("sources", "history")] == [True] * 4


def test_a_split_takes_later_articles_and_gives_them_back(sayso):
    cite(sayso, vale("a lawyer"), vale("a lawyer"), vale("a judge"))
    assert "all of" in sayso("sources", "split", "1", "s0", "s1", "s2", status=2).stderr
    sayso("sources", "split", "Tom Vale", "--as", "a judge")
    assert "give a number" in sayso("sources", "tag", "Tom Vale", "x", status=2).stderr
    load(sayso, story("later", says(vale("the judge"), "order")))
    assert {row["id"] for row in sayso.records("search", "--source", 2)} == {"s2", "later"}
    sayso("sources", "tag", "2", "court")
    assert "undo that first" in sayso("sources", "undo", "1", status=2).stderr
    sayso("sources", "undo")
    sayso("sources", "undo")
    assert listing(sayso) == [("Tom Vale", 4)]
    sayso("verify")


def test_corrections_survive_reanalysis_and_new_versions(sayso):
    cite(sayso, source("Ana Ruiz"), source("Ana Ruiz"), source("Tom Vale"), source("Ida Moss"))
    sayso("sources", "split", "Ana Ruiz", "s1")
    sayso("sources", "rename", "4", "Ana Ruiz (pilot)")
    sayso("sources", "merge", "Ida Moss", "Tom Vale")
    sayso("sources", "tag", "Tom Vale", "labour")
    expected = [("Tom Vale", 2, "labour"), ("Ana Ruiz", 1), ("Ana Ruiz (pilot)", 1)]
    for i, name in enumerate(["Ana Ruiz", "Ana Ruiz", "Tom Vale", "Ida Moss"]):
        said = says(source(name), f'on Monday that pier {i} would close. "We are sorry," he added')
        load(sayso, story(f"s{i}", said, body="The harbour opened in 1950.", title=f"s{i}"))
    assert listing(sayso) == expected
    assert "4 articles analysed again" in sayso("reanalyze").stderr
    assert listing(sayso) == expected
    assert "by hand" not in {row["model"] for row in sayso.records("articles")}
    assert "0 articles analysed again" in sayso("reanalyze").stderr
    assert "4 articles analysed again" in sayso("reanalyze", "--all", "--jobs", 2).stderr
    sayso("verify")

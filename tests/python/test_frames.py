"""Tables in and frames out: whatever is joined back to the input meets its own row."""

import json
import pickle

import pandas
import pyarrow
import pyarrow.dataset
import pyarrow.parquet
import pytest

import sayso
from sayso import frames

RUIZ = "🚢 “The ferry is safe,” Ana Ruiz said on Monday."
VALE = "“The hull is cracked,” Tom Vale said. “It leaks,” Lee Okoro said."
FRENCH = (
    "Les équipages sont arrivés mardi dans le port, où ils resteront jusqu’à la fin de la semaine. "
    "Une fête aura lieu samedi sur les quais, avec de la musique et des plats de la région."
)
WORDING = {"text": "wording"}


@pytest.fixture
def stories():
    return pandas.DataFrame(
        {
            "id": [2**60 + 1, 2, 3, 4],
            "wording": [RUIZ, None, VALE, "The sea was calm."],
            "date": pandas.to_datetime(["2024-03-14", None, None, None]),
            "party": pandas.Categorical(["red", "blue", "green", "red"]),
            "kind": ["news", "news", "column", "brief"],
            "pages": pandas.array([1, 2, None, 4], dtype="Int8"),
        },
        index=pandas.Index(["w", "x", "y", "z"], name="key"),
    )


def analyse(source, **options):
    faults = []
    articles = list(sayso.extract_many(source, on_error=faults.append, **options))
    assert len(faults) == 1
    return articles


@pytest.mark.parametrize("jobs", [1, 2])
def test_frames_keep_the_index_the_ids_type_and_further_columns(stories, jobs):
    articles = pickle.loads(pickle.dumps(analyse(stories, fields=WORDING, jobs=jobs)))
    summary, same = frames.articles(articles), ["id", "party", "pages"]
    pandas.testing.assert_frame_equal(summary[same], stories.drop("x")[same])
    assert summary.article.tolist() == [0, 2, 3] and "wording" not in summary

    for frame in (frames.statements(articles), frames.sources(articles)):
        pandas.testing.assert_frame_equal(frame[same], stories.loc[["w", "y", "y"], same])
        assert frame.kind.tolist() == ["person"] * 3
        assert frame["extra.kind"].tolist() == ["news", "column", "column"]
    [row] = articles[0].to_frame().to_dict("records")
    assert (row["date"], row["speaker"]) == ("2024-03-14", "Ana Ruiz")
    assert (row["content"], row["content_spans"]) == ("“The ferry is safe,”", [[2, 22]])
    assert articles[2].to_frame().dtypes.equals(articles[0].to_frame().dtypes)


def test_an_index_of_several_levels_and_a_series(stories):
    table = stories.set_index(["id", "party"])
    summary = frames.articles(analyse(table, fields=WORDING))
    assert summary.index.tolist() == table.index.delete(1).tolist()
    assert summary.groupby(["id", "party"], observed=True).ngroups == 3
    assert frames.statements(analyse(stories.wording)).index.tolist() == ["w", "y", "y"]


def test_the_id_keeps_its_type_under_any_name():
    records = [{"Article ID": 7, "text": RUIZ, "rank": 7}, {"Article ID": 9, "text": "", "rank": 1}]
    summary = frames.articles(sayso.extract_many(records))
    assert (summary.id.tolist(), summary["rank"].tolist()) == ([7, 9], [7, 1])
    assert "text" not in summary


def test_arrow_and_parquet(stories, tmp_path):
    table = pyarrow.Table.from_pandas(stories, preserve_index=False)
    path = tmp_path / "stories.parquet"
    pyarrow.parquet.write_table(table, path)
    (tmp_path / "_SUCCESS").touch()
    dataset = pyarrow.dataset.dataset(path)
    for source in (table, table.to_batches()[0], table.to_reader(), dataset, path, tmp_path):
        articles = analyse(source, fields=WORDING, keep="party")
        said = frames.statements(articles)
        assert said[["article", "id", "party", "extra.party", "speaker"]].values.tolist() == [
            [0, 2**60 + 1, "red", "red", "Ana Ruiz"],
            [2, 3, "green", "green", "Tom Vale"],
            [2, 3, "green", "green", "Lee Okoro"],
        ]
        assert articles[0].date == "2024-03-14" and "wording" not in said
    assert [a.position for a in analyse(table["wording"])] == [0, 2, 3]
    assert next(sayso.read(path.read_bytes(), fields=WORDING)).text == RUIZ


def test_a_misspelt_column_or_a_damaged_file_is_named(stories, tmp_path):
    path = tmp_path / "stories.parquet"
    stories.to_parquet(path)
    for source in (stories, path):
        with pytest.raises(sayso.InputError, match='no column "paper".*wording'):
            list(sayso.extract_many(source, fields={**WORDING, "outlet": "paper"}))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(sayso.InputError, match="stories.parquet"):
        list(sayso.read(path))


@pytest.mark.parametrize("jobs", [1, 2])
def test_article_is_the_position_in_the_input_after_bad_records(tmp_path, jobs):
    def positions(source):
        articles = sayso.extract_many(source, jobs=jobs, on_error=print)
        return frames.statements(articles).article.unique().tolist()

    path, empty = tmp_path / "in.jsonl", tmp_path / "empty.docx"
    path.write_text(f'{{"text": \n{json.dumps({"text": RUIZ})}\n{{"text": null}}\n')
    empty.write_bytes(b"PK\3\4")
    assert positions([None, RUIZ, " " * (17 << 20), VALE]) == [1, 3]
    assert positions(path) == positions(sayso.read(path, on_error=print)) == [1]
    assert positions([empty, path, VALE]) == [2, 4]


def test_what_is_wrong_with_a_table_is_told_in_its_own_terms():
    with pytest.raises(sayso.InputError, match='item 0: the record\'s "Body" is null'):
        list(sayso.extract_many(pandas.DataFrame({"Body": [None, RUIZ]})))
    with pytest.raises(sayso.InputError, match="not UTF-8"):
        sayso.extract({"text": "Peña said no.".encode("cp1252")})
    table = pandas.DataFrame({"text": [RUIZ, VALE], "content": ["a", "b"]})
    with pytest.warns(sayso.InputWarning, match='fields={"text": NAME}') as told:
        assert [a.text for a in table.apply(sayso.extract, axis=1)] == [RUIZ, VALE]
    assert len({str(warning.message) for warning in told}) == 1
    with pytest.warns(sayso.InputWarning, match='date_order="dmy"') as told:
        sayso.extract({"text": RUIZ, "date": "03/04/2024"})
    assert told[0].filename == __file__
    with pytest.raises(TypeError, match="extract_many"):
        frames.articles([sayso.Document(RUIZ)])


def test_filters_take_what_pandas_gives(tmp_path):
    with sayso.Archive(tmp_path / "news.db", "c") as archive:
        archive.ingest([{"text": RUIZ, "date": "2024-03-14", "outlet": "Gazette"}])
        kinds = pandas.Series(["person", "group"])
        assert len(archive.search(since=pandas.Timestamp("2024-03-01"), kind=kinds)) == 1
        with pytest.raises(sayso.ArgumentError, match="outlet takes one value"):
            archive.search(outlet=["Gazette", "Courier"])


def test_articles_of_several_calls_do_not_share_positions():
    articles = [*sayso.extract_many([RUIZ]), *sayso.extract_many([VALE]), sayso.extract(RUIZ)]
    assert frames.statements(articles).article.tolist() == [0, 1, 1, 2]


def test_an_article_that_was_not_analysed_is_no_story_without_sources():
    summary = frames.articles(sayso.extract_many([VALE, FRENCH, "The sea was calm."]))
    assert summary.english.tolist() == [True, False, True]
    assert summary.loc[1, ["sources", "statements", "unsourced_words"]].isna().all()
    assert summary.sources.mean() == 1 and summary.unsourced_words[2] == 4


def test_a_used_up_stream_is_not_a_silent_empty_frame():
    articles = sayso.extract_many([RUIZ])
    assert len(frames.statements(articles)) == 1
    with pytest.raises(ValueError, match="used up"):
        frames.sources(articles)
    with pytest.raises(ValueError, match="used up"):
        sayso.extract_many(articles)
    with pytest.warns(sayso.InputWarning, match="used up"):
        frames.articles(filter(None, articles))
    assert frames.articles([]).empty


def test_relayed_joint_and_unsaid_statements(relayed):
    rows = relayed.to_frame()
    assert rows.within.fillna(-1).tolist() == [-1, 0, -1, -1]
    assert (rows.co_speakers[2], rows.co_speaker_indices[2]) == (["Lee Vale"], [3])
    assert (rows.sector[0], rows["extra.desk"][0], rows["mode"][3]) == (
        "justice",
        "Crime",
        "unsaid",
    )
    counts = frames.sources([relayed])[["statements", "second_hand"]]
    assert counts.values.tolist() == [[1, 0], [0, 1], [1, 0], [1, 0]]
    counts = frames.articles([relayed])[["sources", "statements", "second_hand"]]
    assert counts.values.tolist() == [[3, 2, 1]]


def test_frames_carry_the_archives_source_number(tmp_path):
    texts = [
        "“We will rebuild,” President Barack Obama said.",
        "“It takes time,” President Obama said. An aide, who asked not to be named, said so too.",
    ]
    articles = list(sayso.extract_many(texts))
    with sayso.Archive(tmp_path / "news.db", "c") as archive:
        archive.add(articles)
        [obama] = archive.sources()
        said = frames.statements(articles, archive=archive)
        assert said.speaker.tolist()[:2] == ["Barack Obama", "Obama"]
        assert said.source_number.tolist()[:2] == [obama.source] * 2
        assert said.source_number[2:].isna().all() and len(said) > 2
        archive.rename(obama, "B. H. Obama")
        names = frames.sources(archive.articles(), archive=archive).source_name.dropna()
        assert names.tolist() == ["B. H. Obama"] * 2
        with pytest.raises(sayso.NotFoundError):
            frames.sources([sayso.extract(RUIZ)], archive=archive)

"""Form, mode, and the spans of refusals. tests/cases/stance.jsonl has the stances."""

import json

import pytest

FORMS = [
    ("“The quay is safe,” said Ana Ruiz.", "direct"),
    ("“The quay,” Ana Ruiz said, “is perfectly safe.”", "direct"),
    ("Ana Ruiz said: ‘The quay is safe and we don’t plan to close it.’", "direct"),
    ("Ana Ruiz said that “the quay is perfectly safe.”", "direct"),
    ("Ana Ruiz said the quay was safe.", "indirect"),
    ("The quay is safe, according to Ana Ruiz.", "indirect"),
    ("Ana Ruiz said she had read “The Salt Road” twice.", "indirect"),
    ("Ana Ruiz declined to comment.", "indirect"),
    ("Ana Ruiz said the quay was “as safe as houses.”", "mixed"),
    ("Ana Ruiz said the “shameful neglect” of the quay had to end.", "mixed"),
]

MODES = [
    ("Ana Ruiz said the quay was safe.", "said"),
    ("Ana Ruiz wrote that the quay was safe.", "said"),
    ("Ana Ruiz said she believes the quay is safe.", "said"),
    ("Ana Ruiz expressed hope that the quay would reopen.", "said"),
    ("Ana Ruiz did not want to comment.", "said"),
    ("Ana Ruiz could not be reached for comment.", "said"),
    ("Ana Ruiz believes the quay is safe.", "thought"),
    ("Ana Ruiz thinks the quay is too short.", "thought"),
    ("Ana Ruiz hopes to reopen the quay by June.", "thought"),
    ("Ana Ruiz wants the council to rebuild the quay.", "thought"),
    ("Engineers fear that the quay will collapse.", "thought"),
]

SOURCES = [
    ("Calls to Ana Ruiz were not returned.", "Ana Ruiz"),
    ("A message left with a lawyer for Ana Ruiz was not returned.", "a lawyer for Ana Ruiz"),
    ("The quay is run by Ana Ruiz, who could not be reached for comment.", "Ana Ruiz"),
    ("A lawyer for Ana Ruiz declined to comment.", "A lawyer for Ana Ruiz"),
    ("On Monday, Ana Ruiz could not be reached for comment.", "Ana Ruiz"),
    ("The quay was shut, and Ana Ruiz was unavailable for comment.", "Ana Ruiz"),
    ("The Courier could not reach Ana Ruiz for comment.", "Ana Ruiz"),
    ("Ana Ruiz did not respond to a request for comment.", "Ana Ruiz"),
    ("Ana Ruiz and her lawyer did not respond to emails.", "Ana Ruiz and her lawyer"),
    ("Neither Ana Ruiz nor Tom Vey responded to emails.", "Ana Ruiz nor Tom Vey"),
]


@pytest.fixture(scope="module")
def statements(module_sayso):
    texts = sorted({text for text, _ in FORMS + MODES + SOURCES})
    lines = "\n".join(json.dumps({"text": text}) for text in texts)
    records = module_sayso.records("extract", "--input-format", "jsonl", stdin=lines)
    return {record["text"]: record["statements"] for record in records}


@pytest.mark.parametrize(("text", "form"), FORMS)
def test_form(statements, text, form):
    assert {statement["form"] for statement in statements[text]} == {form}


@pytest.mark.parametrize(("text", "mode"), MODES)
def test_mode(statements, text, mode):
    assert statements[text][0]["mode"] == mode


@pytest.mark.parametrize(("text", "source"), SOURCES)
def test_a_refusal_is_one_statement_of_the_party_asked(statements, text, source):
    [statement] = statements[text]
    assert [text[start:end] for start, end in statement["source"]] == [source]


RELAYED = [
    ("Police said Dale Furness denied taking the money.", "Dale Furness", "denies"),
    ("Police said he denied taking the money.", "he", "denies"),
    ("Detective Anna Voss said he denied taking the money.", "he", "denies"),
    ("Police said Dale Furness called the claim false.", "Dale Furness", "denies"),
    ("Police said the driver could not be reached for comment.", "the driver", "unreachable"),
    ("Ana Ruiz said Dale Furness “totally denied any knowledge” of it.", "Dale Furness", "denies"),
    ("Dale Furness denied taking the money, police said.", "Dale Furness", "denies"),
    ("His lawyer said Dale Furness disputed the figures.", "Dale Furness", "denies"),
    ("“Dale Furness denied taking the money,” said Ana Ruiz.", "Dale Furness", "denies"),
    ("Prosecutors said Dale Furness admitted taking the money.", "Dale Furness", "confirms"),
    ("The report said Harrow Freight had refused to comment.", "Harrow Freight", "declines"),
    (
        "Police said the driver, Owen Pask, declined to answer questions.",
        "the driver, Owen Pask",
        "declines",
    ),
]


@pytest.mark.parametrize(("text", "party", "stance"), RELAYED)
def test_a_relayed_stance_is_the_inner_party_s(sayso, text, party, stance):
    [record] = sayso.records("extract", "--input-format", "text", stdin=text)
    outer, inner = sorted(record["statements"], key=lambda s: s["stance"] != "asserts")
    assert (outer["stance"], inner["stance"]) == ("asserts", stance)
    assert [text[start:end] for start, end in inner["source"]] == [party]
    [(start, end)] = outer["content"]
    assert start <= inner["source"][0][0] and inner["content"][-1][1] <= end


def test_a_refusal_is_cut_out_of_the_statement_before_it(sayso):
    text = "Ana Ruiz said the quay would reopen but declined to say when."
    [record] = sayso.records("extract", "--input-format", "text", stdin=text)
    said, refusal = record["statements"]
    assert (said["stance"], refusal["stance"]) == ("asserts", "declines")
    assert [text[start:end] for start, end in said["content"]] == ["the quay would reopen"]

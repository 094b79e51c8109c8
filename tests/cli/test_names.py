"""Where a name ends. The example cases ask only that a name holds some words."""

import json

import pytest

NAMES = {
    "“The plan is dead,” Sen. Tom Cottle, R-Ark., said.": "Tom Cottle",
    "Rep. Doug Collings, R-Ga., said the plan was dead.": "Doug Collings",
    "Sen. Karen Harries, D-Calif has said that the plan is dead.": "Karen Harries",
    "Judge Milan D. Smyth, Jr. wrote that the plan was dead.": "Milan D. Smyth, Jr.",
    "Minister of Health Zweli Mkhonza said the plan was dead.": "Zweli Mkhonza",
    "US Ambassador to Westmere David Frobisher said the plan was dead.": "David Frobisher",
    "Nearly a dozen senators said the plan was dead.": "Nearly a dozen senators",
}


@pytest.mark.parametrize(("text", "name"), NAMES.items())
def test_a_source_goes_by_its_name_alone(module_sayso, text, name):
    line = json.dumps({"text": text})
    (record,) = module_sayso.records("extract", "--input-format", "jsonl", stdin=line)
    assert [source["name"] for source in record["sources"]] == [name]


def test_confidence_falls_with_each_step_away_from_a_name(module_sayso):
    text = (
        "Ana Ruiz said the ferry was safe. She said the hull was new. "
        "Police said Tom Vale told them the engine had failed."
    )
    line = json.dumps({"text": text})
    (record,) = module_sayso.records("extract", "--input-format", "jsonl", stdin=line)
    named, pronoun, outer, nested = (s["confidence"] for s in record["statements"])
    assert named > pronoun > 0.8
    assert outer > nested > 0.8

"""The teacher's lemmas are corrected by English spelling."""

from collections import Counter

import pytest

from train.parser.lemmas import corrected

SIGHTINGS = Counter({"tap": 9, "tape": 1, "tax": 9, "sing": 9, "die": 9, "dye": 1, "text": 1})


@pytest.mark.parametrize(
    ("word", "taught", "right"),
    [
        ("taped", "tap", "tape"),
        ("tapped", "tap", "tap"),
        ("taxes", "taxis", "tax"),
        ("texting", "texte", "text"),
        ("singing", "sing", "sing"),
        ("dying", "die", "die"),
        ("buses", "bus", "bus"),
        ("sat", "sit", "sit"),
    ],
)
def test_a_lemma_gives_its_word_by_the_rules_of_spelling(word, taught, right):
    assert corrected(word, taught, SIGHTINGS) == right

"""The relations, in the order of src/nn/labels.h, and the edits that make lemmas of words."""

import os

RELATIONS = (
    *("dep", "root", "acl", "acomp", "advcl", "advmod", "agent", "amod", "appos", "attr", "aux"),
    *("auxpass", "case", "cc", "ccomp", "compound", "conj", "csubj", "csubjpass", "dative", "det"),
    *("dobj", "expl", "intj", "mark", "meta", "neg", "nmod", "npadvmod", "nsubj", "nsubjpass"),
    *("nummod", "oprd", "parataxis", "pcomp", "pobj", "poss", "preconj", "predet", "prep", "prt"),
    *("punct", "quantmod", "relcl", "xcomp"),
)
ROOT = RELATIONS.index("root")
LONGEST_ENDING = 7


def edit_of(word: str, lemma: str) -> bytes:
    """How many characters to cut from the word's end, as one byte, and then the ending to add."""
    word, lemma = word.lower(), lemma.lower()
    shared = len(os.path.commonprefix([word, lemma]))
    ending = lemma[shared:]
    if len(ending) >= LONGEST_ENDING or len(word) - shared > 15 or not ending.isascii():
        return b""
    return bytes([len(word) - shared]) + ending.encode()

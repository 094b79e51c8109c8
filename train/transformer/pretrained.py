"""The pretrained weights, and those of their word pieces that news has a use for."""

import ctypes
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from torch import Tensor

from train import bridge
from train.articles import read_lines
from train.bridge import Array

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
UNSPELLED = ["[CLS]", "[SEP]", "[UNK]", "smith"]  # in the order of src/nn/word_pieces.h
LEAST_USES = 3


@dataclass
class Pretrained:
    weights: dict[str, Tensor]
    hashes: Array  # of the spelled pieces, ascending
    rows: list[int]  # each piece's row in `weights`


def _hash(piece: str) -> int:
    data = piece.encode()
    return int(bridge.library().bridge_piece_hash(data, ctypes.c_size_t(len(data)))) % 2**32


def load(data: Path) -> Pretrained:
    """Names are never shown, so a piece is kept only if words in small letters use it."""
    from transformers import AutoModel, AutoTokenizer  # slow, and the tests do without it

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    texts = [
        article["text"]
        for name in ("news-allsides", "news-wikinews", "names-worldwide-train")
        for article in read_lines(data / f"{name}.jsonl.gz")
    ]
    invented = [path.read_text() for path in Path(__file__).parent.glob("*/invented*.txt")]
    words = Counter(re.findall(r"\b[a-z]+\b|\b\d\d?\b", "\n".join(texts + invented * LEAST_USES)))
    uses: Counter[str] = Counter()
    for word, count in words.items():
        uses.update(dict.fromkeys(tokenizer.tokenize(word), count))
    by_hash = {
        _hash(piece): row
        for piece, row in sorted(tokenizer.get_vocab().items(), reverse=True)
        if uses[piece] >= LEAST_USES or re.fullmatch(r"(##)?[a-z0-9]|[!-~£€—]|mrs?|ms|dr", piece)
    }
    hashes = sorted(by_hash)
    rows = tokenizer.convert_tokens_to_ids(UNSPELLED) + [by_hash[own] for own in hashes]
    return Pretrained(AutoModel.from_pretrained(MODEL).state_dict(), np.array(hashes, "u4"), rows)

"""The teacher's vectors, for each of the C library's tokens and for each sentence."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.ao import quantization

from train.command import log
from train.fitting import save

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES_A_FILE, SENTENCES_A_BATCH = 4000, 32


@functools.cache
def _teacher() -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer  # slow, and a resumed run may not need it

    in_8_bits = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
    model = AutoModel.from_pretrained(TEACHER).eval()
    return AutoTokenizer.from_pretrained(TEACHER), quantization.quantize_dynamic(model, in_8_bits)


@torch.inference_mode()
def _vectors(sentences: list[list[str]]) -> list[Tensor]:
    """For each sentence, a row for each word, the mean of its pieces, and one for the whole."""
    tokenizer, model = _teacher()
    pieces = tokenizer(sentences, is_split_into_words=True)
    order = np.argsort([len(ids) for ids in pieces.input_ids], kind="stable")
    found = [Tensor()] * len(sentences)
    for first in range(0, len(order), SENTENCES_A_BATCH):
        chosen = order[first : first + SENTENCES_A_BATCH].tolist()
        ids = torch.nn.utils.rnn.pad_sequence(
            [torch.tensor(pieces.input_ids[i]) for i in chosen], batch_first=True
        )
        states = model(ids, attention_mask=ids > 0).last_hidden_state
        for i, own in zip(chosen, states, strict=True):
            words = torch.tensor([-1 if word is None else word for word in pieces.word_ids(i)])
            shares = (words == torch.arange(len(sentences[i]))[:, None]).float()
            shares = torch.cat([shares, torch.ones_like(shares[:1])])
            found[i] = (shares / shares.sum(1, True).clip(min=1) @ own[: len(words)]).half()
    return found


def vectors(sentences: list[list[str]], stem: Path) -> list[Tensor]:
    """As `_vectors`, kept in files that start with `stem`."""
    found: list[Tensor] = []
    for first in range(0, len(sentences), SENTENCES_A_FILE):
        own = sentences[first : first + SENTENCES_A_FILE]
        path = stem.with_name(f"{stem.name}-{first}-{len(own)}.pt")
        if not path.exists():
            save(torch.cat(_vectors(own)), path)
            log.info("%s: %d of %d", stem.name, first + len(own), len(sentences))
        found += torch.load(path).split([len(words) + 1 for words in own])
    return found

"""The transformer's lessons, and that C runs it as it was trained."""

import ctypes

import numpy as np
import pytest

from train.heads.examples import Describer
from train.heads.labels import invented_labels
from train.measuring import INVENTED
from train.transformer import lessons

CLASSES = ["none", "criticised", "stated"]


def classes_in(line):
    labels = list(invented_labels("a line", line, CLASSES)) if "|" in line else []
    text = labels[0].article if labels else line
    found = lessons.LessonMaker(np.zeros(0, "u4")).sentences((INVENTED, text), text, labels)
    return [CLASSES[value] for lesson in found for _, _, value in lesson.mentions]


def test_an_unmarked_mention_is_innocent():
    assert classes_in("Ana Ruiz said [Tom Finch|stated] lied.") == ["none", "stated"]
    assert classes_in("Ana Ruiz thanked Tom Finch.") == ["none", "none"]


def test_a_pronoun_for_the_accused_is_not_taught_as_innocent():
    assert classes_in("Ana Ruiz said [Tom Finch|stated] hid his debts.") == ["none", "stated"]


def test_the_committed_labels_are_well_formed():
    assert len(lessons.blame_labels()) > 10000
    assert {response.value for _, response in lessons.reply_labels()} == {0, 1, 2, 3}


def test_c_gives_the_scores_that_pytorch_does():
    torch = pytest.importorskip("torch", reason="`make test-train` installs PyTorch and runs this")
    from train.transformer.export import transformer_bytes
    from train.transformer.network import LAYERS, SCORES, WIDTH, Transformer

    torch.manual_seed(0)
    network = Transformer(torch.randn(10, WIDTH)).eval()
    torch.nn.init.normal_(network.marks.weight)
    pieces = torch.randint(10, (1, 19, 1 + lessons.MARKS))
    wanted = network(pieces, torch.ones(1, 19, dtype=torch.bool))[0][0].detach().numpy()

    weights = transformer_bytes(network, np.arange(6, dtype="u4"), [0.0] * LAYERS)
    memory = np.zeros(len(weights) + 64, "u1")
    aligned = memory[-memory.ctypes.data % 64 :][: len(weights)]
    aligned[:] = np.frombuffer(weights, "u1")
    passage, scores = np.zeros((), lessons.PASSAGE), np.zeros((19, SCORES), "f4")
    passage["pieces"][:19], passage["count"] = pieces[0], 19
    describer, size = Describer(), ctypes.c_size_t(len(weights))
    describer.library.bridge_transform(
        describer.model, aligned.ctypes, size, passage.ctypes, scores.ctypes
    )
    assert np.abs(scores - wanted).mean() < 0.05 * np.abs(wanted).mean()

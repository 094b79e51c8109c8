"""A tiny teacher and student, from a user's own labelled articles to a file that sayso loads."""

import json
import random
import subprocess
from pathlib import Path

import pytest

torch = pytest.importorskip("torch", reason="`make test-train` installs PyTorch and runs this")

import tokenizers  # noqa: E402
import transformers  # noqa: E402

from train import bridge, fitting  # noqa: E402
from train.__main__ import parse_options  # noqa: E402
from train.corpus import Corpus  # noqa: E402
from train.distil import student_labels  # noqa: E402
from train.export import export  # noqa: E402
from train.pipeline import Pipeline  # noqa: E402
from train.restore import restore  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
SAYSO = ROOT / "build" / "sayso"


def article(draw):
    text, statements = "", []
    for _ in range(12):
        name = draw.choice(["Ana Ruiz", "Olu Bankole", "The port"])
        claim = (
            f"the {draw.choice(['ferry', 'bridge', 'road'])} was {draw.choice(['late', 'shut'])}"
        )
        cue, content = len(text) + len(name) + 1, len(text) + len(name) + 6
        spans = {
            "source": [len(text), cue - 1],
            "cue": [cue, cue + 4],
            "content": [content, content + len(claim)],
        }
        statements.append({role: [span] for role, span in spans.items()})
        text += f"{name} said {claim}. It rained.\n\n"
    return {"text": text, "statements": statements}


def tiny_transformer(folder, text):
    pieces = tokenizers.ByteLevelBPETokenizer()
    pieces.train_from_iterator([text], special_tokens=["<s>", "<pad>", "</s>"])
    transformers.PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer).save_pretrained(folder)
    config = transformers.RobertaConfig(
        vocab_size=400,
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=514,
    )
    transformers.RobertaModel(config).save_pretrained(folder)


def test_a_users_articles_become_a_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draw = random.Random(1)
    for name, count in (("train", 20), ("dev", 4), ("more", 2)):
        Path(name).write_text("".join(json.dumps(article(draw)) + "\n" for _ in range(count)))
    tiny_transformer("tiny", article(draw)["text"])
    options = (
        "--work work --output mine.model --labelled train --dev dev --unlabelled more --pretrained "
        "tiny --teachers 1 --teacher-epochs 2 --shape 32 16 1 --steps 120 --gold-steps 2 "
        "--windows 4"
    )
    Pipeline(parse_options(options.split())).run()
    command = [SAYSO, "extract", "--model", "mine.model", "--format", "jsonl"]
    result = json.loads(
        subprocess.check_output(command, input=b"Ana Ruiz said the road was late. It rained.")
    )
    assert [(s["source"], s["content"]) for s in result["statements"]] == [([[0, 8]], [[14, 31]])]


def test_the_encoder_is_recovered_from_its_file(tmp_path):
    shipped = ROOT / "models/default.model"
    first = restore(shipped)
    export(
        first.student, first.vocabulary, first.calibration, first.least_confidence, tmp_path / "m"
    )
    second = restore(tmp_path / "m")
    for name, weights in first.student.state_dict().items():
        step = weights.abs().max() / 127
        assert torch.allclose(weights, second.student.state_dict()[name], atol=step), name
    story = {"id": "ferry", "text": (ROOT / "examples/ferry.txt").read_text()}
    corpus = Corpus.of([story])
    in_floats = corpus.statements(student_labels(first.student, corpus, first.vocabulary))[0]
    in_bytes = next(bridge.statements(shipped, [story["text"]]))
    cues = [{tuple(s["cue"][0]) for s in own} for own in (in_floats["statements"], in_bytes)]
    assert len(cues[0] & cues[1]) > 0.9 * len(cues[0] | cues[1])


def test_a_resumed_run_equals_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", -1)

    def run(path, stop_at=None):
        torch.manual_seed(0)
        model = torch.nn.Linear(3, 1)

        def loss_at(step):
            if step == stop_at:
                raise KeyboardInterrupt
            return model(torch.randn(4, 3)).square().mean()

        fitting.fit(model, [torch.optim.AdamW(model.parameters(), 0.1)], loss_at, 20, 1, path)
        return model.weight

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "broken.pt", stop_at=9)
    assert torch.equal(run(tmp_path / "broken.pt"), run(tmp_path / "whole.pt"))

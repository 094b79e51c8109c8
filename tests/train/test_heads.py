"""The trainer of the classifier heads, and that C reads a head as it was trained."""

import gzip
import json
import struct
from pathlib import Path

import numpy as np
import pytest

from train import measuring
from train.heads import examples, labels, network
from train.heads.export import head_bytes
from train.heads.templates import expand, word_list

MODELS = Path(__file__).resolve().parents[2] / "models"


@pytest.fixture(scope="module")
def describer():
    return examples.Describer()


@pytest.fixture(scope="module")
def trained():
    """Four classes: one bit lies in a slot, and the other in a feature."""
    random = np.random.default_rng(0)
    values = random.integers(4, size=600)
    made = np.zeros(len(values), examples.EXAMPLE)
    vectors = random.normal(size=(len(values), examples.SLOT_WIDTH))
    vectors[:, :32] += np.where(values % 2, 1, -1)[:, None]
    made["slots"][:, 2] = vectors / np.sqrt((vectors**2).mean(1, keepdims=True))
    made["features"][:, :2] = np.stack([7 + values // 2, random.integers(9, 2**32, len(values))], 1)
    made["count"] = 2
    inputs = network.Inputs.of(made)
    members, scores = network.cross_validate(inputs, values, np.arange(len(values)) % 2, 4, 1)
    return made, inputs, values, network.average(members, 1.0), scores


def classify(describer, kernel, head, made):
    """Each example's probabilities by the C code, or None where the processor lacks the kernel."""
    library = describer.library
    if library.sayso_model_use_kernel(describer.model, kernel.encode(), None):
        return None
    memory = np.zeros(len(head) + 64, "u1")
    aligned = memory[-memory.ctypes.data % 64 :][: len(head)]
    aligned[:] = np.frombuffer(head, "u1")
    chances = np.zeros((len(made), examples.MOST_CLASSES), "f4")
    for i in range(len(made)):
        library.bridge_classify(
            describer.model, aligned.ctypes, len(head), made[i:].ctypes, chances[i].ctypes
        )
    return chances


def test_it_learns_from_slots_and_features_alike(trained):
    _, inputs, values, _, scores = trained
    assert inputs.known.tolist() == [7, 8]
    assert np.mean(scores.argmax(1) == values) > 0.9


def test_training_is_seeded(trained):
    _, inputs, values, _, _ = trained
    first, again, other = (network.fit(inputs, values, np.arange(99), 4, s) for s in (1, 1, 2))
    assert head_bytes(first, inputs.known, 0) == head_bytes(again, inputs.known, 0)
    assert head_bytes(first, inputs.known, 0) != head_bytes(other, inputs.known, 0)


def test_every_kernel_gives_the_trainers_probabilities_in_the_same_bytes(describer, trained):
    made, inputs, values, net, _ = trained
    head = head_bytes(net, inputs.known, 0)
    scalar = classify(describer, "scalar", head, made)
    expected = network.softmax(net.scores(inputs, np.arange(len(values))))
    assert np.abs(scalar[:, :4] - expected).max() < 0.02
    for kernel in ("avx2", "vnni", "neon"):
        chances = classify(describer, kernel, head, made)
        assert chances is None or chances.tobytes() == scalar.tobytes()


def test_the_temperature_tames_scores_that_are_too_sure():
    values = np.arange(100) % 10 // 9  # nine in ten are of class 0
    scores = np.tile([2 * np.log(9), 0], (100, 1))
    assert network.best_temperature(scores, values) == 2


@pytest.mark.parametrize("name", labels.head_names())
def test_a_shipped_head_fits_the_encoder_and_its_labels(describer, name):
    encoder, *_, class_count = struct.unpack_from("<Q4I", (MODELS / f"{name}.head").read_bytes())
    assert encoder == describer.encoder, "the encoder has changed: run make heads"
    values = {label.value for label in labels.read_labels(labels.FOLDER / name)}
    assert values == set(range(class_count))


def test_labels_are_found_by_code_points(describer):
    text = "Zoë Ñúñez sang. A police spokesman said the road was shut."
    spans = [(18, 34), (10, 14)]
    wanted = [("sector", labels.Label(measuring.INVENTED, text, *span, 0)) for span in spans]
    source, nothing = describer.describe(text, wanted)
    assert source["count"] > 0
    assert source["slots"].any()
    assert nothing is None


def test_labels_of_both_kinds_are_read(tmp_path):
    (tmp_path / "classes.txt").write_text("# note\nyes: it is\n  so\nno: it is not\n")
    (tmp_path / "labels.tsv").write_text("news\ta1\t3-7:no\t9-12:yes\n")
    (tmp_path / "invented.txt").write_text("Zoë [said|yes] so.\\nHe [left|no].\n", encoding="utf-8")
    text = "Zoë said so.\nHe left."
    assert labels.read_labels(tmp_path) == [
        labels.Label("news", "a1", 3, 7, 1),
        labels.Label("news", "a1", 9, 12, 0),
        labels.Label(measuring.INVENTED, text, 4, 8, 0),
        labels.Label(measuring.INVENTED, text, 16, 20, 1),
    ]


@pytest.mark.parametrize("line", ["news\ta1\t3-7:maybe", "news\ta1\t3:yes", "news\ta1"])
def test_a_faulty_label_is_named_by_file_and_line(tmp_path, line):
    (tmp_path / "classes.txt").write_text("yes: it is\n")
    (tmp_path / "labels.tsv").write_text(f"# note\n{line}\n")
    with pytest.raises(SystemExit, match=r"labels\.tsv:2: "):
        labels.read_labels(tmp_path)


def test_a_template_comes_round_to_every_phrase(tmp_path):
    path = tmp_path / "templates.txt"
    path.write_text("verb = said; {adverb} said;\n  wrote\nadverb = later\n3: she [{verb}|yes].\n")
    assert sorted(expand(path)) == ["She [later said|yes].", "She [said|yes].", "She [wrote|yes]."]


def test_measuring_articles_and_their_copies_are_left_out(tmp_path):
    def write(name, *records):
        with (gzip.open if name.endswith(".gz") else open)(tmp_path / name, "wt") as file:
            file.writelines(json.dumps(record) + "\n" for record in records)

    story = "The harbour board met on Monday and put off the vote on the new pier again."
    texts = {"credited": "One.", "claimed": "Two.", "copy": story + " More.", "free": "Three."}
    write("news-allsides.jsonl.gz", *({"id": id, "text": text} for id, text in texts.items()))
    for name in measuring.MEASURING_CORPORA:
        write(f"{name}.jsonl.gz", {"id": "measured", "text": story})
    write("arcs.jsonl.gz")
    write("sectors.jsonl")
    write("credits.jsonl", {"corpus": "news-allsides", "id": "credited"})
    write("claims.jsonl", {"carried_by": ["claimed"], "unsure": []})
    keys = [("news-allsides", id) for id in texts] + [("gum", "measured")]
    assert measuring.training_texts(tmp_path, keys) == {("news-allsides", "free"): "Three."}
    with pytest.raises(SystemExit, match='gum.jsonl.gz: no article has the id "lost"'):
        measuring.training_texts(tmp_path, [("gum", "lost")])


def test_a_template_draws_the_entries_that_have_one_section_of_a_word_list():
    entries = word_list("sectors/callings.expert")
    assert "hydrologist" in entries
    assert "senator" not in entries
    assert "analyst" not in entries  # it is under business too

"""Makes a faster parser of a trained one: fewer units, which then learn to give its scores."""

import torch
from torch import Tensor
from torch.nn import functional

from train.parser.network import LAYERS, POS_WEIGHT, Parser, Sentences

SIDES = ("l0", "l0_reverse")
GATES = 4


def narrowed(wide: Parser, hidden: int) -> Parser:
    """With the units that add most to the state. Its word vectors stay as they are."""
    weights = dict(wide.state_dict())
    for layer in range(LAYERS):
        output = weights[f"outputs.{layer}.weight"].chunk(len(SIDES), 1)
        kept = [half.norm(dim=0).topk(hidden).indices for half in output]
        halves = [half[:, units] for half, units in zip(output, kept, strict=True)]
        weights[f"outputs.{layer}.weight"] = torch.cat(halves, 1)
        for side, units in zip(SIDES, kept, strict=True):
            rows = torch.cat([units + gate * output[0].shape[1] for gate in range(GATES)])
            for kind in ("weight_ih", "weight_hh", "bias_ih", "bias_hh"):
                name = f"lstms.{layer}.{kind}_{side}"
                weights[name] = weights[name][rows]
                if kind == "weight_hh":
                    weights[name] = weights[name][:, units]
    narrow = Parser(wide.words.weight.detach(), hidden, dropout=False)
    narrow.load_state_dict(weights)
    narrow.words.requires_grad_(False)
    return narrow


def imitation_loss(narrow: Parser, wide: Parser, batch: Sentences) -> Tensor:
    """How far the narrow parser's chances are from the wide one's. It needs no labels."""
    unlabelled = {name: batch[name] for name in ("word", "state", "fast")}
    with torch.no_grad():
        taught = wide.eval()(unlabelled)
    scores = narrow(unlabelled | {"head": taught["head"].argmax(-1)})
    losses = {
        name: functional.cross_entropy(own.flatten(0, 1), taught[name].flatten(0, 1).softmax(-1))
        for name, own in scores.items()
    }
    return losses["head"] + losses["relation"] + POS_WEIGHT * losses["part"]

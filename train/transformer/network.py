"""The network that src/nn/transformer.c runs. It trains with its weights rounded as they ship."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from train.transformer.lessons import MOST_PIECES

WIDTH, HEADS, LAYERS, MARK_ROWS, SCORES = 384, 12, 5, 64, 32
PIECE_LEVELS = torch.tensor([-10.0, -3.0, 3.0, 10.0])
STEP = 0.7  # between a row's levels, in standard deviations: about three bits a weight, compressed
DROPOUT, EPSILON = 0.1, 1e-12


def round_pieces(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Each number as an index of PIECE_LEVELS, and a scale that keeps each row's length."""
    edges = torch.tensor([-0.98, 0, 0.98])
    indices = torch.bucketize(rows / rows.square().mean(1, keepdim=True).sqrt(), edges)
    return indices, rows.norm(dim=1) / PIECE_LEVELS[indices].norm(dim=1)


class RoundedLinear(nn.Linear):
    def levels(self) -> tuple[Tensor, Tensor]:
        weights = self.weight.detach()
        scales = weights.norm(dim=1, keepdim=True) * (STEP / self.in_features**0.5)
        return (weights / scales).round_(), scales

    def forward(self, rows: Tensor) -> Tensor:
        levels, scales = self.levels()
        rounding = levels.mul_(scales).sub_(self.weight.detach())
        return functional.linear(rows, self.weight + rounding, self.bias)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention, self.attended = RoundedLinear(WIDTH, 3 * WIDTH), RoundedLinear(WIDTH, WIDTH)
        self.widen, self.narrow = RoundedLinear(WIDTH, 4 * WIDTH), RoundedLinear(4 * WIDTH, WIDTH)
        self.after_attention = nn.LayerNorm(WIDTH, EPSILON)
        self.after_narrowing = nn.LayerNorm(WIDTH, EPSILON)
        self.interest = nn.Linear(WIDTH, 1)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        parts = self.attention(states).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        heads = functional.scaled_dot_product_attention(
            parts[0], parts[1], parts[2], present[:, None, None]
        )
        change = self.attended(heads.transpose(1, 2).flatten(2))
        states = self.after_attention(states + functional.dropout(change, DROPOUT, self.training))
        change = self.narrow(functional.silu(self.widen(states) * 1.702)) / 1.702
        return self.after_narrowing(states + functional.dropout(change, DROPOUT, self.training))


class Transformer(nn.Module):
    """The pieces' embeddings are not trained, so words that no lesson has keep their place."""

    def __init__(self, piece_rows: Tensor) -> None:
        super().__init__()
        self.piece_indices, self.piece_scales = round_pieces(piece_rows)
        self.pieces = PIECE_LEVELS[self.piece_indices] * self.piece_scales[:, None]
        self.positions = nn.Embedding(MOST_PIECES, WIDTH)
        self.marks = nn.Embedding(MARK_ROWS, WIDTH)
        self.after_embedding = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.scores = nn.Linear(WIDTH, SCORES)
        nn.init.zeros_(self.marks.weight)

    def start_from(self, bert: dict[str, Tensor]) -> None:
        own = self.state_dict()
        own["positions.weight"] = (
            bert["embeddings.position_embeddings.weight"][:MOST_PIECES]
            + bert["embeddings.token_type_embeddings.weight"][0]
        )
        parts = {
            "attention": [f"attention.self.{name}" for name in ("query", "key", "value")],
            "attended": ["attention.output.dense"],
            "after_attention": ["attention.output.LayerNorm"],
            "widen": ["intermediate.dense"],
            "narrow": ["output.dense"],
            "after_narrowing": ["output.LayerNorm"],
        }
        for kind in ("weight", "bias"):
            own[f"after_embedding.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
            for i in range(LAYERS):
                for part, names in parts.items():
                    own[f"layers.{i}.{part}.{kind}"] = torch.cat(
                        [bert[f"encoder.layer.{i}.{name}.{kind}"] for name in names]
                    )
        self.load_state_dict(own)

    def forward(self, pieces: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """Each piece's scores, and each layer's interest in each passage."""
        states = self.pieces[pieces[..., 0]] + self.marks(pieces[..., 1:]).sum(2)
        states = self.after_embedding(states + self.positions.weight[: pieces.shape[1]])
        interests = []
        for layer in self.layers:
            states = layer(states, present)
            interests.append(layer.get_submodule("interest")(states))
        most = torch.cat(interests, 2).masked_fill(~present[..., None], -torch.inf).amax(1)
        return self.scores(states), most

    def optimizer(self, rate: float) -> torch.optim.Optimizer:
        """What is new learns faster than what was pretrained."""
        named = dict(self.named_parameters())
        new = [name for name in named if any(p in name for p in ("marks", "scores", "interest"))]
        groups = [
            {"params": [named.pop(name) for name in new], "lr": 5 * rate},
            {"params": list(named.values())},
        ]
        return torch.optim.AdamW(groups, rate, weight_decay=0.05, fused=True)

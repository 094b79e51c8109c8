"""The networks that src/archive/trace/scorers.c runs, and how they are fitted."""

import re
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

HEADER = (Path(__file__).parents[2] / "src" / "archive" / "trace" / "clues.h").read_text()
MEMBERS, KEY_UNITS, UNITS = 4, 8, 8
STEPS, BATCH, RATE, PENALTY = 1500, 256, 0.03, 2e-4
STEPS_A_ROUND = 250  # after which each article's likeliest sentence is chosen again


class Clues:
    """One of the header's lists."""

    def __init__(self, prefix: str) -> None:
        found = re.findall(rf"^    ({prefix}_\w+), +/\*( [+-] )?", HEADER, re.M)
        self.signs = torch.tensor([{" + ": 1.0, " - ": -1.0, "": 0.0}[sign] for _, sign in found])
        starts = re.findall(r"_OF_CONTEXT = (\w+)", HEADER)
        self.own = next(i for i, (name, _) in enumerate(found) if name in starts)

    def __len__(self) -> int:
        return len(self.signs)

    def read(self, context: bool) -> Tensor:
        return torch.arange(len(self)) < (len(self) if context else self.own)


OF_KEYWORD, OF_WHOLE = Clues("SY_KEYWORD"), Clues("SY_CLUE")


@dataclass
class Article:
    """With the clues of its likeliest sentences."""

    carries: bool
    weight: float
    sentences: list[tuple[Tensor, Tensor]]  # a row for each keyword, and the clues of the whole


def _affine(weights: Tensor, inputs: Tensor) -> Tensor:
    """From inputs of shape (members, rows, width). Each row of weights ends in its bias."""
    return inputs @ weights[..., :-1].mT + weights[..., None, :, -1]


class Scorer(nn.Module):
    """Weights are held to signs that make each clue count only as the header allows. A keyword's
    units are shortfalls, and every second unit of the next layer counts against."""

    def __init__(self, context: bool) -> None:
        super().__init__()
        pooled = torch.cat([-torch.ones(2 * KEY_UNITS), OF_WHOLE.signs])
        read = torch.cat([torch.ones(2 * KEY_UNITS), OF_WHOLE.read(context)])
        units = torch.tensor([1.0, -1.0]).repeat(UNITS // 2)
        signs = [
            -OF_KEYWORD.signs.expand(KEY_UNITS, -1),
            units[:, None] * pooled,
            torch.cat([units, pooled])[None],
        ]
        masks = [OF_KEYWORD.read(context).float(), read, torch.cat([torch.ones(UNITS), read])]
        self.signs = [functional.pad(own, (0, 1)) for own in signs]
        self.masks = [functional.pad(own, (0, 1), value=1) for own in masks]
        starts = [0.2 * torch.randn(MEMBERS, *own.shape) for own in self.signs]
        starts[0][..., -1] = 0.7  # so that no unit starts dead
        self.layers = nn.ParameterList(
            torch.where(start * own < 0, -start, start)
            for start, own in zip(starts, self.signs, strict=True)
        )
        self.constrain()

    @torch.no_grad()
    def constrain(self) -> None:
        for weights, signs, mask in zip(self.layers, self.signs, self.masks, strict=True):
            weights.mul_(mask * (weights * signs >= 0))

    def forward(self, keywords: Tensor, whole: Tensor) -> Tensor:
        """Each member's log odds for each sentence. Rows of zeros pad the keywords."""
        keyword_layer, hidden_layer, output_layer = self.layers
        units = _affine(keyword_layer, keywords.flatten(0, 1)).relu()
        units, shares = units.unflatten(1, keywords.shape[:2]), keywords[..., :1]
        pooled = [(units * shares).sum(2), (units * (shares > 0)).amax(2)]
        inputs = torch.cat([*pooled, whole.expand(MEMBERS, -1, -1)], 2)
        hidden = _affine(hidden_layer, inputs).relu()
        return _affine(output_layer, torch.cat([hidden, inputs], 2))[..., 0]

    def to_bytes(self) -> bytes:
        rows = torch.cat([weights.detach().flatten(1) for weights in self.layers], 1)
        return bytes(rows.numpy().astype("<f4").tobytes())


def fit(articles: list[Article], context: bool) -> Scorer:
    """Only articles are labelled, so each stands for its likeliest sentence. Those that are
    plainly not the claim are drawn less often, and weigh the more."""
    torch.manual_seed(1)
    sentences = [sentence for article in articles for sentence in article.sentences]
    keywords = nn.utils.rnn.pad_sequence([own for own, _ in sentences], batch_first=True)
    whole = torch.stack([own for _, own in sentences])
    counts = torch.tensor([len(article.sentences) for article in articles])
    places = torch.minimum(torch.arange(int(counts.max())), counts[:, None] - 1)
    places += (counts.cumsum(0) - counts)[:, None]
    carries = torch.tensor([float(article.carries) for article in articles])
    weights = torch.tensor([article.weight for article in articles])
    chosen, interest = places[:, 0], torch.ones(len(articles))
    scorer = Scorer(context)
    optimizer = torch.optim.Adam(scorer.parameters())
    for step in range(STEPS):
        if step and step % STEPS_A_ROUND == 0:
            with torch.no_grad():
                odds, best = scorer(keywords, whole).mean(0)[places].max(1)
            chosen = places.gather(1, best[:, None])[:, 0]
            interest = (3 * odds.sigmoid() + carries).clamp(0.1, 1)
        drawn = torch.multinomial(weights * interest, BATCH, replacement=True)
        odds = scorer(keywords[chosen[drawn]], whole[chosen[drawn]])
        losses = functional.binary_cross_entropy_with_logits(
            odds, carries[drawn].expand_as(odds), reduction="none"
        )
        loss = (losses / interest[drawn]).mean() * (weights @ interest) / weights.sum()
        size = sum(layer[..., :-1].square().sum() for layer in scorer.layers) / MEMBERS
        optimizer.param_groups[0]["lr"] = RATE * min(1, 2 * (1 - step / STEPS))
        optimizer.zero_grad()
        (loss + PENALTY * size).backward()
        optimizer.step()
        scorer.constrain()
    return scorer

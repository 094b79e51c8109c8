"""The Muon optimiser (Jordan and others, 2024): momentum, with each update made orthogonal.

PyTorch's own works in bfloat16, which most processors only emulate, and slowly."""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.95


def _orthogonal(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near 1."""
    tall = matrices.shape[-2] > matrices.shape[-1]
    x = matrices.mT if tall else matrices
    x = x / (x.square().sum((-2, -1), keepdim=True).sqrt() + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.mT if tall else x


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], rate: float, decay: float) -> None:
        by_shape: dict[tuple[int, ...], list[Tensor]] = {}
        for matrix in matrices:
            by_shape.setdefault(tuple(matrix.shape), []).append(matrix)
        super().__init__([{"params": own} for own in by_shape.values()], {"lr": rate})
        self.decay = decay

    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            speed = self.state[matrices[0]].setdefault("speed", torch.zeros_like(gradients))
            speed.mul_(MOMENTUM).add_(gradients)
            # This size makes a rate mean what it does for AdamW.
            size = 0.2 * max(matrices[0].shape) ** 0.5
            for matrix, update in zip(
                matrices, _orthogonal(gradients + MOMENTUM * speed), strict=True
            ):
                matrix.data.mul_(1 - rate * self.decay).sub_(update, alpha=rate * size)

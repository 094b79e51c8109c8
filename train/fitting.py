"""A training loop that can be stopped and resumed."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from train.command import log
from train.files import whole_file

CHECKPOINT_SECONDS = 300


def save(value: object, path: Path) -> None:
    with whole_file(path) as file:
        torch.save(value, file)


def fit(
    model: nn.Module,
    optimizers: Sequence[torch.optim.Optimizer],
    loss_at: Callable[[int], Tensor],
    steps: int,
    seed: int,
    path: Path,
) -> None:
    """Train up to `steps`, going on from the checkpoint at `path`. The rate warms up, then falls
    to zero. Each step is seeded afresh, so a resumed run equals an unbroken one."""
    groups = [(group, group["lr"]) for optimizer in optimizers for group in optimizer.param_groups]
    done = 0
    if path.exists():
        checkpoint = torch.load(path, map_location="cpu")
        model.load_state_dict(checkpoint["model"])
        done = checkpoint["done"]
        for optimizer, state in zip(optimizers, checkpoint["optimizers"], strict=False):
            optimizer.load_state_dict(state)
        loaded = (group for optimizer in optimizers for group in optimizer.param_groups)
        groups = [(group, rate) for group, (_, rate) in zip(loaded, groups, strict=True)]
    model.train()
    saved_at = time.monotonic()
    for step in range(done, steps):
        torch.manual_seed(seed * 1_000_003 + step)
        for group, rate in groups:
            group["lr"] = rate * min((step + 1) / min(0.1 * steps, 200), 1 - step / steps)
        loss = loss_at(step)
        model.zero_grad()
        torch.autograd.backward(loss)
        dense = [p for p in model.parameters() if p.grad is not None and not p.grad.is_sparse]
        nn.utils.clip_grad_norm_(dense, 1.0)
        for optimizer in optimizers:
            optimizer.step()
        finished = step + 1 == steps
        if finished or step % max(steps // 8, 1) == 0:
            log.info("%s: step %d of %d, loss %.4f", path.stem, step + 1, steps, loss.item())
        if finished or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            states = [] if finished else [optimizer.state_dict() for optimizer in optimizers]
            save({"model": model.state_dict(), "optimizers": states, "done": step + 1}, path)
            saved_at = time.monotonic()

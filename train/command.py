"""What the trainers share as commands: their common options, their log and their errors."""

import argparse
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

log = logging.getLogger("train")

_COMMON: dict[str, dict[str, Any]] = {
    "--data": {"type": Path, "required": True, "help": "the folder of the corpora"},
    "--work": {"type": Path, "required": True, "help": "a folder for labels and checkpoints"},
    "--seed": {"type": int, "default": 1, "help": "of every random choice"},
}


def command_line(module: str, description: str | None, *common: str) -> argparse.ArgumentParser:
    """The parser of `python -m MODULE`, with those of the common options that are named."""
    parser = argparse.ArgumentParser(
        f"python -m {module}",
        description=description,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    for name in common:
        parser.add_argument(name, **_COMMON[name])
    return parser


def run(main: Callable[[], None]) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    log.setLevel(logging.INFO)
    try:
        main()
    except OSError as fault:
        raise SystemExit(str(fault)) from None

"""The `sayso` command of the Python package, which hands over to the bundled program."""

import os
import sys

from ._native import FOLDER


def main() -> None:
    os.execv(FOLDER / "bin" / "sayso", ["sayso", *sys.argv[1:]])


if __name__ == "__main__":
    main()

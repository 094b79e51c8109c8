"""Builds the sdist, and from it a self-contained wheel: build_wheel.py OUTPUT_FOLDER.

A few system libraries are linked in, and auditwheel copies in the others. Their licences come from
the Debian packages that own them, so this runs on Debian or Ubuntu.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMON_LICENCES = Path("/usr/share/common-licenses")
LINKED_IN = re.findall(r"-l:(\w+\.a)", (ROOT / "cmake/python.cmake").read_text())


def run(*command: object) -> str:
    tools = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # for patchelf
    done = subprocess.run(
        [str(part) for part in command],
        env={**os.environ, "PATH": tools},
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\nfailed: {' '.join(map(str, command))}")
    return done.stdout


def only(folder: Path, pattern: str) -> Path:
    [found] = folder.glob(pattern)
    return found


def owner(library: str) -> str:
    """The Debian package of a library, which auditwheel may have named libNAME-HASH.so.VERSION."""
    original = re.sub(r"-[0-9a-f]{8}(?=\.)", "", library)
    return run("dpkg-query", "--search", f"*/{original}").split(":")[0]


def add_licences(tree: Path) -> None:
    folder = only(tree, "*.dist-info") / "licenses" / "bundled"
    folder.mkdir(parents=True)
    lines = [
        "The .so libraries are in sayso.libs, unchanged but for their names and search paths.",
        "The .a libraries are linked into sayso/libsayso-python.so.",
        "",
    ]
    for library in sorted(os.listdir(tree / "sayso.libs")) + LINKED_IN:
        package = owner(library)
        origin = run("dpkg-query", "-Wf", "${source:Package} ${source:Version}\n", package)
        source, version = origin.split()[:2]
        notice = Path("/usr/share/doc", package, "copyright").read_text()
        (folder / f"{source}.txt").write_text(notice)
        for licence in COMMON_LICENCES.iterdir():
            if str(licence) in notice:
                shutil.copy(licence.resolve(), folder)  # "GPL" is a link to the latest
        lines.append(f"{library}: see {source}.txt; source: apt-get source {source}={version}")
    (folder / "README.txt").write_text("\n".join(lines) + "\n")


def main(output: Path) -> None:
    if not shutil.which("dpkg-query"):
        sys.exit("The self-contained wheel is built on Debian or Ubuntu; use `pip install .` here.")
    output.mkdir(parents=True, exist_ok=True)
    python = (sys.executable, "-m")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        print("Building the sdist, and the wheel from it", flush=True)
        run(
            *python,
            "build",
            "--no-isolation",
            "-Ccmake.define.SAYSO_WHEEL=ON",
            "--outdir",
            work / "plain",
            ROOT,
        )
        run(*python, "auditwheel", "repair", "-w", work / "whole", only(work / "plain", "*.whl"))
        run(*python, "wheel", "unpack", "-d", work / "tree", only(work / "whole", "*.whl"))
        tree = only(work / "tree", "sayso-*")
        add_licences(tree)
        run(*python, "wheel", "pack", "-d", work, tree)
        print(shutil.copy(only(work / "plain", "*.tar.gz"), output))
        wheel = Path(shutil.copy(only(work, "*.whl"), output))
        run("advzip", "--recompress", "--shrink-normal", wheel)  # 0.4 MB less than zlib's best
        print(f"{wheel} ({wheel.stat().st_size / 1e6:.2f} MB)")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

#!/usr/bin/env python3
"""Run libFuzzer on each target in turn: run.py BUILD_FOLDER SECONDS [TARGET...]

Corpora grow from one run to the next in BUILD_FOLDER/corpus. An input that fails is saved in
BUILD_FOLDER/found, and makes the exit status 1.
"""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
MAX_BYTES = {"analysis": 1000, "model": 128, "query": 256, "lsp": 2048, "word-copy": 2048}
DEFAULT_MAX_BYTES = 8192
SLOWEST_SECONDS = 20
MOST_MIB = 2048


def seed_any(corpus: Path) -> None:
    """Gives the target that sniffs its input every format's seeds, and some in each wrapping."""
    for seed in sorted(HERE.glob("seeds/*/*")):
        (corpus / f"{seed.parent.name}-{seed.name}").write_bytes(seed.read_bytes())
    story = "“The ferry is safe,” Ana Ruiz said.\n"
    (corpus / "utf-16").write_bytes(story.encode("utf-16"))
    (corpus / "cp1252").write_bytes(story.encode("cp1252"))
    (corpus / "gzip").write_bytes(gzip.compress(story.encode(), mtime=0) * 2)
    (corpus / "bzip2").write_bytes(bz2.compress(story.encode()))
    (corpus / "xz").write_bytes(lzma.compress(story.encode()))
    # One zstd frame that holds a single stored block.
    size = len(story.encode())
    frame = b"\x28\xb5\x2f\xfd\x20" + bytes([size]) + (size << 3 | 1).to_bytes(3, "little")
    (corpus / "zstd").write_bytes(frame + story.encode())
    with zipfile.ZipFile(corpus / "zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("news/story.txt", story)
        bundle.write(corpus / "gzip", "story.txt.gz")
    with zipfile.ZipFile(corpus / "docx", "w") as bundle:
        bundle.writestr("[Content_Types].xml", "<Types/>")
        bundle.write(HERE / "seeds/docx/draft.xml", "word/document.xml")
    with tarfile.open(corpus / "tar", "w", format=tarfile.USTAR_FORMAT) as tape:
        member = tarfile.TarInfo("story.txt")
        member.size = size
        tape.addfile(member, io.BytesIO(story.encode()))


def fuzz(build: Path, target: str, seconds: int) -> bool:
    corpus, found = build / "corpus" / target, build / "found"
    corpus.mkdir(parents=True, exist_ok=True)
    found.mkdir(exist_ok=True)
    if target == "any":
        seed_any(corpus)
    given = [HERE / "seeds" / target, HERE / "findings" / target]
    command = [
        str(build / "fuzzer"),
        f"--target={target}",
        f"-max_total_time={seconds}",
        f"-max_len={MAX_BYTES.get(target, DEFAULT_MAX_BYTES)}",
        f"-timeout={SLOWEST_SECONDS}",
        f"-rss_limit_mb={MOST_MIB}",
        f"-artifact_prefix={found}/{target}-",
        f"-dict={HERE / 'words.dict'}",
        *(str(folder) for folder in [corpus, *given] if folder.is_dir()),
    ]
    log = build / f"{target}.log"
    with log.open("w") as output:
        passed = subprocess.run(command, stderr=output, check=False).returncode == 0
    progress = re.findall(r"#(\d+)\s+\w+ +cov: (\d+)", log.read_text(errors="replace"))
    inputs, edges = map(int, progress[-1] if progress else (0, 0))
    outcome = "nothing" if passed else f"a failure: see {log}"
    print(f"| `{target}` | {inputs:,} | {edges:,} | {outcome} |", flush=True)
    return passed


def main(build: Path, seconds: int, targets: list[str]) -> int:
    if not targets:
        targets = subprocess.check_output([build / "fuzzer", "--list"], text=True).split()
    print("| Target | Inputs run | Edges covered | Found |\n|---|---|---|---|")
    return 0 if all([fuzz(build, target, seconds) for target in targets]) else 1


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))

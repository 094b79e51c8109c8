#!/usr/bin/env python3
"""Time `check --against` and `sayso lsp`: editor.py SAYSO INTERVIEWS.jsonl.gz [EDITS [WORDS]]

The first table is CPU time from launch to exit, for drafts that are all quotation, a tenth of it
altered. The second follows EDITS edits (10,000) of a draft of WORDS words (2,000), each sent when
the diagnostics of the one before have come.
"""

from __future__ import annotations

import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import IO

from check import cpu_seconds, make_draft

SIZES = [(2000, spoken) for spoken in (0, 100_000, 400_000, 1_600_000)]
SIZES += [(drafted, 100_000) for drafted in (8000, 32_000)]
TURN_WORDS, QUOTED_WORDS = 50, 25


def time_against(sayso: str, speech: list[str], drafted: int, spoken: int) -> float:
    words = list(islice(cycle(speech), max(spoken, 100_000)))
    turns = [words[at : at + TURN_WORDS] for at in range(0, len(words), TURN_WORDS)]
    quoted = [t[:QUOTED_WORDS] for t in random.Random(14).sample(turns, drafted // QUOTED_WORDS)]
    for quotation in quoted[::10]:
        quotation[QUOTED_WORDS // 2] = "never"
    with tempfile.TemporaryDirectory() as folder:
        draft, talk = Path(folder, "draft.txt"), Path(folder, "talk.txt")
        draft.write_text("\n\n".join(f"“{' '.join(q)},” Ana Ruiz said." for q in quoted))
        talk.write_text("".join(f"Ana Ruiz: {' '.join(turn)}\n\n" for turn in turns))
        start = cpu_seconds()
        against = ["--against", str(talk)] if spoken else []
        subprocess.run(
            [sayso, "check", "-q", draft, *against], stdout=subprocess.DEVNULL, check=False
        )
        return cpu_seconds() - start


def exchange(to: IO[bytes], back: IO[bytes], method: str, **message: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, **message}).encode()
    to.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    to.flush()
    size = int(back.readline().split(b":")[1])
    back.read(size + len(b"\r\n"))


def time_server(sayso: str, edits: int, words: int) -> None:
    text = " ".join(make_draft().split(" ")[:words])
    with subprocess.Popen([sayso, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        pipes, item = (server.stdin, server.stdout), {"uri": "untitled:draft", "version": 1}
        exchange(*pipes, "initialize", id=1)
        exchange(*pipes, "textDocument/didOpen", params={"textDocument": {**item, "text": text}})
        print("\n| edits | median ms | most ms | CPU ms | resident MB |\n|---|---|---|---|---|")
        waits = []
        for edit in range(1, edits + 1):
            where = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 1}}
            changes = [{"range": where, "text": chr(ord("A") + edit % 26)}]
            start = time.perf_counter()
            exchange(
                *pipes,
                "textDocument/didChange",
                params={"textDocument": item, "contentChanges": changes},
            )
            waits.append(1000 * (time.perf_counter() - start))
            if edit in (edits // 10, edits // 2, edits):
                cpu = int(Path(f"/proc/{server.pid}/schedstat").read_text().split()[0]) / 1e6 / edit
                resident = int(Path(f"/proc/{server.pid}/statm").read_text().split()[1]) / 256
                print(
                    f"| {edit} | {median(waits):.0f} | {max(waits):.0f} "
                    f"| {cpu:.0f} | {resident:.1f} |"
                )


def main(sayso: str, interviews: str, edits: str = "10000", words: str = "2000") -> None:
    with gzip.open(interviews) as lines:
        speech = [
            w for line in lines for _, turn in json.loads(line)["verbatim"] for w in turn.split()
        ]
    print("| words of draft | of transcript | CPU ms |\n|---|---|---|")
    for drafted, spoken in SIZES:
        print(
            f"| {drafted} | {spoken} | {1000 * time_against(sayso, speech, drafted, spoken):.0f} |"
        )
    time_server(sayso, int(edits), int(words))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])

#!/usr/bin/env python3
"""Show that a crawl is read in flat memory: warc.py READ_ONLY PAGES.jsonl.gz

The pages are made into WARC records, one gzip member each as Common Crawl writes them, and piped
to the reader over and over until it has had the size given in the table's first column.
"""

from __future__ import annotations

import gzip
import itertools
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "eval"))
from score import read_jsonl

MEGABYTES = (10, 100, 1000)


def warc_member(number: int, page: str) -> bytes:
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + page.encode()
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:page:{number}>\r\n"
        f"WARC-Target-URI: https://news.example/{number}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return gzip.compress(head.encode() + block + b"\r\n\r\n", compresslevel=6)


def measure(read_only: str, members: list[bytes], megabytes: int) -> str:
    reader = subprocess.Popen([read_only, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert reader.stdin
    written = pages = 0
    for member in itertools.cycle(members):
        written += reader.stdin.write(member)
        pages += 1
        if written >= megabytes * 10**6:
            break
    articles, _, seconds, peak_kib = map(float, reader.communicate()[0].split())
    counts = f"{megabytes:,} MB | {pages:,} | {articles:,.0f}"
    return f"| {counts} | {seconds:.1f} | {peak_kib / 1024:.1f} MiB |"


def main(read_only: str, corpus: str) -> None:
    members = [warc_member(number, page["html"]) for number, page in enumerate(read_jsonl(corpus))]
    print("| Gzipped WARC | Pages | Articles read | CPU seconds | Peak memory |")
    print("|---|---|---|---|---|")
    for megabytes in MEGABYTES:
        print(measure(read_only, members, megabytes), flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])

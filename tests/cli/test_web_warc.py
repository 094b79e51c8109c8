"""Web crawls in WARC."""

import gzip
import json
import zlib

import pytest

TEXT = "“The café is safe,” Ana Ruiz said."
PAGE = f"<html><title>Ferry</title><body><p>{TEXT}</p></body></html>".encode()
PACKED = gzip.compress(PAGE)
STORED_ZSTD = (
    b"\x28\xb5\x2f\xfd\x20" + bytes([len(PAGE)]) + (len(PAGE) << 3 | 1).to_bytes(3, "little") + PAGE
)
STORED_BROTLI = ((len(PAGE) - 1) << 4 | 1 << 20).to_bytes(3, "little") + PAGE + b"\x03"


def record(block, kind="response", extra=""):
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Record-ID: <urn:uuid:1>\r\n{extra}"
        "WARC-Date: 2025-01-01T00:00:00Z\r\nWARC-Target-URI: https://www.courier.example/ferry\r\n"
        f"content-length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def response(payload=PAGE, *headers, status="200 OK", kind="text/html", extra=""):
    lines = [f"HTTP/1.1 {status}", f"Content-Type: {kind}", *headers, "", ""]
    return record("\r\n".join(lines).encode() + payload, extra=extra)


def chunked(payload):
    pieces = [payload[:20], payload[20:], b""]
    return b"".join(b"%X;x=y\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


def extract(sayso, data, status=0):
    done = sayso("extract", "--format", "jsonl", stdin=data, status=status)
    return [json.loads(line) for line in done.stdout.split("\n") if line], done.stderr


def test_fetched_pages_are_read_and_the_rest_is_counted(sayso):
    members = [
        record(b"software: none", "warcinfo"),
        record(b"GET /ferry HTTP/1.1\r\n\r\n", "request"),
        response(),
        response(status="404 Not Found"),
        response(b"\x89PNG\r\n\r\n" + response(), kind="image/png"),
        response(b"<html><script>start()</script></html>"),
        record(b"", "revisit"),
    ]
    (page,), messages = extract(sayso, b"".join(map(gzip.compress, members)))
    assert (page["id"], page["text"], page["title"]) == ("urn:uuid:1", TEXT, "Ferry")
    assert (page["url"], page["outlet"]) == ("https://www.courier.example/ferry", "courier.example")
    assert page["date"] is None, "the day of the crawl is not that of the story"
    for reason in ("error pages", "not web pages", "no article text", "repeat visits"):
        assert reason in messages


def test_payloads_are_decoded_as_far_as_their_bytes_need(sayso):
    mac = PAGE.decode().replace("<title>", "<meta charset=koi8-r><title>").encode("mac-roman")
    records = [
        response(PACKED, "Content-Encoding: gzip"),
        response(chunked(PACKED), "Content-Encoding: gzip", "Transfer-Encoding: chunked"),
        response(zlib.compress(PAGE), "Content-Encoding: deflate"),
        response(zlib.compress(PAGE)[2:-4], "Content-Encoding: deflate"),
        response(STORED_BROTLI, "Content-Encoding: br"),
        record(b"HTTP/1.1 103 Early Hints\r\nLink: <a>\r\n\r\nHTTP/2 200\r\n\r\n" + PAGE),
        response(STORED_ZSTD, "Content-Encoding: zstd"),
        response(PAGE, "Content-Encoding: br", "Transfer-Encoding: chunked"),
        response(PAGE, "X-Crawler-Content-Encoding: gzip", "X-Crawler-Transfer-Encoding: chunked"),
        response(mac, kind="text/html; charset=macintosh"),
        record(PAGE, "resource", "Content-Type: text/html\r\n"),
    ]
    pages, messages = extract(sayso, b"".join(records))
    assert [page["text"] for page in pages] == [TEXT] * len(records)
    assert "cut short" not in messages


def test_a_page_that_the_crawler_cut_is_read_with_a_notice(sayso):
    (page,), messages = extract(sayso, response(extra="WARC-Truncated: length\r\n"))
    assert page["text"] == TEXT and "record 1: the page is cut short" in messages


@pytest.mark.parametrize("kept", [3, 40, 220, -20])
def test_a_cut_file_gives_the_pages_before_the_cut(sayso, kept):
    pages, messages = extract(sayso, response() + response()[:kept], status=2)
    assert len(pages) == 1 and "cut short in record 2" in messages


def test_a_cut_gzip_member_is_reported(sayso):
    member = gzip.compress(response())
    pages, messages = extract(sayso, member + member[:-40], status=2)
    assert len(pages) == 1 and "cut short" in messages


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (response().replace(b"content-length", b"size"), "header is damaged"),
        (b"stray bytes\r\n", "header is damaged"),
        (response(b"\x1f\x9d\x90", "Content-Encoding: dcb"), "compressed with something other"),
        (response(b"\x1b\x03\x00", "Content-Encoding: br"), "damaged"),
        (response(PAGE.decode().encode("cp1252")), "--encoding windows-1252"),
        (response(gzip.compress(b" " * 10_000_000)), "inflates past the limit"),
        (response(b"<div>" * 600), "nested deeper"),
    ],
    ids=["no-length", "stray", "unknown", "bad-brotli", "undecodable", "bomb", "deep"],
)
def test_a_bad_record_costs_only_itself(sayso, bad, cause):
    pages, messages = extract(sayso, response() + bad + response(), status=2)
    assert [page["text"] for page in pages] == [TEXT, TEXT]
    assert "record 2: " in messages and cause in messages


def test_headers_can_be_kept(sayso):
    crawl = response(PAGE, "Server: Quay")
    (page,) = sayso.records("extract", "--keep", "WARC-Date", "--keep", "server", stdin=crawl)
    assert page["extra"] == {"WARC-Date": "2025-01-01T00:00:00Z", "server": "Quay"}

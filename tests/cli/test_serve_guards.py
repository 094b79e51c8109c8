"""Whom `sayso serve` refuses. Every server here listens on 127.0.0.1."""

import contextlib
import http.client
import json
import os
import re
import socket
import time

import pytest
from serving import ROOT, STORIES, TOKEN, serving

MIB = 1024 * 1024
NO_TOKEN = {**os.environ, "SAYSO_TOKEN": ""}


@pytest.fixture(scope="module")
def server(module_sayso):
    with serving(module_sayso.folder, "--max-upload", 1) as running:
        yield running


def refusal(server, status, method="GET", route="status", body=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return server.api(method, route, body, headers, status)["error"]["code"]


@pytest.mark.parametrize(
    "options",
    [["--host", "0.0.0.0"], ["--host", "::"], ["--allow-host", "desk.example"]],
)
def test_reaching_past_loopback_needs_a_token(sayso, options):
    # The model is read before anything is bound, so this call cannot listen even if the rule broke.
    done = sayso("serve", "--model", "missing", *options, status=2, env=NO_TOKEN)
    assert "needs a token" in done.stderr and done.stdout == ""


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--token", "short"], "16 to 512"),
        (["--token", "x" * 513], "16 to 512"),
        (["--token-file", "empty"], "16 to 512"),
        (["--token-file", "absent"], "absent"),
        (["--host", "desk.example"], "IP address"),
        (["--db", "notes"], "notes"),
        (["--read-only"], "sayso.db"),
    ],
)
def test_wrong_settings_are_refused_at_the_start(sayso, options, words):
    (sayso.folder / "empty").touch()
    (sayso.folder / "notes").write_text("Not an archive.")
    assert words in sayso("serve", "--port", 0, *options, status=2, env=NO_TOKEN).stderr
    assert (sayso.folder / "notes").read_text() == "Not an archive."


def test_a_port_in_use_is_reported(server, sayso):
    assert "in use" in sayso("serve", "--port", server.port, status=2, env=NO_TOKEN).stderr


@pytest.mark.parametrize("way", ["option", "file", "variable"])
def test_the_api_asks_for_the_token(tmp_path, way):
    (tmp_path / "token").write_text(TOKEN + "\r\n")
    options = {"option": ["--token", TOKEN], "file": ["--token-file", "token"]}.get(way, [])
    variable = TOKEN if way == "variable" else ""
    with serving(tmp_path, "--allow-host", "desk.example", *options, SAYSO_TOKEN=variable) as own:
        assert refusal(own, 401) == refusal(own, 401, "POST", "check", "Text.") == "token_needed"
        for wrong in [TOKEN[:-1], TOKEN + "x", TOKEN * 2, TOKEN.upper(), ""]:
            assert refusal(own, 401, Authorization=f"Bearer {wrong}") == "token_needed"
        right = {"Authorization": f"Bearer {TOKEN}"}
        assert own.get("status", headers=right)["version"]
        proxied = {**right, "Host": "Desk.example", "Origin": "https://desk.example"}
        assert own.get("status", headers=proxied)["version"]
        assert refusal(own, 403, **right, Host="other.example") == "wrong_host"


@contextlib.contextmanager
def connection_of_another_user(server):
    """A socket belongs to whoever made it."""
    os.seteuid(65534)
    try:
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        connection.connect()
    finally:
        os.seteuid(0)
    with contextlib.closing(connection):
        yield connection


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_other_accounts_need_a_token(tmp_path):
    with serving(tmp_path) as private:
        private.add(STORIES)
        for method in ["GET", "DELETE"]:
            with connection_of_another_user(private) as connection:
                connection.request(method, "/api/v1/articles/1")
                assert json.load(connection.getresponse())["error"]["code"] == "wrong_user"
        with connection_of_another_user(private) as connection:
            connection.request("DELETE", "/api/v1/articles/1")  # and hangs up
        private.get("status")
    with serving(tmp_path, "--token", TOKEN) as shared, connection_of_another_user(shared) as other:
        other.request("GET", "/api/v1/overview", headers={"Authorization": f"Bearer {TOKEN}"})
        assert json.load(other.getresponse())["articles"] == len(STORIES)


def test_stalled_clients_hold_up_neither_others_nor_the_end(tmp_path):
    upload = b"POST /api/v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nHalf"
    with serving(tmp_path) as own, contextlib.ExitStack() as clients:

        def stall(count):
            for i in range(count):
                client = clients.enter_context(socket.create_connection(("127.0.0.1", own.port)))
                client.sendall(upload if i % 2 else upload[:30])

        stall(150)
        with own.connect() as connection:
            connection.timeout = 20  # a stalled client is otherwise given 30 seconds
            connection.request("POST", "/api/v1/check", "It rained.")
            assert connection.getresponse().status == 200
        stall(2)
        own.get("status")
        own.process.terminate()
        assert own.process.wait(20) == 0


def test_only_its_own_names_are_answered(server):
    for host in ["localhost", f"LOCALHOST:{server.port}", "127.0.0.1:9000", "[::1]:80"]:
        assert server.get("status", headers={"Host": host})["version"]
    for host in ["news.example", "localhost.example", "127.0.0.1.example", "localhost:1@a", "[::1"]:
        assert refusal(server, 403, Host=host) == "wrong_host"
        server.request("GET", "/", headers={"Host": host}, status=403)


def test_other_sites_are_refused(server):
    own = server.url.rstrip("/")
    assert server.api("POST", "check", "It rained.", {"Origin": own})["stories"]
    for origin in ["http://news.example", "null", own + "0", "http://127.0.0.1"]:
        for method in ["GET", "POST", "OPTIONS"]:
            assert refusal(server, 403, method, "articles", Origin=origin) == "wrong_origin"
    for site in ["cross-site", "same-site"]:
        assert refusal(server, 403, Sec_Fetch_Site=site) == "wrong_origin"
    server.request("GET", "/", headers={"Sec-Fetch-Site": "cross-site"})


@pytest.mark.parametrize(("path", "status"), [("/", 200), ("/api/v1/status", 200), ("/no", 404)])
def test_replies_carry_a_policy_and_are_not_kept(server, path, status):
    headers = server.request("GET", path, status=status).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "Access-Control-Allow-Origin" not in headers
    assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")


def test_only_built_in_files_are_served_and_none_names_another_host(server):
    (server.folder / "notes.html").write_text("Private.")
    for path in ["/notes.html", "/../notes.html", "/app/", "/app/%2e%2e/notes.html"]:
        server.request("GET", path, status=404)
    for file in (ROOT / "web").rglob("*.*"):
        text = server.request("GET", f"/{file.relative_to(ROOT / 'web')}").text
        assert text == file.read_text()
        assert not re.search(r"https?://(?!www\.w3\.org/2000/svg)", text), file


def test_the_size_limit_holds_however_a_body_is_sent(server):
    at_limit = b'{"text": "It rained."}'.ljust(MIB)
    assert server.api("POST", "check", at_limit)["stories"]
    assert server.api("POST", "check", iter([at_limit]))["stories"]
    for body in [at_limit + b" ", at_limit * 8, iter([at_limit, b" "])]:
        assert refusal(server, 413, "POST", "check", body) == "too_large"
    assert refusal(server, 413, "POST", "articles", Content_Length=str(10**12)) == "too_large"


def test_an_upload_that_breaks_off_stores_nothing(server):
    with server.connect() as connection:
        connection.request("POST", "/api/v1/articles", b"Half a story.", {"Content-Length": "99"})
        connection.sock.shutdown(socket.SHUT_WR)
        assert connection.getresponse().status == 400
    assert server.get("status")["archive_exists"] is False


def test_read_only_refuses_every_change_but_checks_drafts(tmp_path):
    with serving(tmp_path) as writable:
        writable.add(STORIES)
    changes = ["POST articles", "DELETE articles/1", "POST corrections", "POST corrections/1/undo"]
    with serving(tmp_path, "--read-only") as fixed:
        for change in changes:
            assert refusal(fixed, 403, *change.split()) == "read_only"
        assert fixed.api("POST", "check", "It rained.")["stories"]
        assert fixed.get("overview")["articles"] == len(STORIES)


def test_open_hands_the_address_to_the_desktop(tmp_path):
    for name in ["xdg-open", "open"]:
        (tmp_path / name).write_text('#!/bin/sh\necho "$1" > part && /bin/mv part opened\n')
        (tmp_path / name).chmod(0o755)
    with serving(tmp_path, "--open", PATH=str(tmp_path)) as opened:
        for _ in range(1000):
            if (tmp_path / "opened").exists():
                break
            time.sleep(0.01)
        assert (tmp_path / "opened").read_text().strip() == opened.url

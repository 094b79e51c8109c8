"""sayso lsp: the protocol, and a session with Neovim."""

import json
import os
import subprocess

import pytest

URI = "untitled:draft"
LINE = "😀 Café *news*. Experts say the hull is weak."
DRAFT = f"# Ferry\r\n\r\n{LINE}\r\n\r\nAna Ruiz, the port's director, denied that it leaks.\r\n"


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def request(number, method, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def notice(method, **params):
    return {"jsonrpc": "2.0", "method": method, "params": params}


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


class Editor:
    def __init__(self, sayso, *encodings):
        self.process = subprocess.Popen([sayso.path, "lsp"], cwd=sayso.folder, stdin=-1, stdout=-1)
        self.send(
            request(0, "initialize", capabilities={"general": {"positionEncodings": encodings}})
        )
        self.capabilities = self.read()["result"]["capabilities"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        rest, _ = self.process.communicate(
            framed(request(9, "shutdown")) + framed(notice("exit")), 60
        )
        assert rest == framed(b'{"jsonrpc":"2.0","id":9,"result":null}')
        assert self.process.returncode == 0

    def send(self, *messages):
        self.process.stdin.write(
            b"".join(m if isinstance(m, bytes) else framed(m) for m in messages)
        )
        self.process.stdin.flush()

    def read(self):
        size = int(self.process.stdout.readline().split(b":")[1])
        assert self.process.stdout.readline() == b"\r\n"
        return json.loads(self.process.stdout.read(size))

    def ask(self, method, **params):
        self.send(request("a", f"textDocument/{method}", textDocument={"uri": URI}, **params))
        return self.read()["result"]

    def tell(self, method, uri=URI, item=(), **params):
        """Returns the diagnostics that follow, by rule."""
        document = {"uri": uri, "version": 1, **dict(item)}
        self.send(notice(f"textDocument/{method}", textDocument=document, **params))
        return {d.get("code"): d for d in self.read()["params"]["diagnostics"]}

    def open(self, text=DRAFT, uri=URI):
        return self.tell("didOpen", uri, {"languageId": "markdown", "text": text})

    def change(self, where, text):
        return self.tell("didChange", contentChanges=[{"range": where, "text": text}])


@pytest.mark.parametrize(
    ("offered", "codec", "width"),
    [((), "utf-16", 2), (("utf-8", "utf-16"), "utf-8", 1), (("other", "utf-32"), "utf-32", 4)],
)
def test_columns_are_in_the_agreed_encoding(sayso, offered, codec, width):
    column = len(LINE[: LINE.index("Experts")].encode(codec + "-le" * (width > 1))) // width
    with Editor(sayso, *offered) as editor:
        assert editor.capabilities["positionEncoding"] == codec
        assert editor.open()["vague-attribution"]["range"]["start"] == {
            "line": 2,
            "character": column,
        }
        assert "vague-attribution" not in editor.change(
            span(2, column, column + 11), "Tom Vale says"
        )
        found = editor.tell("didChange", contentChanges=[{"text": "\ufeffCritics say it is late."}])
        assert found["vague-attribution"]["range"]["start"]["character"] == (3 if width == 1 else 1)
        assert editor.tell("didClose") == {}


def test_hover_outline_and_waiver(sayso):
    with Editor(sayso) as editor:
        where = editor.open()["vague-attribution"]["range"]
        told = editor.ask("hover", position={"line": 4, "character": 45})["contents"]["value"]
        assert all(part in told for part in ("Speaker: Ana Ruiz", "Kind: person", "Stance: denies"))
        assert editor.ask("hover", position={"line": 0, "character": 3}) is None
        outline = editor.ask("documentSymbol")
        assert [(s["name"].lower(), s["location"]["range"]["start"]["line"]) for s in outline] == [
            ("experts", 2),
            ("ana ruiz", 4),
        ]
        assert editor.ask("codeAction", range=where, context={"only": ["refactor"]}) == []
        actions = editor.ask("codeAction", range=where, context={"diagnostics": []})
        (action,) = [a for a in actions if "vague-attribution" in a["title"]]
        (edit,) = action["edit"]["changes"][URI]
        assert "vague-attribution" not in editor.change(edit["range"], edit["newText"])
        assert [s["name"] for s in editor.ask("documentSymbol")] == [s["name"] for s in outline]


def test_house_style_and_problems(sayso):
    (folder := sayso.folder / "news désk").mkdir()
    uri = (folder / "unsaved.md").as_uri()
    with Editor(sayso) as editor:
        (folder / ".sayso.json").write_text('{"rules": {"vague-attribution": "error"}}')
        assert editor.open(uri=uri)["vague-attribution"]["severity"] == 1
        (folder / ".sayso.json").write_text('{"rules": {"no-such-rule": "error"}}')
        found = editor.tell("didChange", uri, contentChanges=[{"text": DRAFT}])
        assert "no-such-rule" in found[None]["message"]
        assert editor.open("") == {}
        assert "comment" in editor.change(span(0, 0, 0), "It sank. <!-- open")[None]["message"]


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (framed(b"{not json"), -32700),
        (framed(b'"\xff"'), -32700),
        (b"Content-Type: text\r\n\r\n{}", -32700),
        (b"Content-Length: -4\r\n\r\n", -32700),
        (b"Content-Length: 3\r\n\r\n" + json.dumps(request(1, "shutdown")).encode(), -32700),
        (framed([1, 2]), -32600),
        (framed({"id": 1}), -32600),
        (framed(request(1, "initialize")), -32600),
        (framed(request(1, "workspace/symbol")), -32601),
        (framed(request(1, "textDocument/hover", textDocument=3)), -32602),
        (framed(request(1, "shutdown")) + framed(notice("$/cancelRequest", id=1)), -32800),
    ],
)
def test_a_malformed_message_gets_an_error_and_the_server_goes_on(sayso, message, code):
    with Editor(sayso) as editor:
        editor.send(notice("$/unknown"), message)
        assert editor.read()["error"]["code"] == code
        assert "vague-attribution" in editor.open()


def test_the_order_of_a_session(sayso):
    def codes(*messages, status):
        out = sayso("lsp", stdin=b"".join(map(framed, messages)), status=status).stdout
        bodies = [piece.split("\r\n\r\n")[1] for piece in out.split("Content-Length")[1:]]
        return [json.loads(body).get("error", {}).get("code") for body in bodies]

    start, stop = request(1, "initialize"), request(2, "shutdown")
    assert codes(stop, notice("exit"), status=1) == [-32002]
    assert codes(start, status=1) == [None]
    assert codes(start, stop, stop, notice("exit"), start, status=0) == [None, None, -32600]


NEOVIM = """
local client = vim.lsp.start_client({ name = "sayso", cmd = { os.getenv("SAYSO"), "lsp" } })
vim.lsp.buf_attach_client(0, client)
local function vague()
  return vim.tbl_filter(function(d) return d.code == "vague-attribution" end, vim.diagnostic.get(0))
end
vim.wait(60000, function() return #vague() > 0 end, 10)
local found = vague()[1] or { lnum = 0, col = 0 }
vim.api.nvim_buf_set_text(0, found.lnum, found.col, found.lnum, found.col + 11, { "Tom Vale says" })
local mended = vim.wait(60000, function() return #vague() == 0 end, 10)
io.stdout:write(vim.fn.json_encode({ found.lnum, found.col, mended }))
"""


def test_neovim_shows_a_finding_after_an_emoji_until_it_is_mended(sayso):
    (sayso.folder / "draft.md").write_text(DRAFT)
    (sayso.folder / "session.lua").write_text(NEOVIM)
    done = subprocess.run(
        ["nvim", "--headless", "--clean", "-n", "draft.md", "+luafile session.lua", "+qall!"],
        cwd=sayso.folder,
        env={**os.environ, "SAYSO": sayso.path, "HOME": str(sayso.folder)},
        capture_output=True,
        timeout=150,
        check=True,
    )
    assert json.loads(done.stdout) == [2, LINE.encode().index(b"Experts"), True], done.stderr

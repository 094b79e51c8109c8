"""A running `sayso serve` on 127.0.0.1, and invented stories to put in it."""

import contextlib
import http.client
import json
import os
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("SAYSO", ROOT / "build" / "sayso")).resolve())
TOKEN = "a-token-for-these-tests"
CLAIM = "The harbour bridge will close for repairs before the end of the winter"


def story(name, outlet, date, *paragraphs):
    text = "\n\n".join(paragraphs)
    return {"id": name, "title": f"Bridge {name}", "outlet": outlet, "date": date, "text": text}


STORIES = [
    story(
        "scoop",
        "Skerrow Courier",
        "2024-01-08",
        f"“{CLAIM},” said Ana Ruiz, the director of the port.",
        "Tomasz Okafor, an engineer, said the cables had rusted through in three places.",
    ),
    story(
        "follow",
        "Westhaven Post",
        "2024-01-09",
        "Commuters face months of delays on the only road to the island.",
        f"“{CLAIM},” Ana Ruiz said on Monday.",
        "Harold Finch, the former harbour master, denied that he had ignored the rust.",
    ),
    story(
        "leak",
        "Westhaven Post",
        "2024-02-20",
        f"“{CLAIM},” said an official who spoke on condition of anonymity.",
        "Shops on the island have begun to order extra flour, fuel and medicine.",
    ),
    story(
        "undated",
        "Island Radio",
        None,
        f"“{CLAIM},” Ana Ruiz told listeners.",
        "“We will run extra boats every morning,” said Tom Okafor, the ferry's captain.",
    ),
]


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def form(*parts):
    """The body and headers of a multipart form. A part is a role, a file's name and its text."""
    body = b"".join(
        f'--edge\r\nContent-Disposition: form-data; name="{role}"; filename="{name}"\r\n\r\n'
        f"{text}\r\n".encode()
        for role, name, text in parts
    )
    return body + b"--edge--\r\n", {"Content-Type": "multipart/form-data; boundary=edge"}


class Server:
    def __init__(self, url, folder, process):
        self.url, self.folder, self.process = url, folder, process
        self.port = urlsplit(url).port

    def connect(self):
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def request(self, method, path, body=None, headers=None, status=200):
        """Returns the reply's `headers`, `text` and, if it is JSON, `json`."""
        with self.connect() as connection:
            connection.request(method, path, body, headers or {})
            reply = connection.getresponse()
            text = reply.read().decode()
        assert reply.status == status, text
        is_json = text and reply.headers["Content-Type"] == "application/json"
        return SimpleNamespace(headers=reply.headers, text=text, json=is_json and json.loads(text))

    def api(self, method, route, body=None, headers=None, status=200, **parameters):
        """Returns the JSON of an API call, or the text of a report."""
        path = f"/api/v1/{route}?{urlencode(parameters)}"
        reply = self.request(method, path, body, headers, status)
        return reply.json or reply.text

    def get(self, route, **parameters):
        return self.api("GET", route, **parameters)

    def add(self, records):
        return self.api("POST", "articles", json_lines(records), name="stories.jsonl")


@contextlib.contextmanager
def serving(folder, *arguments, **variables):
    """Runs a server in `folder`, which must stop cleanly when asked to."""
    environment = {**os.environ, "SAYSO_TOKEN": "", **variables}
    command = [PROGRAM, "serve", "--port", "0", *map(str, arguments)]
    with (
        tempfile.TemporaryFile("w+") as messages,
        subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=messages, text=True
        ) as process,
    ):
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            yield Server(url, folder, process)
        finally:
            process.terminate()
            status = process.wait(60)
            messages.seek(0)
            assert status == 0, messages.read()

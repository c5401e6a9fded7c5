"""Real server processes on a free port of loopback.

Run as a script, this serves a dictated extractor that holds any text with `ATTENDI` in it for as
long as a file exists, so that a test can have a request under way without a clock.
"""

import http.client
import json
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

TERMS = ("umido", "isola ecologica", "vetro", "utenze domestiche", "utenze non domestiche")


class Server:
    def __init__(self, process):
        self.process = process
        line = process.stderr.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)", line)
        assert found, line
        self.url, self.port = found[0], int(found[1])

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def request(self, path, body=None, **headers):
        """GET, or POST a body. A dict is sent as JSON, and the reply's JSON is in `json`."""
        body = json.dumps(body) if isinstance(body, dict) else body
        with self.connect() as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            reply = connection.getresponse()
            reply.body = reply.read()
        if reply.headers["Content-Type"] == "application/json":
            reply.json = json.loads(reply.body)
        return reply


@contextmanager
def serving(*arguments):
    """Run Python with these arguments until the block ends. It must log no traceback."""
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.kill()
        assert "Traceback" not in (messages := process.stderr.read()), messages


def serving_dictated(folder):
    return serving(__file__, folder / "held")


def reviewing(glossary):
    return serving("-m", "cernita", "review", glossary, "--port", 0)


def wait_for(path):
    for _ in range(6000):
        if path.exists():
            return
        time.sleep(0.01)
    raise TimeoutError(path)


def _serve_dictated(held):
    import logging

    from support import dictated

    from cernita.server.api import create_app
    from cernita.server.running import run
    from cernita.text.words import split_words

    extractor = dictated(*TERMS)
    probabilities = extractor.model.tagger.probabilities

    def holding(words):
        if "ATTENDI" in words.forms:
            held.touch()
            while held.exists():
                time.sleep(0.01)
        # The dictated tagger reads the text, but an explanation leaves out words.
        texts = [" ".join(words.forms[own.start : own.stop]) for own in words.ranges()]
        return probabilities(split_words(texts))

    extractor.model.tagger.probabilities = holding
    logging.basicConfig()
    logging.getLogger("cernita").setLevel(logging.INFO)
    run(create_app(extractor), host="127.0.0.1", port=0, allowed_hosts=[], largest_request=500_000)


if __name__ == "__main__":
    _serve_dictated(Path(sys.argv[1]))

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from servers import serving, serving_dictated, wait_for
from support import EXAMPLES

from cernita import __version__

SENTENCE = "Porta l'umido all'isola ecologica."
GAPPED = "Vale per le utenze domestiche e non domestiche."
LONG_HELD_TEXT = "ATTENDI " + " " * 200_000 + "il vetro."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving_dictated(tmp_path_factory.mktemp("server")) as server:
        yield server


def test_extract_gives_code_point_offsets_into_each_text(server):
    reply = server.request("/extract", {"texts": ["🗑️😀 Ciao. Il VETRO.", "", GAPPED]})
    whole = {"term": "utenze domestiche", "start": 12, "end": 29, "score": 1}
    gapped = {"term": "utenze non domestiche", "start": 12, "end": 46, "score": 1}
    assert reply.json == {
        "results": [
            {"mentions": [{"term": "vetro", "start": 13, "end": 18, "score": 1}]},
            {"mentions": []},
            {"mentions": [whole, gapped | {"parts": [[12, 18], [32, 46]]}]},
        ]
    }
    assert server.request("/extract", {"texts": []}).json == {"results": []}


def test_the_command_answers_as_the_library_does_to_many_clients_at_once(extractor):
    guide = (EXAMPLES / "guida.txt").read_text(encoding="utf-8")
    requests = [[line] for line in guide.splitlines()] + [[guide, " " * 60_000, SENTENCE]]
    with serving("-m", "cernita", "serve", "--port", 0) as server, ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda t: server.request("/extract", {"texts": t}), requests))
        health = server.request("/health").json
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(), server.process.stderr.read()) == (0, "")
    assert health == {"status": "ok", "version": __version__, "language": "it"}
    for texts, reply in zip(requests, replies, strict=True):
        results = [{"mentions": [m.to_json() for m in extractor.extract(t)]} for t in texts]
        assert reply.json["results"] == json.loads(json.dumps(results))
    assert replies[-1].json["results"][0]["mentions"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_curl_and_powershell_send_it(server, encoding):
    body = '{"texts": ["È vetro"]}'.encode(encoding)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.request("/extract", body, **form).json["results"][0]["mentions"][0]["start"] == 2


MALFORMED = [
    (b"", 400, "the body is empty"),
    (b'{"texts": ["a"', 400, "not valid JSON: Expecting ',' delimiter: line 1 column 15"),
    ('{"texts": ["è"]}'.encode("cp1252"), 400, "not text in UTF-8"),
    (b'{"texts": ' + b"[" * 100_000 + b"]" * 100_000 + b"}", 400, "nested too deeply"),
    (b'{"texts": [' + b"9" * 5000 + b"]}", 400, "not valid JSON: Exceeds the limit"),
    (b'["vetro"]', 422, "must be a JSON object with 'texts'"),
    ({"text": "vetro"}, 422, "texts: field required"),
    ({"texts": "vetro"}, 422, "texts: input should be a valid list"),
    ({"texts": ["vetro", None]}, 422, "texts[1]: input should be a valid string"),
    ({"texts": ["", "ab\ud83d"]}, 422, "texts[1]: has a lone surrogate, U+D83D, at offset 2"),
    (b'{"texts": ["\xed\xa0\xbd"]}', 422, "texts[0]: has a lone surrogate"),
    ({"texts": [""] * 50_001}, 422, "texts: list should have at most 50000 items"),
]


@pytest.mark.parametrize(("body", "status", "cause"), MALFORMED, ids=[c for *_, c in MALFORMED])
def test_a_malformed_request_names_its_cause(server, body, status, cause):
    reply = server.request("/extract", body)
    assert reply.status == status
    assert cause in reply.json["detail"]


any_text = st.text(st.characters() | st.sampled_from("\ud800 .\n"))
any_json = st.recursive(
    st.none() | st.integers(-1, 20) | st.floats() | any_text,
    lambda inner: st.lists(inner) | st.dictionaries(any_text, inner),
    max_leaves=4,
)


@given(st.fixed_dictionaries({}, optional={"texts": any_json, "text": any_text, "at": any_json}))
def test_no_json_is_a_server_error(server, body):
    for path in ("/extract", "/explain"):
        assert server.request(path, body).status in (200, 422)


def test_explain_finds_the_sentence_at_an_offset(server):
    alone = server.request("/explain", {"text": SENTENCE}).json
    assert [each["mention"]["term"] for each in alone["decisions"]] == ["umido", "isola ecologica"]
    assert alone["words"][3] == {
        "word": "umido",
        "start": 8,
        "end": 13,
        "probabilities": {"O": 0, "B-TERM": 1, "I-TERM": 0},
    }
    within = server.request("/explain", {"text": f"😀 Ciao. {SENTENCE} Fine.", "at": 16}).json
    assert within == alone | {"start": 8}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"text": " "}, "has no words"),
        ({"text": "a" * 5001}, "at most 5,000"),
        ({"text": "vetro", "at": 5}, "offset 5 is in no sentence"),
        ({"text": "vetro", "at": -1}, "at: input should be greater than or equal to 0"),
    ],
)
def test_what_cannot_be_explained(server, body, cause):
    reply = server.request("/explain", body)
    assert reply.status == 422
    assert cause in reply.json["detail"]


def test_openapi_describes_requests_replies_and_refusals(server):
    schema = server.request("/openapi.json").json
    assert set(schema["paths"]) == {"/extract", "/explain", "/health"}
    extract = schema["paths"]["/extract"]["post"]
    request = extract["requestBody"]["content"]["application/json"]["schema"]
    assert request["properties"]["texts"]["items"] == {"type": "string"}
    assert set(extract["responses"]) == {"200", "4XX"}
    assert schema["components"]["schemas"]["Mention"]["required"] == [
        "term",
        "start",
        "end",
        "score",
    ]


def test_large_requests_stall_neither_health_nor_smaller_ones(tmp_path):
    with ThreadPoolExecutor(4) as pool, serving_dictated(tmp_path) as server:
        large = [pool.submit(server.request, "/extract", {"texts": [LONG_HELD_TEXT]})]
        wait_for(tmp_path / "held")
        other = {"texts": [" " * 200_000 + "il vetro"]}
        large += [pool.submit(server.request, "/extract", other) for _ in range(3)]
        assert server.request("/health").status == 200
        assert server.request("/explain", {"text": SENTENCE}).status == 200
        for texts in ([SENTENCE], [SENTENCE + " " * 20_000] * 5):
            assert len(server.request("/extract", {"texts": texts}).json["results"]) == len(texts)
        assert not large[0].done()
        (tmp_path / "held").unlink()
        for reply in large:
            assert reply.result().json["results"][0]["mentions"][0]["term"] == "vetro"


def test_ctrl_c_does_not_wait_for_a_long_request(tmp_path):
    with serving_dictated(tmp_path) as server, server.connect() as connection:
        connection.request("POST", "/extract", json.dumps({"texts": [LONG_HELD_TEXT]}))
        wait_for(tmp_path / "held")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0


def test_what_stops_the_start_gets_one_line(cernita, server, tmp_path):
    def message(*arguments, **options):
        (line,) = cernita("serve", *arguments, status=1, timeout=60, **options).stderr.splitlines()
        return line

    assert f"127.0.0.1:{server.port} is in use" in message("--port", server.port)
    assert "a..b:0: unknown host" in message("--port", 0, "--host", "a..b")
    assert "no such folder" in message("--port", 0, "--model", tmp_path / "gone")
    (tmp_path / "fastapi.py").write_text("raise ModuleNotFoundError(name='fastapi')")
    assert "needs the 'serve' extra" in message("--port", 0, cwd=tmp_path)

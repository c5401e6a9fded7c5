"""The routes of `cernita review`."""

import pytest
from reviews import grouped, save
from servers import reviewing


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    glossary = grouped("vetro|vetri", "carta", "legno", "umido")
    return save(tmp_path_factory.mktemp("review") / "glossary.json", glossary)


@pytest.fixture(scope="module")
def server(path):
    with reviewing(path) as server:
        yield server


def seen(server):
    reply = server.request("/concepts", {}).json
    return {"edition": reply["edition"], "revision": reply["revision"]}


def test_a_second_server_sees_the_first_and_cannot_overrule_it_unseen(server, path):
    with reviewing(path) as other:
        old = seen(other)
        server.request("/decide", seen(server) | {"action": "accept", "terms": ["carta"]})
        refused = other.request("/decide", old | {"action": "reject", "terms": ["carta"]})
        assert (refused.status, refused.json["detail"]) == (
            409,
            "'carta' has been changed elsewhere",
        )
        rows = other.request("/decide", old | {"action": "reject", "terms": ["legno"]}).json["rows"]
    assert {row["variants"][0][0]: row["verdict"] for row in rows} == {
        "carta": "accepted",
        "legno": "rejected",
    }
    exported = server.request("/export", {"format": ".csv"}).body
    assert b"carta" in exported and b"legno" not in exported


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"action": "burn"}, 422, "action: input should be"),
        ({"action": "accept"}, 422, "cannot accept 0 concepts"),
        ({"action": "accept", "terms": ["assente"]}, 409, "'assente' has been changed"),
        ({"action": "accept", "terms": ["vetro"], "edition": "old"}, 409, "has been rebuilt"),
        ({"action": "merge", "terms": ["vetro", "vetri"]}, 422, "two concepts or more"),
        ({"action": "split", "terms": ["vetro", "vetri"]}, 422, "but not all"),
        ({"action": "define", "terms": ["vetro", "umido"]}, 422, "cannot define 2 concepts"),
        ({"action": "add", "text": " - "}, 422, "a term needs a word"),
        ({"action": "add", "text": "\ud800"}, 422, "text: "),
        ({"action": "undo", "step": 99}, 422, "there is no step 99"),
    ],
)
def test_a_wrong_action_is_refused_with_its_cause(server, fields, status, cause):
    before = seen(server)
    reply = server.request("/decide", before | fields)
    assert (reply.status, seen(server)) == (status, before)
    assert cause in reply.json["detail"]


@pytest.mark.parametrize("header", [{"Origin": "http://other.example"}, {"Host": "other.example"}])
def test_another_site_can_neither_read_nor_decide(server, header):
    before = seen(server)
    for route in "/concepts", "/decide":
        body = before | {"action": "reject", "terms": ["umido"]}
        assert server.request(route, body, **header).status == 403
    assert seen(server) == before


def test_the_command_names_what_it_cannot_open(cernita, tmp_path):
    (tmp_path / "notes.txt").write_text("vetro")
    save(tmp_path / "g.json", grouped("vetro"))
    (tmp_path / "g.decisions.jsonl").write_text('{"format_version": 7}\n')
    for name, message in {
        "no.json": "no.json: No such file",
        "notes.txt": "notes.txt: is not a .json glossary",
        "g.json": "g.decisions.jsonl: has format version 7",
    }.items():
        assert message in cernita("review", name, "--port", 0, status=1, cwd=tmp_path).stderr

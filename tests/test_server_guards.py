"""What every Cernita server refuses. The foreign names are only header values."""

import json

import pytest
from servers import serving

from cernita.server.guard import OwnHosts

BODY = {"texts": ["vetro"]}
LIMIT = 1_000_000


@pytest.fixture(scope="module")
def server():
    options = "--port 0 --max-request-mb 1 --allow-host Terms.test --allow-host localhost:9"
    with serving("-m", "cernita", "serve", *options.split()) as server:
        yield server


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((own, 200) for own in ("127.0.0.1:{}", "LocalHost:{}", "[::1]:{}")),
        *((allowed, 200) for allowed in ("terms.test", "terms.test:{}", "localhost:9")),
        *((name, 403) for name in ("other.test:{}", "localhost.other.test:{}", "192.0.2.1:{}")),
        *((other_port, 403) for other_port in ("localhost", "localhost:1", "terms.test:1", "")),
    ],
)
def test_host(server, host, status):
    reply = server.request("/health", Host=host.format(server.port))
    assert reply.status == status
    assert status == 200 or "--allow-host" in reply.json["detail"]


@pytest.mark.parametrize(
    "origin",
    ["http://other.test", "null", "", "http://127.0.0.1:1", "http://127.0.0.1:{}.other.test"],
)
def test_a_foreign_origin_is_refused(server, origin):
    for reply in (
        server.request("/extract", BODY, Origin=origin.format(server.port)),
        server.request("/", Origin=origin.format(server.port)),
    ):
        assert reply.status == 403
        assert "is another site" in reply.json["detail"]
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_our_own_origin_is_served_also_through_a_proxy(server):
    assert server.request("/extract", BODY, Origin=server.url).status == 200
    proxied = server.request("/extract", BODY, Host="terms.test", Origin="https://terms.test")
    assert proxied.status == 200


def test_on_a_network_addresses_are_ours_and_names_are_not():
    hosts = OwnHosts("0.0.0.0", 80, [], on_network=True)
    assert all(host in hosts for host in ("192.0.2.1", "192.0.2.1:80", "[2001:db8::1]"))
    assert not any(host in hosts for host in ("192.0.2.1:81", "other.test", "192.0.2.1.test"))


def test_an_allowed_host_is_not_a_url(cernita):
    result = cernita("serve", "--port", 0, "--allow-host", "http://x.test", status=2, timeout=60)
    assert "is not a name" in result.stderr


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(LIMIT, 200), (LIMIT + 1, 413), (30 * LIMIT, 413)])
def test_the_size_limit(server, size, status, chunked):
    body = json.dumps(BODY).encode().ljust(size)
    chunks = (body[start : start + 50_000] for start in range(0, size, 50_000))
    reply = server.request("/extract", chunks if chunked else body, Connection="close")
    assert reply.status == status
    assert status == 200 or "limit of 1,000,000 bytes" in reply.json["detail"]


def test_a_declared_size_is_refused_before_the_body_comes(server):
    assert server.request("/extract", b"", **{"Content-Length": str(10**12)}).status == 413


def test_a_connection_outlives_a_refusal_and_the_server_a_client_that_leaves(server):
    with server.connect() as connection:
        for body, status in ((b" " * (LIMIT + 1), 413), (json.dumps(BODY), 200)):
            connection.request("POST", "/extract", body)
            reply = connection.getresponse()
            assert (reply.status, reply.will_close, reply.read()[:1]) == (status, False, b"{")
        connection.request("POST", "/extract", b'{"te', {"Content-Length": "99"})
    assert server.request("/health").status == 200


@pytest.mark.parametrize(
    "path",
    ["/docs", "/redoc", "/static/../api.py", "/static/..%2Fapi.py", "/static/%00", "/api.py"],
)
def test_nothing_else_is_served(server, path):
    assert server.request(path).status == 404


def test_every_reply_has_the_security_headers(server):
    paths = ("/", "/static/base.js", "/gone")
    for reply in (*map(server.request, paths), server.request("/", Host="other.test")):
        policy = reply.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert reply.headers["X-Content-Type-Options"] == "nosniff"

import socket

import pytest

from tests.llm_server import LLMServer, llm_server  # noqa: F401


@pytest.fixture(autouse=True)
def own_servers_only(monkeypatch):
    """Fails a test in which litellm tries any address but that of a scripted server."""
    own, refused = set(), []
    bind, connect, resolve = LLMServer.server_activate, socket.socket.connect, socket.getaddrinfo

    def check(host, port):
        if (host, port) not in own:
            refused.append((host, port))
            raise OSError("not a scripted server")

    def activate(server):
        own.add(server.server_address)
        bind(server)

    def checked_connect(connection, address):
        check(*address[:2])
        connect(connection, address)

    def checked_resolve(host, port, *rest, **options):
        check(host, port)
        return resolve(host, port, *rest, **options)

    monkeypatch.setattr(LLMServer, "server_activate", activate)
    monkeypatch.setattr(socket.socket, "connect", checked_connect)
    monkeypatch.setattr(socket, "getaddrinfo", checked_resolve)
    yield
    assert refused == []

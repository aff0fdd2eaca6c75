"""Hands an approval from a terminal to the gateway whose call it is.

Only that process has the upstream connection, and with it a browser's page or a database's
transaction. It listens on a local socket, whose address and key only its user can read.
"""

import hashlib
import json
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path

from routekit.core.errors import RoutekitError
from routekit.orchestration.record.state import Run
from routekit.system.files import private_file
from routekit.table.home import data_folder

Approve = Callable[[str, bool], Run]
"""Takes an approval's id, and whether to allow its route for the session."""

_GONE = (OSError, EOFError, AuthenticationError)


class Reception:
    """The gateway's side."""

    def __init__(self, session: str, approve: Approve) -> None:
        self._approve = approve
        self._card = _card_of(session)
        self._calls: list[threading.Thread] = []
        self._closed = False
        key = secrets.token_hex()
        self._listener = Listener(authkey=key.encode())
        with private_file(self._card, replace=True) as card:
            json.dump({"address": self._listener.address, "key": key}, card)
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self._card.unlink(missing_ok=True)
        self._listener.close()

    def finish_calls(self) -> None:
        self.close()
        for call in self._calls:
            call.join()

    def _accept(self) -> None:
        while not self._closed:
            with suppress(*_GONE):
                connection = self._listener.accept()
                call = threading.Thread(target=self._answer, args=[connection], daemon=True)
                call.start()
                self._calls = [*filter(threading.Thread.is_alive, self._calls), call]

    def _answer(self, connection: Connection) -> None:
        with connection, suppress(*_GONE):
            try:
                reply: object = self._approve(*json.loads(connection.recv_bytes())).to_stored()
            except RoutekitError as fault:
                reply = [fault.cause, fault.fix]
            connection.send_bytes(json.dumps(reply).encode())


def hand_over(run: Run, approval_id: str, *, for_session: bool) -> Run | None:
    """The run after its gateway has made the call, or None if no gateway takes it."""
    try:
        card = json.loads(_card_of(run.session or "").read_bytes())
        connection = Client(card["address"], authkey=card["key"].encode())
    except _GONE:
        return None
    with connection:
        try:
            connection.send_bytes(json.dumps([approval_id, for_session]).encode())
            reply = json.loads(connection.recv_bytes())
        except _GONE:
            cause = "the gateway ended before it answered, so the call may have been made"
            raise RoutekitError(cause, f"see `routekit runs {run.id}`") from None
    if isinstance(reply, list):
        raise RoutekitError(*reply)
    return Run.from_stored(reply)


def _card_of(session: str) -> Path:
    return data_folder() / "gateways" / hashlib.sha256(session.encode()).hexdigest()[:32]

"""An MCP server's process, and what it left behind if it did not start."""

import os
import threading
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from mcp import StdioServerParameters, stdio_client

from routekit.orchestration.handlers.mcp.servers import Server
from routekit.store.privacy.masking import mask, secret_values

_KEPT_BYTES = 8000
_SHOWN_CHARACTERS = 800
_SHORTEST_SECRET = 6


class Process:
    """Its log is text from elsewhere, which must not redraw an approval prompt, so only the end of
    it is kept, in memory."""

    def __init__(self, server: Server, base: Path) -> None:
        self._server, self._base = server, base
        self._tail = b""
        self._reader: threading.Thread | None = None
        self._process: Any = None

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[Any]:
        program, *arguments = self._server["command"]
        parameters = StdioServerParameters(
            command=program,
            args=arguments,
            env=self._server.get("env"),
            cwd=self._base / self._server.get("cwd", "."),
        )
        source, sink = os.pipe()
        self._tail = b""
        self._reader = threading.Thread(target=self._keep_tail, args=(source,), daemon=True)
        self._reader.start()
        with os.fdopen(sink, "w") as log:
            async with (transport := stdio_client(parameters, log)) as streams:
                # The SDK gives no other way to the exit status.
                self._process = transport.gen.ag_frame.f_locals.get("process")  # type: ignore[attr-defined]
                yield streams

    def last_words(self, variables: Mapping[str, str], *, ended_itself: bool) -> str:
        """Once `streams` has been left."""
        if self._reader:
            self._reader.join(0.5)  # A process that it started may hold the pipe open.
        command = self._server["command"]
        flags = dict([*pairwise(command), *(word.split("=", 1) for word in command if "=" in word)])
        given = [*variables.values(), *self._server.get("env", {}).values()]
        secrets = [value for value in given if len(value) >= _SHORTEST_SECRET]
        secrets += secret_values(None, {k.lstrip("-"): v for k, v in flags.items()})
        said = " ".join(mask(self._tail.decode(errors="replace"), secrets).split())
        said = "".join(filter(str.isprintable, said))
        status = getattr(self._process, "returncode", None) if ended_itself else None
        parts = ["" if status is None else f"exit status {status}", said]
        return ": ".join(part[-_SHOWN_CHARACTERS:] for part in parts if part)

    def _keep_tail(self, source: int) -> None:
        with os.fdopen(source, "rb", buffering=0) as pipe:
            while data := pipe.read(65536):
                self._tail = (self._tail + data)[-_KEPT_BYTES:]

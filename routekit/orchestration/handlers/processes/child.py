"""A handler's process: limited in time, memory, output and environment."""

import logging
import os
import selectors
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, Literal, cast

from routekit.orchestration.handlers.call import Call, Result
from routekit.orchestration.handlers.variables import Variables
from routekit.store.privacy.masking import mask, secret_values

logger = logging.getLogger(__name__)

Ending = Literal["line", "exit", "timeout", "overflow"]

_GUARD = [sys.executable, "-I", "-S", str(Path(__file__).with_name("guard.py"))]
_CHUNK = 65536
_KEPT_ERROR_BYTES = 8000
_SHOWN_ERROR_CHARACTERS = 800


def listed_environment(call: Call) -> dict[str, str]:
    return {name: os.environ[name] for name in call.route.env if name in os.environ}


def without_environment(call: Call, result: Result) -> Result:
    """A handler may quote a key that `env` gave it, and its result is stored and shown."""
    variables = Variables()
    for name, value in listed_environment(call).items():
        variables.add(name, value)
    value, error = variables.hide([result.value, result.error], in_result=True)
    return replace(result, value=value, error=error)


def file_name(path: str | Path) -> str:
    """As a child must be given it. Children work in UTF-8, and the disk may be in GBK."""
    return os.fsencode(path).decode(errors="surrogateescape")


def child_arguments(call: Call) -> dict[str, Any]:
    def spelt(value: Any) -> Any:
        return list(map(spelt, value)) if isinstance(value, list) else value and file_name(value)

    return {k: spelt(v) if k in call.route.paths else v for k, v in call.arguments.items()}


class Child:
    def __init__(self, command: Sequence[str], call: Call, environment: Mapping[str, str]) -> None:
        theirs, ours = os.pipe()
        self._lifeline = os.fdopen(ours, "wb", buffering=0)
        max_bytes = int(call.route.max_memory_megabytes * 2**20)
        words = [word.encode(errors="surrogateescape") for word in command]
        try:
            self._process = subprocess.Popen(
                [*_GUARD, str(theirs), str(max_bytes), *words],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=call.base,
                env=environment,
                pass_fds=[theirs],
                start_new_session=True,
            )
        except OSError:
            self._lifeline.close()
            raise
        finally:
            os.close(theirs)
        pipes = (self._process.stdin, self._process.stdout, self._process.stderr)
        self._input, self._output, self._errors = cast(tuple[IO[bytes], ...], pipes)
        os.set_blocking(self._input.fileno(), False)
        self._error_tail = b""
        self._environment = environment

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def exchange(self, call: Call, line: bytes | None = None) -> tuple[Ending, bytes]:
        """Sends a line and reads one back or, given none, reads until the process exits."""
        deadline = time.monotonic() + call.route.timeout
        unsent, output, self._error_tail = memoryview(line or b""), bytearray(), b""
        with selectors.DefaultSelector() as pipes:
            pipes.register(self._output, selectors.EVENT_READ)
            pipes.register(self._errors, selectors.EVENT_READ)
            if line:
                pipes.register(self._input, selectors.EVENT_WRITE)
            else:
                self._input.close()
            while pipes.get_map():
                if (left := deadline - time.monotonic()) <= 0:
                    return "timeout", b""
                for ready, _ in pipes.select(min(left, 3600)):
                    if ready.fileobj is self._input:
                        more = bool(unsent := self._send(unsent))
                    else:
                        more = self._receive(ready.fd, output)
                    if not more:
                        pipes.unregister(ready.fileobj)
                if len(output) > call.max_bytes:
                    return "overflow", b""
                if line and output.endswith(b"\n"):
                    return "line", bytes(output)
        return "exit", bytes(output)

    def end(self) -> int:
        """Kills whatever is left, and returns the exit status."""
        with suppress(BrokenPipeError):
            self._lifeline.write(b"\n")  # Closing is not enough if this process has forked.
        for pipe in (self._lifeline, self._input, self._output, self._errors):
            pipe.close()
        return self._process.wait()

    def exit_message(self, call: Call, status: int) -> str:
        return f"exit status {status}: {self._printed(call)}".removesuffix(": ")

    def log_printed(self, call: Call) -> None:
        for line in self._printed(call).splitlines():
            logger.info("%s printed: %s", call.route.id, line)

    def _printed(self, call: Call) -> str:
        """The end of it, cut only after masking, so that no part of a secret is left."""
        secrets = secret_values(call.route.parameters, call.arguments)
        secrets += secret_values(None, self._environment)
        text = mask(self._error_tail.decode(errors="replace"), secrets)
        return text.strip()[-_SHOWN_ERROR_CHARACTERS:]

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            return unsent[os.write(self._input.fileno(), unsent) :]
        except BrokenPipeError:
            return unsent[:0]

    def _receive(self, descriptor: int, output: bytearray) -> bool:
        data = os.read(descriptor, _CHUNK)
        if descriptor == self._output.fileno():
            output += data
        else:
            self._error_tail = (self._error_tail + data)[-_KEPT_ERROR_BYTES:]
        return bool(data)

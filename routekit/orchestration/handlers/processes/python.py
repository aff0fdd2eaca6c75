"""`python`: a function in a child process, which is kept warm for the next call."""

import json
import sys
import threading
from pathlib import Path

from routekit.orchestration.handlers.call import (
    Call,
    Prepared,
    Result,
    failed,
    returned,
    signature,
    timed_out,
    too_large,
)
from routekit.orchestration.handlers.processes.child import (
    Child,
    child_arguments,
    file_name,
    listed_environment,
    without_environment,
)

# -B leaves no __pycache__ in the table's folder, and -u passes on at once what is printed.
_WORKER = [sys.executable, "-BPu", "-Xutf8", str(Path(__file__).with_name("worker.py"))]
_MOST_IDLE = 8


def from_reply(text: str | bytes) -> Result:
    reply = json.loads(text)
    if "error" in reply:
        return failed(reply["error"], cut_short=reply["cut_short"])
    return returned(reply["value"])


class Workers:
    """A worker serves one call at a time, and only one owner, environment and limit."""

    def __init__(self) -> None:
        self._idle: list[tuple[object, Child]] = []
        self._lock = threading.Lock()
        self._most_idle = _MOST_IDLE

    def prepare(self, call: Call, target: str) -> Prepared:
        preview = f"{signature(target, call.arguments)} in {call.base}"
        return Prepared(preview, lambda: without_environment(call, self._run(call, target)))

    def close(self) -> None:
        """A worker that is busy now ends when its call does."""
        self._most_idle = 0
        self._trim()

    def _run(self, call: Call, target: str) -> Result:
        environment = listed_environment(call)
        kind = (call.caller.owner, environment, call.route.max_memory_megabytes)
        command = [file_name(word) for word in (*_WORKER, str(call.base))]
        try:
            child = self._take(kind) or Child(command, call, environment)
        except OSError as error:
            return failed(f"cannot start Python ({error.strerror})")
        request = json.dumps([target, child_arguments(call)]).encode() + b"\n"
        try:
            ending, output = child.exchange(call, request)
        except BaseException:
            child.end()
            raise
        if ending != "exit":
            child.log_printed(call)
        left_children, _, reply = output.partition(b" ")
        if ending == "line" and left_children == b"0":
            with self._lock:
                self._idle.append((kind, child))
            self._trim()
            return from_reply(reply)
        status = child.end()
        if ending == "exit":
            cause = f"the process died with {child.exit_message(call, status)}"
            return failed(cause, cut_short=True)
        if ending == "line":
            return from_reply(reply)
        return timed_out(call) if ending == "timeout" else too_large(call)

    def _take(self, kind: object) -> Child | None:
        with self._lock:
            for entry in reversed(self._idle):
                if entry[0] == kind and entry[1].alive:
                    self._idle.remove(entry)
                    return entry[1]
        return None

    def _trim(self) -> None:
        with self._lock:
            while len(self._idle) > self._most_idle:
                self._idle.pop(0)[1].end()

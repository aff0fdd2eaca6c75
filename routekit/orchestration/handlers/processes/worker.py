"""A script that calls Python handlers: a line of JSON in, a line of JSON out.

It needs the standard library only, and is started in the folder that holds the table.
"""

import json
import os
import sys
from collections.abc import Awaitable, Callable, Mapping
from functools import reduce
from importlib import import_module
from typing import Any


def reply_to(action: Callable[[], Any]) -> str:
    """What came of `action`, as JSON with `value` or `error`."""
    try:
        value = action()
    except BaseException as error:
        said = f"{type(error).__name__}: {error}".removesuffix(": ")
        return _json({"error": said[:1000], "cut_short": isinstance(error, MemoryError)})
    try:
        return _json({"value": value})
    except (TypeError, ValueError, RecursionError, MemoryError) as error:
        return _json({"error": f"the result is not JSON ({error})", "cut_short": True})


def settled(value: Any) -> Any:
    if not isinstance(value, Awaitable):
        return value
    import asyncio

    return asyncio.run(awaited(value))


async def awaited(value: Awaitable[Any]) -> Any:
    return await value


def _json(reply: dict[str, Any]) -> str:
    text = json.dumps(reply, ensure_ascii=False, allow_nan=False, default=_plain)
    return text.encode(errors="replace").decode()


def _plain(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if hasattr(value, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    if hasattr(value, "keys"):
        return dict(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return list(value) if hasattr(value, "__iter__") else str(value)


def _call(base: str, target: str, arguments: Mapping[str, Any]) -> Any:
    module, _, name = target.partition(":")
    os.chdir(base)  # An earlier call may have left it.
    try:
        function: Any = reduce(getattr, name.split("."), import_module(module))
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error} in {base} or in {sys.prefix}") from None
    return settled(function(**arguments))


def _has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)  # macOS has no `waitid` before Python 3.13.
    except ChildProcessError:
        return False
    return True


def main() -> None:
    # A handler's own input() and print() must not reach the protocol.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path.insert(0, base := sys.argv.pop())
    own_pid = os.getpid()
    for line in requests:
        reply = reply_to(lambda: _call(base, *json.loads(line)))  # noqa: B023
        if os.getpid() != own_pid:  # The handler forked, and this is the copy.
            os._exit(0)
        # A worker that has left processes behind says so, and is then killed along with them.
        print(int(_has_children()), reply, file=replies, flush=True)


if __name__ == "__main__":
    main()

"""A function bound in code. It runs in this process, so it can be left behind but not killed."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any

from routekit.orchestration.handlers.call import (
    Call,
    Prepared,
    Result,
    signature,
    timed_out,
    too_large,
)
from routekit.orchestration.handlers.processes.python import from_reply
from routekit.orchestration.handlers.processes.worker import awaited, reply_to, settled

callers_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("loop", default=None)
"""Under `arun`, async functions run on the caller's loop, where their connections live."""


def prepare(call: Call, function: Callable[..., Any]) -> Prepared:
    name = getattr(function, "__qualname__", type(function).__name__)
    return Prepared(signature(name, call.arguments), partial(_run, call, function))


def _run(call: Call, function: Callable[..., Any]) -> Result:
    reply: Future[str] = Future()

    def answer() -> None:
        reply.set_result(reply_to(partial(_value, call, function)))

    threading.Thread(target=copy_context().run, args=[answer], daemon=True).start()
    try:
        text = reply.result(call.route.timeout)
    except TimeoutError:
        return timed_out(call)
    return too_large(call) if len(text.encode()) > call.max_bytes else from_reply(text)


def _value(call: Call, function: Callable[..., Any]) -> Any:
    value = function(**call.arguments)
    if not isinstance(value, Awaitable):
        return value
    # Cancelled just after the wait above gives up, so that the step is `timed_out`.
    limited = awaited(asyncio.wait_for(value, call.route.timeout + 0.1))
    if loop := callers_loop.get():
        return asyncio.run_coroutine_threadsafe(limited, loop).result()
    return settled(limited)

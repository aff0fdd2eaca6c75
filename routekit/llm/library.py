"""litellm, kept quiet and from making requests of its own, with the least effect on an application
that uses it too. What has no setting for one call is changed only while a call is in flight."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

_WHILE_IMPORTING = {
    "LITELLM_OFFLINE_MODE": "true",  # Otherwise it fetches prices and Anthropic's headers.
    "LITELLM_MODE": "PRODUCTION",  # Otherwise it loads any .env above the virtual environment.
}

in_our_call = ContextVar("in_our_call", default=False)
_importing = threading.Lock()


class Loan:
    """An attribute of another library, replaced from the first use until the last one ends."""

    def __init__(self, owner: Any, name: str, replace: Callable[[Any], Any]) -> None:
        self._owner, self._name, self._replace = owner, name, replace
        self._users = 0
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._theirs = getattr(self._owner, self._name)
                self._ours = self._replace(self._theirs)
                setattr(self._owner, self._name, self._ours)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users and getattr(self._owner, self._name) is self._ours:
                setattr(self._owner, self._name, self._theirs)


def litellm() -> Any:
    with _importing:
        return _imported()


@contextmanager
def quietly() -> Iterator[None]:
    """Within it, litellm prints nothing, logs nothing of ours, and fetches no tokenizer."""
    with _importing:
        help_text, tokenizers = _switches()
    before = in_our_call.set(True)
    try:
        with help_text, tokenizers:
            yield
    finally:
        in_our_call.reset(before)


@cache
def _switches() -> list[Loan]:
    names = ("suppress_debug_info", "disable_hf_tokenizer_download")
    return [Loan(_imported(), name, lambda _: True) for name in names]


@cache
def _imported() -> Any:
    theirs = {name: os.environ.get(name) for name in _WHILE_IMPORTING}
    os.environ.update(_WHILE_IMPORTING)
    try:
        import litellm as library
        from litellm.anthropic_beta_headers_manager import get_header_only_betas

        get_header_only_betas("anthropic")  # Loads the bundled list, which is then kept.
    finally:
        for name, value in theirs.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
    # Its log goes to stdout, and may quote a key.
    logging.getLogger("LiteLLM").addFilter(lambda _: not in_our_call.get())
    return library

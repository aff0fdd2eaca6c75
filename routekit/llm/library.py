"""Imports litellm so that it stays quiet and makes no request of its own."""

import os
import threading
import warnings
from functools import cache
from typing import Any

_importing = threading.Lock()


def litellm() -> Any:
    with _importing:
        return _imported()


@cache
def _imported() -> Any:
    os.environ.update(
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
        LITELLM_OFFLINE_MODE="true",
        LITELLM_MODE="PRODUCTION",  # Otherwise it loads any .env above the virtual environment.
        LITELLM_LOG="CRITICAL",  # Its log goes to stdout, and may quote a key.
    )
    # pydantic says this of litellm's own types, on the first call to several providers.
    warnings.filterwarnings("ignore", ".* using the `ReadOnly` qualifier")
    import litellm as library

    library.suppress_debug_info = True  # Its help text goes to stdout too.
    return library

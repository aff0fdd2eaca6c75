"""Imports litellm so that it stays quiet and makes no request of its own."""

import os
from functools import cache
from typing import Any


@cache
def litellm() -> Any:
    os.environ.update(
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
        LITELLM_OFFLINE_MODE="true",
        LITELLM_MODE="PRODUCTION",  # Otherwise it loads any .env above the virtual environment.
    )
    import litellm as library

    library.suppress_debug_info = True  # Its help text goes to stdout.
    return library

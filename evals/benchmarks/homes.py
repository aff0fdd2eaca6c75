"""A home for one benchmark, so that it neither reads nor fills the user's store."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from routekit.system.cache import cache_folder


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Only encoders and their vectors are shared. No LLM, store or collector stays set."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for shared in ("models", "vectors", "lexicons"):
            (cache_folder() / shared).mkdir(parents=True, exist_ok=True)
            Path(home, shared).symlink_to((cache_folder() / shared).absolute())
        for variable in [name for name in os.environ if name.startswith(("ROUTEKIT_", "OTEL_"))]:
            del os.environ[variable]
        os.environ["ROUTEKIT_HOME"] = home
        yield Path(home)

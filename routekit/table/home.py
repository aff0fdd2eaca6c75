"""The per-user folders: caches that can be rebuilt, and data that cannot."""

import os
from pathlib import Path


def cache_folder() -> Path:
    if home := os.environ.get("ROUTEKIT_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("routekit", appauthor=False)


def data_folder() -> Path:
    if home := os.environ.get("ROUTEKIT_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("routekit", appauthor=False)

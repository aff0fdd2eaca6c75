"""The per-user folder for data that cannot be rebuilt.

Keep this import path: `routekit init` has written it into the handlers of users' projects.
"""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("ROUTEKIT_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("routekit", appauthor=False)

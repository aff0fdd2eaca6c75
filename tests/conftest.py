import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

pytest_plugins = ["tests.postgres"]

# No test may reach a provider, a collector or the developer's own settings.
for name in list(os.environ):
    if name.startswith(("ROUTEKIT_", "OTEL_")) or name.endswith(("_API_KEY", "_API_BASE")):
        del os.environ[name]
os.environ.update(
    ORT_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
    LITELLM_OFFLINE_MODE="true",
    LITELLM_MODE="PRODUCTION",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty ROUTEKIT_HOME that shares only encoders, vectors and word lists with other tests."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("models", "vectors", "lexicons"):
        shared = platformdirs.user_cache_path("routekit", appauthor=False) / name
        shared.mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(shared, target_is_directory=True)
    monkeypatch.setenv("ROUTEKIT_HOME", str(folder))
    return folder


@pytest.fixture
def routekit(tmp_path):
    """Runs the real command, by default in the test's own folder."""

    def run(*arguments, stdin=None, cwd=tmp_path, env=None):
        return subprocess.run(
            [sys.executable, "-m", "routekit", *map(str, arguments)],
            input=stdin or "",
            cwd=cwd,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=600,
            check=False,
        )

    return run

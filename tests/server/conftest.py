import subprocess
import sys

import pytest

from tests.server.serving import own_home, serving


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """`routekit init`, then `routekit serve` with every default."""
    folder = tmp_path_factory.mktemp("starter")
    subprocess.run([sys.executable, "-m", "routekit", "init", folder], check=True)
    with serving(folder, env=own_home(folder)) as server:
        yield server

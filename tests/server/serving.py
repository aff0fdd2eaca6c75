"""Runs the real `routekit serve` on a free loopback port."""

import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx2
import platformdirs
from prometheus_client.parser import text_string_to_metric_families

from tests.orchestration.support import eventually


class Server:
    def __init__(self, folder, arguments, env):
        self.folder = folder
        self.process = subprocess.Popen(
            [sys.executable, "-m", "routekit", "serve", "--port", "0", *map(str, arguments)],
            cwd=folder,
            env={**os.environ, **env},
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.log = ""
        self.url = None
        for line in self.process.stderr:
            self.log += line
            if found := re.search(r"serving on (\S+)", line):
                self.url = found[1]
                break
        self._reader = threading.Thread(target=self._read_log)
        self._reader.start()
        self.client = httpx2.Client(base_url=self.url or "", timeout=60, trust_env=False)

    def get(self, path, token=None, **parameters):
        return self.client.get(path, headers=bearer(token), params=parameters)

    def post(self, path, token=None, **body):
        return self.client.post(path, headers=bearer(token), json=body)

    def route(self, text, token=None, **body):
        response = self.post("/v1/route", token, text=text, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def metric(self, name, token=None, **labels):
        families = text_string_to_metric_families(self.get("/metrics", token).text)
        samples = [sample for family in families for sample in family.samples]
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    @contextmanager
    def reloading(self, name="table"):
        """Waits until the edit made inside has been taken up, or refused."""
        start = len(self.log)
        yield
        said = re.compile(f"reloaded the {name}|the {name} cannot be loaded")
        assert eventually(lambda: said.search(self.log, start)), self.log

    def stop(self):
        self.client.close()
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()
            self._reader.join()
            self.process.stderr.close()

    def _read_log(self):
        for line in self.process.stderr:
            self.log += line


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def own_home(folder):
    """The environment for a server that outlives one test, and so that test's home."""
    home = folder / "home"
    home.mkdir()
    for name in ("models", "vectors", "lexicons"):
        shared = platformdirs.user_cache_path("routekit", appauthor=False) / name
        shared.mkdir(parents=True, exist_ok=True)
        (home / name).symlink_to(shared, target_is_directory=True)
    return {"ROUTEKIT_HOME": str(home)}


@contextmanager
def serving(folder, *arguments, env=None):
    server = Server(folder, arguments, env or {})
    try:
        assert server.url, server.log
        yield server
    finally:
        status = server.stop()
    assert status == 0, server.log
    assert "Traceback" not in server.log

"""Made the .sql files beside it: `python write.py`, with routekit 0.1.0 (b82e4cf) on the path.

They are SQLite's own dumps, with `{ROOT}` in place of the folder that held the projects.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
PROGRAM = """
import yaml
from routekit import Router
router = Router.load(yaml.safe_load(open("routes.yaml", encoding="utf-8")))
router.call("remember", {"text": "the stray cat is called Tom"}, pre_approve="remember")
router.route("track A3003", session="stray")
Router.load("routes.yaml").call(
    "remember", {"text": "Ann likes jam"}, pre_approve="remember", owner="app", user="ann"
)
"""


def write(root):
    def python(project, *arguments):
        environment = os.environ | {"ROUTEKIT_HOME": str(root / "home")}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=root / project, env=environment, capture_output=True)
        assert done.stdout or not done.returncode, done.stderr
        return done.stdout

    def routekit(project, *arguments):
        command = ("-m", "routekit", *arguments, "-t", "routes.yaml", "--json")
        return json.loads(python(project, *command))

    for project in ("shop", "bank"):
        (root / project).mkdir()
        shutil.copy(HERE / "routes.yaml", root / project)
    unasked = ("--pre-approve", "remember")
    routekit("shop", "run", "记住我喜欢绿茶", *unasked)
    routekit("shop", "run", "remember the wifi password: Zebra77x", *unasked, "--no-trace")
    routekit("bank", "run", "remember the branch is in Oslo", *unasked)
    routekit("bank", "run", "recall the wifi")
    expired = routekit("bank", "run", "remember the vault opens at nine", *unasked)["id"]
    routekit("shop", "route", "track A1001 express", "--session", "s")
    routekit("bank", "route", "track A2002", "--session", "s")
    python("shop", "-c", PROGRAM)
    routekit("shop", "run", "remember the door is green")
    routekit("shop", "run", "track")
    for file in (root / "home" / "store").glob("*.db"):
        database = sqlite3.connect(file)
        if file.stem == "runs":  # So that only a trace shows one of the notes.
            database.execute("DELETE FROM runs WHERE id = ?", (expired,))
        dump = "\n".join(database.iterdump()).replace(str(root), "{ROOT}")
        assert str(root).encode().hex().upper() not in dump
        (HERE / f"{file.stem}.sql").write_text(dump + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder).resolve())

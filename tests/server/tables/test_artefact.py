import json
import zipfile

import numpy as np
import pytest

from routekit import RoutekitError, Router
from routekit.routing.compiling.compiled import compile_table, save_compiled

TABLE = """
settings: {encoder: english}
routes:
  - {id: weather, examples: [will it rain today, how hot is it outside, is it going to snow]}
  - {id: alarm, keywords: [闹钟], examples: [wake me at six, set an alarm for noon]}
"""
TEXTS = ["do I need an umbrella", "定个闹钟", "wake me up early", "who wrote Hamlet"]


@pytest.fixture
def compiled(tmp_path):
    (tmp_path / "routes.yaml").write_text(TABLE, "utf-8")
    save_compiled(compile_table(tmp_path / "routes.yaml"), tmp_path / "routes.rkc")
    return tmp_path / "routes.rkc"


def test_the_command_writes_what_loads_without_fitting(compiled, routekit, tmp_path, home):
    compiled.unlink()
    assert routekit("compile", "-t", "routes.yaml", "-o", compiled).returncode == 0
    expected = [each.to_dict() for each in Router.load(tmp_path / "routes.yaml").route_many(TEXTS)]
    (tmp_path / "routes.yaml").unlink()
    (home / "compiled").rename(home / "gone")
    arguments = ("route", "-t", compiled, "--batch", "-", "--no-trace")
    result = routekit(*arguments, stdin="\n".join(TEXTS), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert list(map(json.loads, result.stdout.splitlines())) == expected
    assert "onnxruntime" in result.stderr
    assert "sklearn" not in result.stderr
    assert Router.load(compiled, mode="lexical").route("wake me at six").route == "alarm"
    assert not (home / "compiled").exists()


def test_another_version_refuses_it(compiled, monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", lambda _: "99.0")
    with pytest.raises(RoutekitError, match=r"compiled by routekit \d.*; this is 99.0.*compile -o"):
        Router.load(compiled)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-99], lambda data: data.replace(b"ain", b"uin")]
)
def test_a_damaged_one_is_refused(compiled, damage):
    compiled.write_bytes(damage(compiled.read_bytes()))
    with pytest.raises(RoutekitError, match="damaged"):
        Router.load(compiled)


def test_a_pickle_in_it_is_not_read(compiled):
    with zipfile.ZipFile(compiled, "a") as archive, archive.open("dense/more.npy", "w") as member:
        np.save(member, np.array([{}]), allow_pickle=True)
    with pytest.raises(RoutekitError, match="damaged"):
        Router.load(compiled)


@pytest.mark.parametrize(
    "name", ["routes.yaml", "new.yml", "notes.txt", ".", "notes.txt/routes.rkc"]
)
def test_it_replaces_nothing_but_another_artefact(compiled, tmp_path, name):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(RoutekitError):
        save_compiled(compile_table(compiled), tmp_path / name)
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert (tmp_path / "routes.yaml").read_text("utf-8") == TABLE
    save_compiled(compile_table(compiled), compiled)

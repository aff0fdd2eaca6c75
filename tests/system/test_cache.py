import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from routekit.system import cache
from routekit.system.cache import Cache


def test_a_damaged_entry_is_a_miss(home):
    entries = Cache("compiled")
    entries.store_json("a", {"text": "退款" * 50})
    assert entries.load_json("a") == {"text": "退款" * 50}
    file = home / "compiled" / "a"
    file.write_bytes(file.read_bytes()[:-1] + b"?")
    assert entries.load_json("a") is None


def test_the_least_recently_used_entry_goes_first(home, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 350)
    entries = Cache("compiled")
    for age, name in enumerate("cba"):
        entries.store(name, lambda file: file.write(bytes(100)))
        os.utime(home / "compiled" / name, (100 - age, 100 - age))
    entries.load("a", lambda path: path.read_bytes())
    entries.store("d", lambda file: file.write(bytes(100)))
    assert entries.names("") == ["a", "c", "d"]


def test_an_entry_is_never_seen_half_written():
    entries = Cache("compiled")

    def write(file):
        file.write(b"half")
        file.flush()
        assert entries.load("a", lambda path: path.read_bytes()) is None

    entries.store("a", write)
    assert entries.load("a", lambda path: path.read_bytes()) == b"half"


def test_a_folder_that_cannot_be_written_is_reported_once(home, caplog):
    (home / "compiled").write_text("a file in the way")
    for name in "ab":
        Cache("compiled").store_json(name, 1)
    assert len(caplog.records) == 1


def test_processes_that_compile_at_once_agree(routekit, tmp_path, home):
    (tmp_path / "t.yaml").write_text(
        "settings: {encoder: none}\nroutes: [{id: rain, examples: [will it rain today]}]"
    )
    with ThreadPoolExecutor(3) as pool:
        results = list(
            pool.map(lambda _: routekit("route", "will it rain", "-qt", "t.yaml"), "abc")
        )
    assert [(result.stdout, result.stderr) for result in results] == [("rain\n", "")] * 3
    # The document, its rules, its fit, and its files as they were last read.
    assert len(list((home / "compiled").iterdir())) == 4


def test_the_key_covers_every_folder_that_compiles_a_table():
    steps = ("table.rereading", "matching.rules", "matching.retrieval.fit")
    program = f"import sys, routekit.{', routekit.'.join(steps)}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    folders = {name.split(".")[1] for name in modules if name.startswith("routekit.")}
    assert {*folders, "routing/compiling"} == set(cache.COMPILING_FOLDERS)
    assert all(
        Path(cache.__file__).parents[1].joinpath(f).is_dir() for f in cache.COMPILING_FOLDERS
    )

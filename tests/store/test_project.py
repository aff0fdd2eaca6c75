import json
import shutil
from pathlib import Path

import pytest

from routekit import Router
from routekit.store.llm_cache import LLMCache

TABLE = Path(__file__).parent / "released" / "routes.yaml"


@pytest.fixture
def folders(tmp_path):
    for name in ("shop", "bank"):
        (tmp_path / name / "routes").mkdir(parents=True)
        shutil.copy(TABLE, tmp_path / name / "routes")
    return tmp_path / "shop", tmp_path / "bank"


def remember(router, text, **caller):
    return router.call("remember", {"text": text}, pre_approve="remember", **caller)


def recalled(router, **caller):
    return router.call("recall", {"text": "tea"}, **caller).answer


def test_projects_share_no_note_session_or_run(folders):
    shop, bank = (Router.load(folder / "routes") for folder in folders)
    run = remember(shop, "likes tea")
    shop.route("track A1001", session="s")
    assert bank.list_runs() == []
    assert (recalled(shop), recalled(bank)) == (["likes tea"], [])
    assert shop.route("track it", session="s").arguments == {"order_id": "A1001"}
    assert bank.route("track it", session="s").missing == ("order_id",)
    assert bank.get_run(run.id).status == "done"


def test_folders_with_one_project_name_share(folders, monkeypatch):
    monkeypatch.setenv("ROUTEKIT_PROJECT", "shop")
    old, new = (Router.load(folder / "routes") for folder in folders)
    remember(old, "likes tea")
    assert recalled(new) == ["likes tea"]


def test_a_postgresql_database_is_one_project_unless_one_is_named(folders, postgres, monkeypatch):
    one, replica = (Router.load(folder / "routes") for folder in folders)
    remember(one, "likes tea")
    assert recalled(replica) == ["likes tea"]
    monkeypatch.setenv("ROUTEKIT_PROJECT", "bank")
    assert recalled(Router.load(folders[1] / "routes")) == []


def test_callers_who_name_no_user_share_no_memory(folders):
    router = Router.load(folders[0] / "routes")
    remember(router, "mine is green tea")
    remember(router, "likes black tea", session="a")
    assert recalled(router, session="a") == ["likes black tea"]
    assert recalled(router, session="b") == []
    assert recalled(router, session="b", shared=False) == ["mine is green tea"]
    assert "name the `user`" in remember(router, "tea", shared=True).reason


def test_commands_show_only_this_folder_but_take_any_id(folders, routekit):
    shop, bank = folders
    waiting = json.loads(routekit("run", "remember the tea", "--json", cwd=shop).stdout)
    assert "tea" in routekit("runs", cwd=shop).stdout
    for command in (["runs"], ["trace", "export"], ["trace", "list"], ["trace", "last"]):
        assert routekit(*command, cwd=bank).stdout == ""
    assert "tea" in routekit("runs", "--all-projects", cwd=bank).stdout
    assert "tea" in routekit("trace", waiting["id"], cwd=bank).stdout
    assert routekit("approve", waiting["approval"]["id"], cwd=bank).returncode == 0
    assert recalled(Router.load(shop / "routes")) == ["remember the tea"]
    assert routekit("trace", "export", cwd=bank).stdout == ""


def test_a_table_that_was_used_from_a_folder_counts_as_its_own(folders, routekit):
    shop, bank = folders
    routekit("route", "track A1001", "-t", shop / "routes", cwd=bank)
    assert "A1001" in routekit("trace", "last", cwd=bank).stdout


def test_a_moved_project_claims_what_it_had(folders, routekit):
    shop, _ = folders
    remember(Router.load(shop / "routes"), "likes tea")
    moved = shop.rename(shop.with_name("store"))
    assert "likes tea" in routekit("claim", "--from", shop, cwd=moved).stdout
    assert recalled(Router.load(moved / "routes")) == []
    assert routekit("claim", "--from", shop, "--all", cwd=moved).returncode == 0
    assert recalled(Router.load(moved / "routes")) == ["likes tea"]
    routekit("claim", "--from", ".", "--user", "ann", "--all", cwd=moved)
    assert recalled(Router.load(moved / "routes"), user="ann") == ["likes tea"]


def test_prune_takes_the_text_from_every_store_of_this_project(folders, routekit, home):
    for folder, word in zip(folders, ("aardvark", "buffalo"), strict=True):
        routekit("route", f"track A1001 {word}", "--session", "s", cwd=folder)
        routekit("run", f"track A1001 {word}", cwd=folder)
        LLMCache().put(word, {"reason": word}, str(folder))
    assert routekit("trace", "prune", "--all", cwd=folders[0]).returncode == 0
    for name in ("traces", "sessions", "runs", "llm_cache"):
        stored = b"".join(file.read_bytes() for file in (home / "store").glob(f"{name}.*"))
        assert (name, b"aardvark" in stored, b"buffalo" in stored) == (name, False, True)
    (run,) = Router.load(folders[0] / "routes").list_runs()
    assert [(event["event"], event["route"]) for event in run.audit] == [("call", "track")]

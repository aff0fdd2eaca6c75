import pytest

from routekit.core.errors import RoutekitError
from routekit.evaluation.baseline import read_baseline
from routekit.table.source import read_source


def contents(source):
    return sorted(file.data for file in source.files)


def snapshot(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


def test_a_ref_gives_the_files_of_a_checkout_and_touches_nothing(project):
    routes = project.table.parent
    (routes / "订单 [1]").mkdir()
    (routes / "订单 [1]" / "a.YML").write_text("# nested\n")
    (routes / ".hidden.yaml").write_text("# hidden\n")
    (routes / "notes.md").write_text("notes\n")
    (project.folder / "shared.yaml").write_text("# linked\n")
    (routes / "link.yaml").symlink_to("../shared.yaml")
    committed = contents(read_source("routes"))
    project.commit()
    project.edit("weather", "climate")
    (routes / "new.yaml").write_text("# new\n")
    before = snapshot(project.folder)
    assert contents(read_baseline("main", read_source("routes"))) == committed
    assert len(committed) == 3
    assert snapshot(project.folder) == before


def test_a_single_file_from_another_folder_under_a_hook(project, monkeypatch):
    project.commit()
    committed = project.table.read_bytes()
    project.edit("weather", "climate")
    monkeypatch.chdir("evals")
    monkeypatch.setenv("GIT_DIR", ".git")
    assert contents(read_baseline("HEAD", read_source("../routes/table.yaml"))) == [committed]


@pytest.mark.parametrize("ref", ["mian", "", "--output=written", "--all", "^main", "main..main"])
def test_what_is_no_ref_is_refused(project, ref):
    project.commit()
    before = snapshot(project.folder)
    with pytest.raises(RoutekitError, match="neither a path nor a git ref"):
        read_baseline(ref, read_source("routes"))
    assert snapshot(project.folder) == before


def test_a_name_that_is_both_is_refused(project):
    project.commit()
    project.git("branch", "routes")
    with pytest.raises(RoutekitError, match="both a path and a git ref"):
        read_baseline("routes", read_source("routes"))


def test_a_linked_folder_is_not_silently_left_out(project):
    project.cases()
    (project.table.parent / "more").symlink_to("../evals")
    project.commit()
    with pytest.raises(RoutekitError, match="routes/more is a link"):
        read_baseline("main", read_source("routes"))


def test_faults_name_the_ref(project):
    project.cases({"text": "hi"})
    project.edit("risk:", "rsk:")
    project.commit()
    project.edit("rsk:", "risk:")
    assert "main:routes/table.yaml:14" in project.error("eval", "--against", "main")
    project.table.parent.rename("moved")
    assert "no moved at `main`" in project.error("eval", "-t", "moved", "--against", "main")


def test_a_path_needs_no_repository(project):
    (project.folder / "old.yaml").write_text("# old\n")
    assert contents(read_baseline("old.yaml", read_source("routes"))) == [b"# old\n"]

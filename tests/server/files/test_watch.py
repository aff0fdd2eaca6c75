from types import SimpleNamespace

from routekit.server.files.watch import Watched, files_state


def test_each_kind_of_edit_changes_a_folders_state(tmp_path):
    for release in ("one", "two"):
        (tmp_path / release).mkdir()
        (tmp_path / release / "a.yaml").write_text("same")
    link = tmp_path / "routes"
    link.symlink_to("one")
    edits = [
        lambda: (link / "a.yaml").write_text("longer"),
        (link / "b.yml").touch,
        (link / "b.yml").unlink,
        link.unlink,
        lambda: link.symlink_to("two"),
    ]
    for edit in edits:
        before = files_state(link)
        edit()
        assert files_state(link) != before
    before = files_state(link)
    (link / ".a.yaml.swp").touch()
    assert files_state(link) == before


def test_a_file_is_loaded_once_it_has_stopped_changing_and_the_old_value_is_retired():
    states, coming, retired = ["old"], ["half", "whole", "whole", "whole"], []

    def next_poll(_):
        if not coming:
            return True
        states.append(coming.pop(0))
        return False

    watched = Watched("table", lambda: states[-1], lambda: states[-1], retired.append)
    watched.watch(SimpleNamespace(wait=next_poll))
    assert (watched.value, watched.reloads, retired) == ("whole", 1, ["old"])

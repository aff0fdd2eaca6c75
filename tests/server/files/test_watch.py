from routekit.server.files.watch import files_state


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

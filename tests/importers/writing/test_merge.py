from pathlib import Path


def tools(**descriptions):
    return [{"name": name, "description": text} for name, text in descriptions.items()]


def test_importing_again_changes_nothing(project):
    project.take("t.json", tools(a="A.", b="Several\nlines."))
    first = project.text
    assert "up to date" in project.run("t.json")
    assert project.text == first


def test_edits_stay_and_upstream_changes_are_shown(project):
    project.take("v1.json", tools(a="A.", b="B.", c="C.", d="D.", e="E."))
    project.edit("risk: dangerous", "risk: read  # reviewed\n    keywords: [甲]")
    project.edit("B.", "My own words.")
    project.edit("id: c", "id: renamed")
    unwanted = project.text.split("\n\n")[3]
    project.edit(unwanted, "  # d is not for us")
    summary = project.take("v2.json", tools(a="A2.", b="B2.", c="C2.", d="D2.", f="F."))
    assert {route.id: route.description for route in project.table.routes} == {
        "a": "A2.",
        "b": "My own words.",
        "renamed": "C2.",
        "e": "E.",
        "f": "F.",
    }
    assert "risk: read  # reviewed\n    keywords: [甲]" in project.text
    assert "# d is not for us" in project.text
    for said in (
        '~ a: description: "A." -> "A2."',
        'kept your "My own words."; upstream now has "B2."',
        "+ f (dangerous)",
        "- e: gone upstream; kept",
        "since you removed them: d",
        "so check it: a",
    ):
        assert said in summary
    assert "up to date" in project.run("v2.json")


def test_a_raised_risk_survives_upstream_agreeing_and_then_differing(project):
    source = [{"name": "a", "description": "A.", "annotations": {"readOnlyHint": True}}]
    project.take("t.json", source, "--trusted")
    project.edit("risk: read", "risk: dangerous")
    project.run("t.json")
    project.run("t.json", "--trusted")
    assert project.routes["a"].risk == "dangerous"


def test_prune_removes_only_what_nobody_edited(project):
    project.take("t.json", tools(a="A.", b="B.", c="C."))
    project.edit("C.", "C.\n    keywords: [mine]")
    project.take("t.json", tools(a="A."), "--prune")
    assert set(project.routes) == {"a", "c"}


def test_examples_merge_one_by_one(project):
    project.take("a.csv", "text,label\none,x\ntwo,x\nthree,x\n")
    project.edit("- two", "- mine  # why")
    project.take("a.csv", "text,label\ntwo,x\nthree,x\nfour,x\n")
    assert project.routes["x"].examples == ("one", "mine", "three", "four")
    project.run("a.csv", "--prune")
    assert project.routes["x"].examples == ("mine", "three", "four")
    assert "- mine  # why" in project.text


def test_ids_avoid_a_persons_routes_and_other_sources(project):
    Path("routes").mkdir()
    Path("routes/main.yaml").write_text("routes: [{id: a, description: Mine.}]")
    own = "# my file\nroutes:\n- id: b  # mine\n  description: Mine too.\n"
    project.output.write_text(own)
    project.take("t.json", tools(a="A.", b="B.", c="C."))
    project.take("other.json", tools(c="Other.", z="Z."))
    assert set(project.routes) == {"a", "b", "x_a", "x_b", "c", "other_c", "z"}
    assert project.text.startswith(own)
    assert "up to date" in project.run("t.json")


def test_a_neighbour_outside_the_table_is_pointed_out(project, caplog):
    project.take("t.json", tools(a="A."), output="mine/one.yaml")
    project.run("t.json", output="mine/two.yaml")
    assert "one.yaml also has `a`" in caplog.text
    assert "`three_a`" in project.run("t.json", "-t", "mine", output="mine/three.yaml")


def test_a_file_that_is_no_table_is_never_overwritten(project):
    content = "- {name: a, description: A.}\n"
    assert "not a valid table" in project.take("t.yaml", content, output="t.yaml", status=2)
    assert Path("t.yaml").read_text() == content
    assert "name a .yaml file" in project.run("t.yaml", output="notes.txt", status=2)


def test_a_change_that_would_break_the_table_is_refused(project):
    project.take("t.json", tools(a="A.", b="B."))
    Path("routes/main.yaml").write_text("routes: [{id: m, description: M., fallback: b}]")
    assert "unknown route `b`" in project.take("t.json", tools(a="A."), "--prune", status=2)
    assert "b" in project.routes


def test_a_dry_run_shows_text_as_text_and_writes_nothing(project):
    shown = project.take("t.json", tools(a="\x1b[2J[red]"), "--dry-run")
    assert '+    description: "\\x1b[2J[red]"' in shown
    assert not project.output.exists()

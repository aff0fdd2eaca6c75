from routekit.core.table import Route, Table
from routekit.evaluation import suite


def test_a_file_that_may_hold_cases_is_not_passed_over_in_silence(tmp_path, monkeypatch):
    (tmp_path / "a.jsonl").write_text('{"text": "hi"}')
    for name in ("b.json", "c.XLSX", "README.md", ".d.json"):
        (tmp_path / name).write_text("[]")
    mentioned = []
    monkeypatch.setattr(suite.logger, "warning", lambda _, file, *rest: mentioned.append(file.name))
    assert len(suite.load_suite([tmp_path], Table((Route("a"),)))) == 1
    assert mentioned == ["b.json", "c.XLSX"]

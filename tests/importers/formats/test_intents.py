from pathlib import Path

import pytest

RASA = """\
version: "3.1"
nlu:
- intent: fly
  examples: |
    - fly to [Oslo](city) from [LA]{"entity": "city", "value": "Los Angeles"}
    # a remark
    - 飞[北京][{"entity": "city"}, {"entity": "goal"}] [soon] (please)
- synonym: Oslo
  examples: |
    - Christiania
- intent: yes
  examples:
  - text: |
      ok
    metadata: {mood: good}
  - 123
- intent: fly
  examples: |
    - book a flight
- intent: out_of_scope
  examples: |
    - tell me a joke
"""


def test_rasa(project):
    summary = project.take("nlu.yml", RASA)
    assert {route.id: route.examples for route in project.table.routes} == {
        "fly": ("fly to Oslo from LA", "飞北京 [soon] (please)", "book a flight"),
        "yes": ("ok", "123"),
    }
    assert project.table.out_of_scope == ("tell me a joke",)
    assert "1 `synonym`" in summary
    refusal = project.take("nlu.yml", RASA.replace("- book", "book"), status=2)
    assert "nlu.yml:18: the example `book a flight`" in refusal


@pytest.mark.parametrize("wrap", [lambda routes: routes, lambda routes: {"routes": routes}])
def test_semantic_router(project, wrap):
    schema = {"type": "object", "properties": {"zone": {"type": "string"}}}
    function = {"type": "function", "function": {"name": "f", "parameters": schema}}
    routes = [
        {"name": "chat", "utterances": ["hi", " "], "description": None, "function_schemas": None},
        {"name": "time", "utterances": ["what time is it"], "function_schemas": [function]},
    ]
    project.take("layer.json", wrap(routes))
    chat, time = project.table.routes
    assert (chat.examples, chat.risk) == (("hi",), "read")
    assert (time.parameters, time.risk) == (schema, "dangerous")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text,label\n退钱,refund\n007,7\nmoney back,refund\njoke,null\n"),
        (
            "a.csv",
            "\ufeffMine\r\nIntent;Text\r\nrefund;退钱\r\n;\r\n7;007\r\nＲefund. ;money\xa0back\r\n",
        ),
        ("a.tsv", "文本\t意图\n退钱\trefund\n007\t7\nmoney back\trefund\nnot labelled\t\n"),
        (
            "a.jsonl",
            '{"text": "退钱", "route": "refund"}\n{"text": "007", "label": 7}\n'
            '{"text": "money back", "label": 0, "label_text": "refund"}\n',
        ),
    ],
)
def test_labelled_rows(project, name, content):
    summary = project.take(name, content)
    found = {route.id: route.examples for route in project.table.routes}
    assert found == {"refund": ("退钱", "money back"), "7": ("007",)}
    assert project.table.out_of_scope == ("joke",) * ("joke" in content)
    assert ("left out 1 row" in summary) == ("not labelled" in content)


def test_rows_with_no_label_column_are_refused(project):
    assert "no row has a label" in project.take("a.csv", "text,kind\nhi,greet\n", status=2)


def test_skills(project):
    skills = {
        "pdf/SKILL.md": "---\r\nname: pdf\r\ndescription: Use when: a PDF, #1\r\n---\r\n# Body",
        "deep/表格/skill.md": "\ufeff---\ndescription: >\n  处理表格\n  and sheets\n---\n",
        "pdf/README.md": "Not a skill.",
    }
    for name, text in skills.items():
        Path("skills", name).parent.mkdir(parents=True, exist_ok=True)
        Path("skills", name).write_bytes(text.encode())
    project.run("skills")
    assert [(route.id, route.kind, route.description) for route in project.table.routes] == [
        ("pdf", "skill", "Use when: a PDF, #1"),
        ("表格", "skill", "处理表格 and sheets"),
    ]
    Path("skills/pdf/SKILL.md").write_text("# PDF")
    assert "SKILL.md:1: the skill has no front matter" in project.run("skills", "--prune")
    assert set(project.routes) == {"pdf", "表格"}
    assert "no front matter" in project.run("skills/pdf", status=2)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def test_a_project_s_hidden_skills_are_found_once_and_its_libraries_are_not(project):
    folders = (".claude/skills/a", ".codex/skills/a", "web/.agents/skills/b", ".git/c")
    folders += ("node_modules/x/.claude/skills/d", "env/lib/e")
    write({f"{folder}/SKILL.md": "---\ndescription: Does it.\n---\n" for folder in folders})
    write({"env/pyvenv.cfg": "", ".claude/skills/bad/SKILL.md": "---\nname: [\n---\n"})
    Path("web/again").symlink_to("..")
    assert "left out .claude/skills/bad/SKILL.md" in project.run(".")
    assert list(project.routes) == ["a", "b"]


def test_a_rasa_project(project):
    def nlu(intent, example):
        return f"version: '3.1'\nnlu:\n- intent: {intent}\n  examples: |\n    - {example}\n"

    files = {
        "domain.yml": "intents: [greet]",
        "data/nlu.yml": nlu("greet", "hi"),
        "data/nlu/more.yml": nlu("greet", "你好"),
        "data/nlu/faq.yaml": nlu("faq/price", "how much"),
        "data/nlu/none.yml": nlu("out_of_scope/other", "a joke"),
        "data/nlu/empty.yml": "nlu:\n",
        "data/stories.yml": "stories: [",
        "tests/test_nlu.yml": nlu("greet", "held out"),
    }
    write({f"bot/{name}": text for name, text in files.items()})
    project.run("bot")
    found = {route.id: set(route.examples) for route in project.table.routes}
    assert found == {"greet": {"hi", "你好"}, "faq/price": {"how much"}}
    assert project.table.out_of_scope == ("a joke",)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_skill_with_other_line_ends(project, line_end):
    project.take("SKILL.md", line_end.join(["---", "name: a", "description: b c", "---", "d"]))
    assert project.routes["a"].description == "b c"


def test_rows_that_are_all_left_out_say_why(project):
    assert "no text, no label" in project.take("a.csv", "text,label\nhi,\n", status=2)


def test_files_with_names_in_another_encoding(project):
    project.take("\udcc0\udcfd.csv", "text,label\nhi,greet\n", output="routes/\udcb3\udcf6.yaml")
    assert project.routes["greet"].examples == ("hi",)


def test_another_programs_yaml_means_what_yaml_says(project):
    project.take("tools.yaml", "- name: a\n  description: Sorts\n    - by name #1 note\n")
    assert project.routes["a"].description == "Sorts - by name"

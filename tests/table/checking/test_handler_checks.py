import pytest

from routekit import TableError
from routekit.table.reader import load_table

ROUTES = """\
routes:
  - id: fetch
    description: Fetch rows.
    parameters: {properties: {city: {type: string}}, required: [city]}
    outputs: {properties: {rows: {type: array}}}
  - id: write
    description: Write a text.
    parameters: {properties: {title: {type: string}, rows: {type: array}}}
  - id: tool
    description: A tool.
    risk: read
    parameters: {properties: {order_id: {type: string}}}
"""
NEXT_LINE = ROUTES.count("\n") + 1
FETCH = "{route: fetch, arguments: {city: Oslo}}"


def faults(tmp_path, text):
    (tmp_path / "t.yaml").write_text(ROUTES + text, "utf-8")
    with pytest.raises(TableError) as caught:
        load_table(tmp_path / "t.yaml")
    return [(fault.location.line, f"{fault.cause}: {fault.fix}") for fault in caught.value.faults]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("handler: {command: ['{order_id}']}", "would choose the program"),
        ("handler: {command: [a, '--id={ordr_id}']}", "did you mean `order_id`"),
        ("handler: {command: [a, '{city}']}", "`city` is not a declared argument"),
        ("handler: {http: {url: 'https://{order_id}.example/a'}}", "would choose the host"),
        ("handler: {http: {url: '${BASE}{order_id}'}}", "would choose the host"),
        ("handler: {http: {url: 'https://a.example/{city}/b'}}", "not a declared argument"),
        ("handler: {http: {url: 'file:///a'}}", "start it with https://"),
        ("handler: {http: {url: 'https://a.example', json: 1, form: {}}}", "one body"),
        ("handler: {mcp: {server: git, tool: log}}", "unknown server `git`"),
        ("handler: {agent: {instructions: Go., routes: [fech]}}", "did you mean `fetch`"),
        ("handler: {plan: weekly}", "unknown plan `weekly`"),
        ("handler: {memory: {action: recall}}", "takes the argument `text`"),
        ("paths: {file: docs}", "`file` is not a declared argument"),
        ("env: [KEY=secret]", "only the variable's name"),
        ("fallback_consent: true", "with no `fallback`"),
    ],
)
def test_handler_faults(tmp_path, line, words):
    ((found_at, message),) = faults(tmp_path, f"    {line}\n")
    assert (found_at, words in message) == (NEXT_LINE, True), message


def test_braces_in_a_script_are_text(tmp_path):
    handler = """    handler: {command: [awk, 'BEGIN {print} {print $1} {"a": 1}', '{order_id}']}"""
    (tmp_path / "t.yaml").write_text(ROUTES + handler)
    assert load_table(tmp_path / "t.yaml")[0].by_id["tool"].handler


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("{route: wirte}", "did you mean `write`"),
        ("{route: write, arguments: {rows: '{fetch.row}'}}", "nothing produces `fetch.row`"),
        ("{route: write, arguments: {title: '{week}'}}", "nothing produces `week`"),
        ("{route: write, arguments: {title: '{fetch.rows}'}}", "is of type array"),
        ("{route: write, arguments: {rows: 3}}", "not of type 'array'"),
        ("{route: write, arguments: {titel: a}}", "takes no `titel`"),
        ("{route: write, if_not_empty: count}", "nothing produces `count`"),
        ("{route: write, after: [count]}", "nothing produces `count`"),
        ("{id: again, route: fetch}", "`fetch` needs `city`"),
        (FETCH, "is taken by another step"),
    ],
)
def test_plan_faults(tmp_path, step, words):
    text = f"plans:\n  p:\n    steps:\n      - {FETCH}\n      - {step}\n"
    ((found_at, message),) = faults(tmp_path, text)
    assert (found_at, words in message) == (NEXT_LINE + 4, True), message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "plans: {p: {steps: [{route: write, after: [tool]}, {route: tool, after: [write]}]}}",
            "wait for one another",
        ),
        ("    handler: {plan: p}\nplans: {p: {steps: [{route: tool}]}}", "plans start one another"),
        ("settings: {run: {max_steps: 1}}\nplans: {p: {steps: [{route: tool}]}}", "budget of 1"),
        ("servers: {git: {command: [a], url: 'https://a.example'}}", "exactly one of"),
    ],
)
def test_faults_of_a_whole(tmp_path, text, words):
    ((_, message),) = faults(tmp_path, text)
    assert words in message

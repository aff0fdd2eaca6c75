import json

import pytest

from routekit.core.errors import RoutekitError
from routekit.learning.drafting.answers import read_answers
from routekit.learning.drafting.plan import plan
from routekit.learning.drafting.prompts import chat_prompt
from routekit.routing.compiling.compiled import compile_table
from routekit.system.files import SourceFile

ROUTES = [
    {"id": "lights_on", "description": "Turn the lights on.", "examples": ["lamp on", "开灯"]},
    {"id": "lights_off", "description": "Turn the lights off."},
]
WANTED = {
    "lights_on": ["It's dark, isn't it?", "屋里太黑了，看不见"],
    "lights_off": ["kill the lamp: bedtime"],
    "out_of_scope": ["order new bulbs"],
}
COMPACT = json.dumps(WANTED, ensure_ascii=False)
PRETTY = json.dumps(WANTED, ensure_ascii=False, indent=2)
(DARK, BLACK), (KILL,), (BULBS,) = WANTED.values()

ANSWERS = {
    "bare": COMPACT,
    "escaped": json.dumps(WANTED),
    "fenced": f'Sure! Here [as asked]:\n\n```json\n{PRETTY}\n```\n\nNotes:\n- I left "x" out.',
    "no fence": f'json\nCopy code\n{PRETTY}\nI avoided "lamp on", and {{braces}}. More?',
    "thoughts": f'<think>Perhaps {{"lights_on": ["no"]}}</think>\n{PRETTY}',
    "windows": "\ufeff" + PRETTY.replace("\n", "\r\n"),
    "hard spaces": PRETTY.replace("  ", "\xa0\xa0"),
    "curly": "".join(a + b for a, b in zip(COMPACT.split('"'), [*"“”" * 7, ""], strict=True)),
    "wide marks": COMPACT.replace('", "', '"，"').replace('": ', '"：').replace("], ", "]，"),
    "comments": PRETTY.replace('"\n', '",\n').replace("[\n", "[ // English first\n"),
    "markdown escapes": PRETTY.replace("_", "\\_").replace("[", "\\[").replace("]", "\\]"),
    "bold": COMPACT.replace("lamp", "**lamp**"),
    "python": repr(WANTED),
    "wrapped": json.dumps({"routes": WANTED, "note": "twelve each"}),
    "by language": json.dumps(WANTED | {"lights_on": {"English": [DARK], "zh": [BLACK]}}),
    "records": json.dumps(
        [{"examples": texts, "id": name, "keywords": ["x"]} for name, texts in WANTED.items()]
    ),
    "block a route": "\n".join(
        f"**{name}**\n```json\n{json.dumps({name: texts})}\n```" for name, texts in WANTED.items()
    ),
    "list a route": "\n".join(
        f"### {name}\n```json\n{json.dumps(texts, indent=1)}\n```" for name, texts in WANTED.items()
    ),
    "continued": (
        f'```json\n{{"lights_on": ["{DARK}", "{BLACK}"],\n"lights_off": ["do not\n```\n'
        f'continue\n```json\n"lights_off": ["{KILL}"],\n"out_of_scope": ["{BULBS}"]}}\n```'
    ),
    "yaml": (
        f'```yaml\nlights_on:\n  - "{DARK}"\n  - {BLACK}\nlights_off:\n  - "{KILL}"\n'
        f"out_of_scope:\n  - {BULBS}\n```"
    ),
    "table's yaml": (
        f"routes:\n  - id: lights_on\n    examples:\n      - {DARK}\n      - {BLACK}\n"
        f"  - id: lights_off\n    examples:\n      - '{KILL}'\nout_of_scope:\n  - {BULBS}"
    ),
    "headings": (
        f"Here you go:\n\n### 1. `lights_on` (2 requests)\n\n**English:**\n1. {DARK}\n\n中文：\n"
        f"1、{BLACK}\n\n**Lights off**\n* “{KILL}”\n\n---\n## Near-misses\n- {BULBS}\n\n"
        "Shall I write more?\n\n## Tips\n- Review them"
    ),
    "from the screen": (
        f"lights_on\n{DARK}\n{BLACK}\n\nlights_off\n\n{KILL}\nout_of_scope\n{BULBS}\n\nAny more?"
    ),
    "grid": (
        f"| Route | Language | Request |\n|---|---|---|\n| `lights_on` | en | {DARK} |\n"
        f"| lights_on | 中文 | {BLACK} |\n| lights_off | en | {KILL} |\n| none | en | {BULBS} |"
    ),
    "tabs": f"lights_on\t{DARK}\t{BLACK}\nlights_off\t{KILL}\n-\t{BULBS}\n",
}


@pytest.fixture
def table():
    return compile_table({"settings": {"encoder": "none"}, "routes": ROUTES}).table


def read(text, table):
    found = {}
    for lesson in read_answers([SourceFile("a.txt", text.encode())], table).lessons:
        found.setdefault(lesson.route or "out_of_scope", []).append(lesson.text)
    return found


@pytest.mark.parametrize("form", ANSWERS)
def test_an_answer_is_read_however_the_chat_gave_it(form, table):
    assert read(ANSWERS[form], table) == WANTED


def test_a_copied_conversation_gives_only_its_answer(table):
    prompt, _ = chat_prompt(table, plan(table))
    assert read(f"You said:\n{prompt}\nThe assistant said:\n{PRETTY}", table) == WANTED
    with pytest.raises(RoutekitError, match="this is the prompt"):
        read(prompt, table)


@pytest.mark.parametrize("whole", [COMPACT, PRETTY])
def test_an_answer_cut_anywhere_gives_no_half_request(whole, table):
    for end in range(whole.index(DARK) + len(DARK) + 2, len(whole)):
        found = read(whole[:end], table)
        assert any(DARK in texts for texts in found.values()), end
        assert all(texts == WANTED[name][: len(texts)] for name, texts in found.items()), end


@pytest.mark.parametrize(
    "answer",
    [
        '{"lights_on": ["a lamp"], "lihgts_off": ["dark"]}',
        "## lights_on\n- a lamp\n## lihgts_off\n- dark",
        "lights_on\na lamp\nlihgts_off\ndark",
        "lights_on\ta lamp\nlihgts_off\tdark",
    ],
)
def test_a_misspelt_route_is_named_and_lends_its_requests_to_no_other(answer, table, caplog):
    assert read(answer, table) == {"lights_on": ["a lamp"]}
    assert "`lihgts_off`, which is no route: did you mean `lights_off`?" in caplog.text


@pytest.mark.parametrize("answer", ["", "I cannot help with that.", '{"a": ["b"]}', '{"a":' * 9999])
def test_an_answer_with_nothing_in_it_is_an_error(answer, table):
    with pytest.raises(RoutekitError, match=r"a\.txt: no requests"):
        read(answer, table)

import pytest

from routekit.arguments.form import Form
from routekit.core.table import Route


def form(schema, pattern=None, **rest):
    parameters = {"type": "object", "properties": {"x": schema}, **rest}
    return Form(Route("r", parameters=parameters, extract={"x": pattern} if pattern else {}))


TEXT = {"type": "string"}


@pytest.mark.parametrize(
    ("schema", "pattern", "text", "value"),
    [
        (TEXT, r"named (\S+)", "A file  NAMED ReadMe.MD", "ReadMe.MD"),
        (TEXT, r"搜索(.+)", "請搜索臺灣，軟體", "臺灣，軟體"),
        (TEXT, r"[\w.]+@[\w.]+", "给Ｂｏｂ＠ｘ．ｃｎ发信", "Bob@x.cn"),
        (TEXT, r"A\d{4}", "ﬁnd A10\u200b01", "A1001"),
        (TEXT, r"to (\pL+)", "Straße to Zu\u0308rich", "Zu\u0308rich"),
        (TEXT, r"\b[A-Z]{3}\b", "get the bus for LHR", "LHR"),
        (TEXT, r"in ([A-Z]\w+(?: [A-Z]\w+)*)", "In New York tomorrow", "New York"),
        (TEXT, r"\d+", "code 007", "007"),
        (TEXT, r"\d*", "nothing", None),
        ({"type": "integer"}, r"\d+", "5kg of A1001", 5),
        ({"type": "integer"}, r"\d+", "1,200 or 2.5", None),
        ({"type": "integer"}, r"[\d.]+", "2.5", None),
        ({"type": "number"}, r"is (\S+)", "it is 1e999", None),
        ({"type": "number"}, r"is (\S+)", "it is NaN", None),
        ({"type": ["number", "null"]}, r"-?[\d.]+", "set -0.5", -0.5),
        ({"type": "boolean"}, r"urgent: (\w+)", "urgent: NO", False),
        ({"type": "array", "items": {"type": "integer"}}, r"\d+", "rows 3, 5 and 8", [3, 5, 8]),
        (
            {"type": "array", "items": {"enum": ["red", "blue"]}},
            None,
            "Blue or red",
            ["blue", "red"],
        ),
        (
            {"anyOf": [{"enum": ["in_progress"]}, {"type": "null"}]},
            None,
            "In progress",
            "in_progress",
        ),
        ({"enum": [1, 2]}, r"\d", "level 2", 2),
        ({"enum": ["it", "fr"]}, None, "translate it", None),
        ({"enum": ["US", "UK"]}, None, "tell us", None),
        ({"enum": ["US", "UK"]}, None, "in the US", "US"),
        ({"enum": ["on", "off"]}, None, "turn it on", "on"),
        ({"enum": ["高", "低"]}, None, "优先级设为高", "高"),
        ({"enum": ["高", "低"]}, None, "提高效率", None),
        ({"type": "string", "maxLength": 3}, r"A\d+", "A1001", None),
    ],
)
def test_a_value_is_found_typed_and_checked(schema, pattern, text, value):
    found = form(schema, pattern).read(text).values.get("x")
    assert (found, type(found)) == (value, type(value))


def completed(of, text=""):
    filled = of.read(text)
    return of.complete(filled.values, filled)


def test_a_default_is_checked_and_never_shared():
    assert completed(form({"type": "integer", "default": "all"})) == ({}, ())
    listed = form({"type": "array", "default": []})
    completed(listed)[0]["x"].append(1)
    assert completed(listed) == ({"x": []}, ())


def test_an_invalid_value_is_missing_and_not_replaced_by_the_default():
    limited = form({"type": "integer", "maximum": 9, "default": 1}, r"\d+")
    assert completed(limited, "take 50") == ({}, ("x",))


def test_one_of_several_required_sets_is_enough():
    either = form(TEXT, r"A\d+", anyOf=[{"required": ["x"]}, {"required": ["y", "z"]}])
    assert completed(either) == ({}, ("x",))
    assert completed(either, "A1") == ({"x": "A1"}, ())


@pytest.mark.parametrize(
    ("pattern", "text", "fits"),
    [
        (r"(?:order|单号) ?(\d{5})", "12345", True),
        (r"(?:order|单号) ?(\d{5})", "123", False),
        (r"[(]\((?P<x>a(b|c))\)", "ac", True),
        (r"A\d", "a1", True),
    ],
)
def test_a_bare_value_is_held_against_the_capture_group(pattern, text, fits):
    assert form(TEXT, pattern).slots["x"].fits(text) is fits


@pytest.mark.parametrize(
    "reply",
    [
        *["no idea", "Sorry, I really don't remember.", "why do you ask?", "hmm, not sure yet"],
        *["I'd prefer not to say", "let me check", "none of your business", "you pick", "idk"],
        *[
            "不太清楚诶",
            "我也不知道叫什么",
            "暂时不方便透露",
            "随便吧",
            "为什么要填这个",
            "等会再说",
        ],
    ],
)
def test_a_reply_that_withholds_a_value_is_not_one(reply):
    assert form(TEXT).answer("x", reply) == {}


@pytest.mark.parametrize(
    "reply",
    [
        "No hot water",
        "Can't log in",
        "Forgot my password",
        "Don't Stop Me Now",
        "不知火舞",
        "无法开机",
    ],
)
def test_a_value_may_hold_a_negation(reply):
    assert form(TEXT).answer("x", reply) == {"x": reply}


def test_words_are_never_kept_in_place_of_a_date():
    assert form({"type": "string", "format": "date"}).answer("x", "soonish") == {}

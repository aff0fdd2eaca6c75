import asyncio
import copy

import pytest
from mcp.types import Tool

from routekit import RoutekitError, afilter_tools, filter_tools
from routekit.filtering import _router

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}, "any": True}}
ANTHROPIC = [
    {"name": name, "description": description, "input_schema": SCHEMA}
    for name, description in {
        "sky__tides": "Tide times for a harbour.",
        "post__send": "Send an email.",
        "sky__forecast": "The weather forecast.",
    }.items()
]
FLAT = [
    {"name": t["name"], "description": t["description"], "parameters": SCHEMA} for t in ANTHROPIC
]
FORMS = {
    "anthropic": ANTHROPIC,
    "openai": [{"type": "function", "function": tool} for tool in FLAT],
    "responses": [{"type": "function", **tool, "strict": False} for tool in FLAT],
    "mcp": [Tool(**tool) for tool in ANTHROPIC],
}
ASKED = [{"role": "user", "content": "what is the weather forecast?"}]


@pytest.mark.parametrize("tools", FORMS.values(), ids=FORMS)
def test_the_callers_own_tools_come_back_or_any_format(tools):
    (found,) = filter_tools(tools, ASKED, 1)
    assert found is tools[2]
    for form in ("anthropic", "openai", "responses"):
        assert filter_tools(tools, ASKED, 1, format=form) == FORMS[form][2:]
    assert asyncio.run(afilter_tools(tools, ASKED, 1)) == [found]


def test_called_kept_and_built_in_tools_stay_in_the_order_given():
    tools = [{"type": "web_search_20250305", "name": "web_search"}, *ANTHROPIC]
    called = {"role": "assistant", "content": [{"type": "tool_use", "name": "sky__tides"}]}
    assert filter_tools(tools, [*ASKED, called], 1, keep="post__send") == tools
    assert filter_tools(tools, ASKED, 1) == [tools[0], tools[3]]
    assert filter_tools([], ASKED) == []


def test_a_list_is_indexed_once_and_again_when_it_is_edited():
    tools, text = copy.deepcopy(ANTHROPIC), "translate this"
    filter_tools(ANTHROPIC, text, 1, encoder="none")
    before = _router.cache_info().misses
    filter_tools(tools, text, 1, encoder="none")
    assert _router.cache_info().misses == before
    for tool in tools:
        kept, tool["description"] = tool["description"], "Translate a text."
        assert filter_tools(tools, text, 1, encoder="none") == [tool]
        tool["description"] = kept


def test_examples_teach_a_tools_words():
    for tool in ANTHROPIC:
        examples = {tool["name"]: ["ping the skipper"]}
        assert filter_tools(ANTHROPIC, "ping the skipper", 1, examples=examples) == [tool]


@pytest.mark.parametrize(
    ("tools", "options", "cause"),
    [
        (ASKED, {}, "has no `name`"),
        ({"tools": ANTHROPIC}, {}, "not a list"),
        (ANTHROPIC, {"keep": ["post_send"]}, "unknown tool `post_send`"),
        (ANTHROPIC, {"format": "gemini"}, "unknown format"),
        ([{"name": "a", "parameters": {"properties": ["x"]}}], {}, "not a mapping"),
        (ANTHROPIC, {"k": 0}, "`k` is 0"),
    ],
)
def test_a_mistake_is_named(tools, options, cause):
    with pytest.raises(RoutekitError, match=cause):
        filter_tools(tools, ASKED, **options)

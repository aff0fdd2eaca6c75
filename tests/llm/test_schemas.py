"""The schemas that reach Anthropic, through litellm's own translation."""

import json

import jsonschema
import pytest

from routekit import Router
from tests.llm_server import Body

PROPERTIES = {
    "size": {"enum": ["S", "M"]},
    "tags": {"type": "array"},
    "count": {"type": ["integer", "null"]},
    "address": {"type": "object", "properties": {"city": {"description": "any"}}},
    "anything": {},
    "labels": {"type": "object"},
}
VALUES = {"size": "S", "tags": ["a"], "count": 2, "address": {"city": "西安"}, "anything": [1]}
VALUES["labels"] = {"team": "a"}


def sent_for(properties, values, llm_server, **options):
    reply = json.dumps({"route": "order", "arguments": values, "reason": ""})
    message = {"id": "1", "model": "m", "role": "assistant", "stop_reason": "end_turn"}
    usage = {"input_tokens": 7, "output_tokens": 3}
    llm_server.script(
        Body(message | {"content": [{"type": "text", "text": reply}], "usage": usage})
    )
    parameters = {"properties": properties, "required": list(properties)}
    route = {"id": "order", "keywords": ["order"], "parameters": parameters}
    table = {"settings": {"encoder": "none"}, "routes": [route]}
    router = Router.load(table, llm="anthropic/claude-sonnet-4-5", **options)
    assert router.route("order").arguments == values
    (call,) = llm_server.calls
    wanted = call.body.get("output_format") or call.body.get("output_config", {}).get("format", {})
    return wanted.get("schema") or call.body["tools"][0]["input_schema"], json.loads(reply)


def values_of(schema):
    for part in (*schema.get("properties", {}).values(), *schema.get("anyOf", ())):
        yield from (part, *values_of(part))
    if "items" in schema:
        yield from (schema["items"], *values_of(schema["items"]))


@pytest.mark.parametrize("mode", ["llm", "hybrid"])
@pytest.mark.parametrize("names", [["size", "count"], list(PROPERTIES)])
def test_every_value_has_a_type_and_the_right_reply_fits(names, mode, llm_server):
    properties, values = ({name: each[name] for name in names} for each in (PROPERTIES, VALUES))
    schema, reply = sent_for(properties, values, llm_server, mode=mode)
    assert all(part.keys() & {"type", "anyOf", "enum"} for part in values_of(schema))
    jsonschema.validate(reply, schema)

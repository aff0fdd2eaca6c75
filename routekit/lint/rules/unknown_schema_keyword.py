"""A misspelt keyword in `parameters`, which JSON Schema silently ignores.

Also an argument written outside `properties`, and a misspelt name in `required`. Other unknown
keywords, such as `x-internal` or OpenAPI's `example`, are left alone.

```yaml
# fails
routes:
  - id: refund
    keywords: [refund]
    parameters: {type: object, properties: {order_id: {type: string}}, requird: [order_id]}
```

```yaml
# passes
routes:
  - id: refund
    keywords: [refund]
    parameters: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
```
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.table.fields.subschemas import Steps, subschemas
from routekit.table.schema import load_schema
from routekit.table.suggestions import nearest

_NEAR = 0.75
_KEYWORDS = frozenset(load_schema()["$defs"]["jsonSchema"]["properties"])
_OF_OTHER_DIALECTS = frozenset(
    """
    example additionalItems dependencies id contentSchema enumNames enumDescriptions xml
    """.split()
)


@rule("error", in_common="have slips in their parameters")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        for path, schema in subschemas(route.parameters):
            for steps, message, fix in _slips(schema):
                yield Finding(
                    f"in the parameters of {quoted(route.id)}, {message}",
                    fix,
                    (subject.at(route, "parameters", *path, *steps),),
                )


def _slips(schema: dict[str, Any]) -> Iterator[tuple[Steps, str, str]]:
    for key, value in schema.items():
        if key in _KEYWORDS or key in _OF_OTHER_DIALECTS or key.startswith("x-"):
            continue
        ignored = f"{quoted(key)} is no JSON Schema keyword, and is ignored"
        if meant := _meant_keyword(key):
            yield (key,), ignored, f"did you mean `{meant}`?"
        elif isinstance(value, dict) and "type" in value:
            yield (key,), ignored, "if it is an argument, put it under `properties`"
    declared, required = schema.get("properties", {}), schema.get("required", ())
    for index, name in enumerate(required):
        if name not in declared and (meant := nearest(name, declared.keys() - required, _NEAR)):
            message = f"`required` names {quoted(name)}, which is not among the `properties`"
            yield ("required", index), message, f"did you mean {quoted(meant)}?"


@lru_cache(maxsize=1024)
def _meant_keyword(key: str) -> str | None:
    return nearest({"min": "minimum", "max": "maximum"}.get(key, key), _KEYWORDS, _NEAR)

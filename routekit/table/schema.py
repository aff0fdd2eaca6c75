"""The JSON Schema that defines a table."""

import json
from functools import cache
from pathlib import Path
from typing import Any

Schema = dict[str, Any]
TABLE_SCHEMA = Path(__file__).with_name("schema.json")


@cache
def load_schema() -> Schema:
    """The schema with each `$ref` replaced by its target, which makes it a cyclic graph.

    Following references at each of a large table's values would triple the time to check it.
    """
    references: list[Schema] = []

    def collect(schema: Schema) -> Schema:
        if isinstance(schema.get("$ref"), str):
            references.append(schema)
        return schema

    root: Schema = json.loads(TABLE_SCHEMA.read_bytes(), object_hook=collect)
    for schema in references:
        schema |= root["$defs"][schema.pop("$ref").removeprefix("#/$defs/")] | schema
    del root["$schema"]
    return root

"""The JSON Schemas that define tables and cases."""

import json
from functools import cache
from pathlib import Path
from typing import Any

Schema = dict[str, Any]
TABLE_SCHEMA = Path(__file__).with_name("schema.json")
CASE_SCHEMA = Path(__file__).with_name("case_schema.json")


@cache
def load_schema(path: Path) -> Schema:
    """The schema with each `$ref` replaced by its target, which makes it a cyclic graph.

    Following references at each of a large table's values would triple the time to check it.
    """
    references: list[Schema] = []

    def collect(schema: Schema) -> Schema:
        if isinstance(schema.get("$ref"), str):
            references.append(schema)
        return schema

    root: Schema = json.loads(path.read_bytes(), object_hook=collect)
    for schema in references:
        schema |= root["$defs"][schema.pop("$ref").removeprefix("#/$defs/")] | schema
    del root["$schema"]
    return root

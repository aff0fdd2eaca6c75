"""Values as YAML that people like to read, and that the table reader reads back the same."""

import math
import re
from collections.abc import Mapping
from typing import Any

import yaml

_OPTIONS: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": math.inf}
_INLINE_LIST_WIDTH = 60
# PyYAML would leave these bare, but they would not be read back as text.
_LOOKS_TYPED = re.compile(r"true|false|-?[0-9.]+e[-+]?[0-9]+", re.IGNORECASE)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_text(self, text: str) -> yaml.Node:
        style = '"' if not text.isprintable() else "'" if _LOOKS_TYPED.fullmatch(text) else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_items(self, items: Any) -> yaml.Node:
        simple = not any(isinstance(item, Mapping | list | tuple) for item in items)
        inline = simple and sum(len(str(item)) + 2 for item in items) <= _INLINE_LIST_WIDTH
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=inline or None)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)
_Dumper.add_representer(tuple, _Dumper.represent_items)


def dump_yaml(value: Any) -> str:
    return str(yaml.dump(value, Dumper=_Dumper, **_OPTIONS))


def dump_inline(value: Any) -> str:
    """`value` on one line, fit to stand inside brackets."""
    return str(yaml.dump([value], Dumper=_Dumper, default_flow_style=True, **_OPTIONS)).strip()[
        1:-1
    ]

"""The prompts, which are the text files beside this one, and the fence around users' text."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def prompt(name: str) -> str:
    return (Path(__file__).parent / f"{name}.txt").read_text("utf-8").strip()


def fenced(tag: str, *values: Any) -> str:
    """Each value as a line of JSON, in which no text can close the tag or open another."""
    lines = [json.dumps(value, ensure_ascii=False, separators=(",", ":")) for value in values]
    body = "\n".join(lines).replace("<", "\\u003c").encode(errors="replace").decode()
    return f"<{tag}>\n{body}\n</{tag}>"

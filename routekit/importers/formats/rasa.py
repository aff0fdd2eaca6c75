"""Rasa's NLU data, versions 2 and 3."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.importers.catalogue import Catalogue
from routekit.importers.conversion.document import NAME, TEXT, checked, list_of, record
from routekit.importers.formats.intents import intent_catalogue
from routekit.system.files import find_files, read_file
from routekit.table.syntax.source_map import Place

_HAS_NLU = re.compile(rb"""(?:^|[\r\n]|\xef\xbb\xbf)["']?nlu["']? *:""")
_EXAMPLE = record("text", text=TEXT) | {"type": ["string", "object"]}
_BLOCK = record(intent=NAME, examples={"anyOf": [TEXT, list_of(_EXAMPLE)]})
# [text](entity), [text]{"entity": ...} and [text][{"entity": ...}, ...]
_ENTITY = re.compile(r"\[([^\[\]]+)\](?:\([^()]+\)|\{[^{}]+\}|\[\s*\{[^\[\]]+\])")


def nlu_files(folder: Path) -> list[Path]:
    """A project trains on `data`, which keeps its test sets out."""
    data = folder / "data" if (folder / "data").is_dir() else folder
    return [f for f in find_files(data, (".yml", ".yaml")) if _HAS_NLU.search(read_file(f).data)]


def read_rasa(*documents: Place) -> Catalogue:
    places = [
        (block, document.below("nlu", at))
        for document in documents
        for at, block in enumerate(checked(document, record(nlu=list_of(_BLOCK))).get("nlu", ()))
    ]
    blocks = [block for block, _ in places]
    catalogue = intent_catalogue(
        (block["intent"].strip(), _ENTITY.sub(r"\1", text))
        for block, place in places
        if "intent" in block
        for text in _examples(block, place)
    )
    others = Counter(next(iter(block), "empty") for block in blocks if "intent" not in block)
    catalogue.notes += [
        f"left out {count} `{kind}` block(s): they are not intents"
        for kind, count in others.items()
    ]
    return catalogue


def _examples(block: dict[str, Any], place: Place) -> list[str]:
    """An intent with none gives one blank, so that it still becomes a route."""
    examples = block.get("examples") or ""
    if isinstance(examples, list):
        return [(item if isinstance(item, str) else item["text"]).strip() for item in examples]
    lines = [line for line in map(str.strip, examples.split("\n")) if line and line[0] != "#"]
    if stray := next((line for line in lines if line[0] != "-"), None):
        cause = f"the example `{stray}` does not start with `- `"
        raise RoutekitError(cause, "add the dash", place.locate("examples"))
    return [line[1:].strip() for line in lines] or [""]

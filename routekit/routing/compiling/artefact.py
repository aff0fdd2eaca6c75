"""A compiled table as one file: arrays and JSON in an .npz archive, checksummed and read without
pickle. Only the build of routekit that wrote one reads it."""

import hashlib
import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from routekit.core.errors import Location, RoutekitError
from routekit.matching.encoder.choice import EncoderChoice, FolderModel, RemoteModel
from routekit.system.cache import compiler_version
from routekit.system.files import reading, write_atomically
from routekit.table.source import TABLE_SUFFIXES

Fitted = Mapping[bool, Mapping[str, Any]]
"""Retrieval's arrays, by whether they are for the encoder."""

_MARK = "routekit-compiled"
_AGAIN = "make it again with this routekit: routekit compile -o FILE"
_PREFIXES = {True: "dense/", False: "lexical/"}


def is_artefact(path: Path) -> bool:
    """Whether `routekit compile` wrote it: a zip archive whose first member has our mark."""
    with reading(path):
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(64)
    return start.startswith(b"PK\3\4") and _MARK.encode() in start


def write_artefact(path: Path, content: Mapping[str, Any], fitted: Fitted) -> None:
    import numpy as np

    members = {_MARK: _packed(_build()), "content": _packed(content)}
    for dense, arrays in fitted.items():
        members |= {_PREFIXES[dense] + name: array for name, array in arrays.items()}
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **members)
    write_atomically(path, archive.getvalue())


def read_artefact(path: Path) -> tuple[dict[str, Any], Fitted]:
    import numpy as np

    where = Location(str(path))
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            built_by = _unpacked(archive[_MARK])
            members = dict(archive) if built_by == _build() else {}
        content = members and _unpacked(members["content"])
    except Exception:  # A damaged archive fails in many ways.
        raise RoutekitError("the compiled table is damaged or cut short", _AGAIN, where) from None
    if not content:
        raise RoutekitError(f"compiled by routekit {built_by}; this is {_build()}", _AGAIN, where)
    fitted = {
        dense: {n.removeprefix(prefix): a for n, a in members.items() if n.startswith(prefix)}
        for dense, prefix in _PREFIXES.items()
    }
    return content, fitted


def check_destination(path: Path) -> None:
    where, fix = Location(str(path)), "choose another name, such as routes.rkc"
    if path.suffix.lower() in TABLE_SUFFIXES:
        raise RoutekitError("a compiled table is not YAML", fix, where)
    if not is_artefact(path) and path.exists() and (not path.is_file() or path.stat().st_size):
        raise RoutekitError("this exists and is not a compiled table", fix, where)


def _build() -> str:
    from importlib.metadata import version

    return f"{version('routekit')} (build {compiler_version()[:12]})"


def mark_of(encoder: EncoderChoice | None) -> str:
    """Unlike its `identity`, the same on another machine."""
    if isinstance(encoder, FolderModel):
        digest = hashlib.sha256()
        for weights in sorted(encoder.folder.glob("*.safetensors")):
            with weights.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()
    if isinstance(encoder, RemoteModel):
        return encoder.model
    return encoder.identity if encoder else ""


def _packed(value: Any) -> Any:
    import numpy as np

    text = json.dumps(value, ensure_ascii=False)
    return np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)


def _unpacked(array: Any) -> Any:
    return json.loads(array.tobytes())

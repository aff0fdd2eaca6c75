"""A compiled table as one file: arrays and JSON in an .npz archive, checksummed and read without
pickle. Only the build of routekit that wrote one reads it."""

import hashlib
import io
import json
import os
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from routekit.core.errors import Location, RoutekitError
from routekit.matching.encoder.choice import EncoderChoice, FolderModel, RemoteModel
from routekit.matching.rules import Rules
from routekit.routing.compiled import ARTEFACT_MARK, CompiledTable, compile_source, is_artefact
from routekit.table.build import build_table
from routekit.table.cache import compiler_version
from routekit.table.files import SourceFile, write_atomically
from routekit.table.source import TABLE_SUFFIXES, TableSource

_AGAIN = "make it again with this routekit: routekit compile -o FILE"
_PREFIXES = {True: "dense/", False: "lexical/"}


def write_artefact(compiled: CompiledTable, path: Path) -> None:
    from routekit.matching.retrieval.fitted import fitted_arrays

    _check_destination(path)
    source, encoder = compiled.source, compiled.encoder()
    content = compile_source(source)[1] | {
        "files": [[file.name, file.text()] for file in source.files],  # For line numbers.
        "digest": source.digest,
        "encoder": _mark_of(encoder),
    }
    members = {ARTEFACT_MARK: _packed(_build()), "content": _packed(content)}
    # Lexical arrays too: a replica that cannot get its encoder goes on with those.
    for choice in {bool(encoder): encoder, False: None}.values():
        arrays = fitted_arrays(compiled.table, choice)
        members |= {_PREFIXES[bool(choice)] + name: array for name, array in arrays.items()}
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **members)
    write_atomically(path, archive.getvalue())


def read_artefact(path: Path) -> CompiledTable:
    where = Location(str(path))
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            built_by = _unpacked(archive[ARTEFACT_MARK])
            members = dict(archive) if built_by == _build() else {}
        content = members and _unpacked(members["content"])
    except Exception:  # A damaged archive fails in many ways.
        raise RoutekitError("the compiled table is damaged or cut short", _AGAIN, where) from None
    if not content:
        raise RoutekitError(f"compiled by routekit {built_by}; this is {_build()}", _AGAIN, where)
    base = Path(os.path.normpath(path.absolute())).parent
    files = tuple(SourceFile(name, text.encode()) for name, text in content["files"])
    table = build_table(content["document"], base)
    source = TableSource(str(path), files, content["digest"], base)
    compiled = CompiledTable(source, table, Rules(table, content["rules"]))
    if _mark_of(compiled.encoder()) != content["encoder"]:
        cause = f"the encoder `{table.settings.encoder}` is not the one it was compiled with"
        raise RoutekitError(cause, "put that model beside it, or compile again", where)
    fitted = {
        dense: {n.removeprefix(prefix): a for n, a in members.items() if n.startswith(prefix)}
        for dense, prefix in _PREFIXES.items()
    }
    return replace(compiled, fitted=fitted)


def _check_destination(path: Path) -> None:
    where, fix = Location(str(path)), "choose another name, such as routes.rkc"
    if path.suffix.lower() in TABLE_SUFFIXES:
        raise RoutekitError("a compiled table is not YAML", fix, where)
    if not is_artefact(path) and path.exists() and (not path.is_file() or path.stat().st_size):
        raise RoutekitError("this exists and is not a compiled table", fix, where)


def _build() -> str:
    return f"{version('routekit')} (build {compiler_version()[:12]})"


def _mark_of(encoder: EncoderChoice | None) -> str:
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
    text = json.dumps(value, ensure_ascii=False)
    return np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)


def _unpacked(array: Any) -> Any:
    return json.loads(array.tobytes())

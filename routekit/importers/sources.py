"""Tells which format a source is in, by its content."""

from collections.abc import Sequence
from pathlib import Path

from routekit.core.errors import Location, RoutekitError
from routekit.importers.catalogue import Catalogue, Options
from routekit.importers.document import has, json_document, yaml_document
from routekit.importers.labelled import read_labelled
from routekit.importers.mcp import read_command, read_config, read_url
from routekit.importers.names import one_line
from routekit.importers.openapi import read_openapi
from routekit.importers.rasa import read_rasa
from routekit.importers.semantic_router import read_semantic_router
from routekit.importers.skills import read_skills
from routekit.importers.tools import read_tools
from routekit.table.cases.rows import CSV_SUFFIXES, JSON_SUFFIXES, WORKBOOK_SUFFIXES
from routekit.table.files import read_file, reading
from routekit.table.source_map import Place

_ROW_SUFFIXES = (*CSV_SUFFIXES, *JSON_SUFFIXES, *WORKBOOK_SUFFIXES)
_FORMATS = (
    "give an mcpServers config, a list of tools, OpenAPI 3, Rasa's nlu.yml, a semantic-router "
    "config, a folder of skills, or a .csv or .jsonl file of text and label"
)


def read_sources(
    source: str | None, command: str | None, options: Options
) -> tuple[dict[str, Catalogue], list[RoutekitError]]:
    """Each source by its name in the table, and the faults of any servers that are down."""
    found = _read(source, options) if source else [read_command(command or "", options)]
    sources: dict[str, Catalogue] = {}
    for catalogue in (each for each in found if isinstance(each, Catalogue)):
        if source and not catalogue.name:
            catalogue.file = one_line(Path(source).absolute().name)
        name = options.name_for(catalogue)
        if name in sources:
            raise RoutekitError(f"two servers would be called `{name}`", "rename one")
        sources[name] = catalogue
    faults = [each for each in found if isinstance(each, RoutekitError)]
    if not faults and not any(catalogue.routes for catalogue in sources.values()):
        notes = [note for catalogue in sources.values() for note in catalogue.notes]
        raise RoutekitError(
            "the source holds no tools, skills or intents", "; ".join(notes) or _FORMATS
        )
    return sources, faults


def _read(source: str, options: Options) -> Sequence[Catalogue | RoutekitError]:
    if source.lower().startswith(("http://", "https://")):
        return [read_url(source, options)]
    path = Path(source)
    with reading(path):
        if path.is_dir() or path.suffix.lower() == ".md":
            return [read_skills(path, options)]
    if path.suffix.lower() in _ROW_SUFFIXES:
        return [read_labelled(path)]
    parse = json_document if path.suffix.lower() == ".json" else yaml_document
    document = parse(read_file(path).text(), source)
    for key in ("mcpServers", "servers"):
        if has(document, key) and not has(document, "openapi") and not has(document, "routes"):
            return read_config(document.below(key), options)
    return [_read_document(document, options)]


def _read_document(document: Place, options: Options) -> Catalogue:
    if has(document, "openapi"):
        return read_openapi(document, options)
    if has(document, "nlu"):
        return read_rasa(document)
    for listing in (document.below("routes"), document):
        if has(listing, 0, "utterances"):
            return read_semantic_router(listing)
    for path in (("tools",), ("result", "tools"), ("functions",)):
        if has(document, *path):
            return read_tools(document.below(*path), trusted=options.trusted)
    if any(has(document, 0, key) for key in ("name", "function", "type")):
        return read_tools(document, trusted=options.trusted)
    where = Location(document.file)
    if has(document, "swagger"):
        raise RoutekitError("this is Swagger 2", "convert it to OpenAPI 3", where)
    if has(document, "routes", 0, "id"):
        raise RoutekitError("this is a route table already", "copy it into your table", where)
    raise RoutekitError("nothing here can be imported", _FORMATS, where)

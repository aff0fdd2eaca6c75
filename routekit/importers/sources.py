"""Tells which format a source is in, by its content."""

import re
from collections.abc import Sequence
from pathlib import Path

from routekit.cases.labels import TEXT_COLUMNS
from routekit.cases.rows import (
    CSV_SUFFIXES,
    JSON_SUFFIXES,
    WORKBOOK_SUFFIXES,
    Line,
    column_name,
    file_lines,
)
from routekit.core.errors import Location, RoutekitError
from routekit.importers.catalogue import ApiOptions, Catalogue, Options
from routekit.importers.conversion.document import has, json_document, lines_document, yaml_document
from routekit.importers.conversion.names import one_line
from routekit.importers.formats.labelled import read_labelled
from routekit.importers.formats.mcp import read_command, read_config, read_url
from routekit.importers.formats.openapi.operations import read_openapi
from routekit.importers.formats.rasa import nlu_files, read_rasa
from routekit.importers.formats.semantic_router import read_semantic_router
from routekit.importers.formats.skills import read_skills, skill_files
from routekit.importers.formats.tools import read_tools
from routekit.orchestration.handlers.mcp.servers import ClientConfig
from routekit.system.files import read_file, reading
from routekit.table.source import TABLE_SUFFIXES
from routekit.table.syntax.json_text import parse_json
from routekit.table.syntax.source_map import Place

_ROW_SUFFIXES = (*CSV_SUFFIXES, *JSON_SUFFIXES, *WORKBOOK_SUFFIXES)
_LISTS_SERVERS = re.compile(r'"(?:mcpServers|servers)"\s*:\s*\{')
_NOT_OF_A_TOOL = {*TEXT_COLUMNS, "tools", "functions", "routes"}
_FORMATS = (
    "give an MCP client's config, a list of tools, OpenAPI, Rasa's NLU data, a semantic-router "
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
        if options.api != ApiOptions() and catalogue.noun != "operation":
            cause = "--tag, --path, --base-url and --set are for an OpenAPI file"
            raise RoutekitError(cause, "leave them out")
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
            return [_read_folder(path, options)]
    suffix = path.suffix.lower()
    if suffix in _ROW_SUFFIXES and not (suffix in JSON_SUFFIXES and _starts_with_a_tool(path)):
        return [read_labelled(path)]
    text = read_file(path).text()
    if suffix == ".toml" or (suffix not in TABLE_SUFFIXES and _LISTS_SERVERS.search(text)):
        config = ClientConfig(path, options.base or Path())
        if config.entries or suffix == ".toml":
            return read_config(config, path, options)
    if suffix in JSON_SUFFIXES or (suffix == ".json" and _starts_with_a_tool(path)):
        return [read_tools(lines_document(path), trusted=options.trusted)]
    parse = json_document if suffix == ".json" else yaml_document
    return [_read_document(parse(text, source), options)]


def _read_folder(path: Path, options: Options) -> Catalogue:
    skills = skill_files(path)
    if (not skills or (path / "domain.yml").exists()) and (files := nlu_files(path)):
        catalogue = read_rasa(*(yaml_document(read_file(f).text(), str(f)) for f in files))
        catalogue.notes += [f"left out the skills in {file.parent.parent}" for file in skills]
        return catalogue
    if not skills:
        fix = "name a folder of skills, a Rasa project, or one file of another format"
        raise RoutekitError("there is no SKILL.md here, and no NLU data", fix, Location(str(path)))
    return read_skills(skills, options)


def _starts_with_a_tool(path: Path) -> bool:
    """On a line of its own. A labelled request may have a `name` too, but it has a text."""
    lines = (line.text for line in file_lines(path) if isinstance(line, Line) and line.text.strip())
    try:
        first = parse_json(next(lines, ""))
    except RoutekitError:
        return False
    keys = set(map(column_name, first)) if isinstance(first, dict) else set()
    return bool(keys & {"name", "function"}) and not keys & _NOT_OF_A_TOOL


def _read_document(document: Place, options: Options) -> Catalogue:
    if has(document, "openapi") or has(document, "swagger"):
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
    if has(document, "routes", 0, "id"):
        raise RoutekitError("this is a route table already", "copy it into your table", where)
    raise RoutekitError("nothing here can be imported", _FORMATS, where)

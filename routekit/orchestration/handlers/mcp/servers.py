"""MCP servers as a table names them: spelt out, or by reference to a client's config file."""

import io
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from routekit.core.errors import Location, RoutekitError
from routekit.system.files import absolute, read_file
from routekit.table.fields.templates import as_text
from routekit.table.syntax.json_text import parse_json, without_comments

Server = Mapping[str, Any]

_LISTINGS = (
    ("mcpServers",),
    ("servers",),
    ("mcp_servers",),
    ("mcp", "servers"),
    ("settings", "mcp", "servers"),
)
_EDITOR_FOLDERS = (".vscode", ".cursor")
_REFERENCE = re.compile(r"\$\{([^{}]+)\}")
_BARE_VARIABLE = re.compile(r"\$([A-Za-z_]\w*)")


def resolve(name: str, server: Server, base: Path) -> Server:
    """A file is read on each call, so that its secrets are never copied into a table."""
    if "config" not in server:
        return server
    config = ClientConfig(base / Path(server["config"]).expanduser(), base)
    return config.server(server.get("name", name))


@dataclass(frozen=True)
class Entry:
    fields: Any
    project: str = ""
    """The folder that it is listed under, in Claude's file."""
    elsewhere: bool = False
    """Whether that project is another than the table's."""
    off: bool = False

    def offers(self, tool: str) -> bool:
        only = self.fields.get("includeTools", self.fields.get("enabled_tools"))
        keys = ("excludeTools", "disabled_tools", "disabledTools")
        barred = [name for key in keys for name in self.fields.get(key) or ()]
        return (only is None or tool in only) and tool not in barred


class ClientConfig:
    """The servers of Claude, Codex, Cursor, Gemini or VS Code, for a table in `base`."""

    def __init__(self, path: Path, base: Path) -> None:
        self._path, self._base = absolute(path), absolute(base)
        self._where = Location(str(path))
        self._document = _parsed(path)
        self._workspace = self._base
        if self._path.parent.name in _EDITOR_FOLDERS and self._path.parent.parent != Path.home():
            self._workspace = self._path.parent.parent
        listings = (_below(self._document, *steps) for steps in _LISTINGS)
        listing = next(filter(None, listings), {})
        if listing and "routes" in self._document:
            raise RoutekitError("this is a route table", "name an MCP client's config", self._where)
        self.entries = _entries(listing) | self._of_projects()
        self.inputs: dict[str, str] = {}
        """The variables that stand in for what VS Code would prompt for, and what each holds."""

    def server(self, name: str) -> Server:
        """In the shape of a table's `servers`."""
        if name not in self.entries:
            fix = f"use one of {', '.join(self.entries)}" if self.entries else "add it"
            raise RoutekitError(f"there is no server `{name}`", fix, self._where)
        entry = self.entries[name]
        try:
            return self._program(entry) if entry.fields.get("command") else self._remote(entry)
        except (AttributeError, KeyError, TypeError):
            fix = "give it a `command` with a list of `args`, or a `url`"
            raise RoutekitError(f"the server `{name}` cannot be read", fix, self._where) from None

    def _of_projects(self) -> dict[str, Entry]:
        """The table's own project overrides the user's servers. Others' are NAME@FOLDER."""
        projects = _below(self._document, "projects")
        around = [folder for folder in projects if self._base.is_relative_to(folder)]
        own, entries = max(around, key=len, default=None), {}
        for folder in projects:
            off = _below(projects, folder).get("disabledMcpServers") or ()
            for name, entry in _entries(_below(projects, folder, "mcpServers")).items():
                key = name if folder == own else f"{name}@{folder}"
                entries[key] = Entry(entry.fields, folder, folder != own, entry.off or name in off)
        return entries

    def _remote(self, entry: Entry) -> Server:
        fields = entry.fields
        headers = self._texts(fields.get("headers") or fields.get("http_headers"))
        for header, variable in (fields.get("env_http_headers") or {}).items():
            if os.environ.get(variable):  # Codex leaves the header out otherwise.
                headers[header] = f"${{{variable}}}"
        if variable := fields.get("bearer_token_env_var"):
            headers["Authorization"] = f"Bearer ${{{variable}}}"
        url = fields.get("httpUrl") or fields.get("serverUrl") or fields["url"]
        return {"url": self._text(url), "headers": headers}

    def _program(self, entry: Entry) -> Server:
        fields = entry.fields
        words = [fields["command"]] + (fields.get("args") or [])
        passed = [v if isinstance(v, str) else v["name"] for v in fields.get("env_vars") or ()]
        env = {name: f"${{{name}}}" for name in passed if os.environ.get(name)}
        if file := fields.get("envFile"):
            from dotenv import dotenv_values

            text = read_file(self._workspace / Path(self._text(file)).expanduser()).text()
            found = dotenv_values(stream=io.StringIO(text), interpolate=False)
            env |= {name: value for name, value in found.items() if value is not None}
        folder = Path(entry.project or self._workspace)
        cwd = self._text(fields.get("cwd") or ".")
        return {
            "command": list(map(self._text, words)),
            "env": env | self._texts(fields.get("env")),
            "cwd": cwd if folder == self._base or cwd.startswith("$") else str(folder / cwd),
        }

    def _texts(self, values: Mapping[str, Any] | None) -> dict[str, str]:
        texts = {key: as_text(value) for key, value in (values or {}).items() if value is not None}
        if self._path.name == "settings.json" and "mcpServers" in self._document:  # Gemini's.
            texts = {key: _BARE_VARIABLE.sub(r"${\1}", text) for key, text in texts.items()}
        return {key: self._text(text) for key, text in texts.items()}

    def _text(self, value: Any) -> str:
        """With the editor's variables filled in. The environment's are left for the last moment."""
        known = {
            "workspaceFolder": str(self._workspace),
            "workspaceRoot": str(self._workspace),
            "workspaceFolderBasename": self._workspace.name,
            "userHome": str(Path.home()),
            "pathSeparator": os.sep,
            "/": os.sep,
        }

        def filled(found: re.Match[str]) -> str:
            kind, _, name = found[1].partition(":")
            if kind == "input":
                return self._input(name)
            if kind in ("command", "config", "workspaceFolder") and name:
                fix = "write the value, or ${env:NAME}"
                raise RoutekitError(f"only VS Code knows {found[0]}", fix, self._where)
            return known.get(found[1], found[0])

        return _REFERENCE.sub(filled, as_text(value))

    def _input(self, name: str) -> str:
        variable = "INPUT_" + re.sub(r"\W+", "_", name).upper()
        inputs = self._document.get("inputs") or _below(self._document, "mcp").get("inputs") or ()
        declared: Any = next((each for each in inputs if each.get("id") == name), {})
        if (default := declared.get("default")) and "{" not in str(default):
            return f"${{{variable}:-{default}}}"
        self.inputs[variable] = str(declared.get("description") or f"the input `{name}`")
        return f"${{{variable}}}"


def _parsed(path: Path) -> Any:
    text, where = read_file(path).text(), Location(str(path))
    if path.suffix.lower() != ".toml":
        return parse_json(without_comments(text), where)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RoutekitError(f"invalid TOML ({error})", "correct it", where) from None


def _below(value: Any, *steps: str) -> dict[str, Any]:
    for step in steps:
        value = value.get(step) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def _entries(listing: dict[str, Any]) -> dict[str, Entry]:
    def is_off(name: str) -> bool:
        fields = _below(listing, name)
        return fields.get("disabled") is True or fields.get("enabled") is False

    return {name: Entry(fields, off=is_off(name)) for name, fields in listing.items()}

"""What a source holds, in the table's own words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from routekit.core.errors import RoutekitError
from routekit.system.files import absolute

Entry = dict[str, Any]
"""A route as it is written in a table."""


@dataclass(frozen=True)
class ApiOptions:
    """Which of an OpenAPI file's operations to read, and how to call them."""

    tags: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    base_url: str = ""
    fixed: dict[str, str] = field(default_factory=dict)
    """The values that are always sent, and are no longer arguments."""

    @classmethod
    def parse(cls, tags: list[str], paths: list[str], base_url: str, settings: list[str]) -> Self:
        if base_url and not base_url.startswith(("http://", "https://", "${")):
            raise RoutekitError("--base-url is not a URL", "start it with https:// or http://")
        if any("=" not in setting for setting in settings):
            raise RoutekitError("--set needs a name and a value", "write it as --set NAME=VALUE")
        fixed = dict(setting.partition("=")[::2] for setting in settings)
        return cls(tuple(tags), tuple(paths), base_url, fixed)


@dataclass(frozen=True)
class Options:
    name_for: Callable[["Catalogue"], str]
    """The name that a source has in the table. Its variables are named after it."""
    trusted: bool = False
    servers: tuple[str, ...] = ()
    """The only servers of an `mcpServers` file to read."""
    timeout: float = 60
    base: Path | None = None
    """What the table's paths are relative to, if that is known."""
    api: ApiOptions = field(default_factory=ApiOptions)

    def from_table(self, path: Path) -> str:
        """Relative where it can be, so that the table works in a colleague's checkout too."""
        path = absolute(path)
        if self.base and path.is_relative_to(self.base):
            return path.relative_to(self.base).as_posix()
        return path.as_posix()


@dataclass
class Catalogue:
    noun: str
    """What the source calls one of its routes."""
    name: str = ""
    """For a live server, its name."""
    file: str = ""
    """For any other source, its file's name."""
    routes: list[Entry] = field(default_factory=list)
    """Under the source's own names, which need not be valid or unique as ids."""
    out_of_scope: list[str] = field(default_factory=list)
    server: dict[str, Any] | None = None
    """How to reach the MCP server whose tools these are. It holds no secret."""
    variables: dict[str, str] = field(default_factory=dict)
    """The environment variables that stand in for secrets, and what each must hold."""
    unread: set[str] = field(default_factory=set)
    """The routes that the source still has, but that could not be read this time."""
    notes: list[str] = field(default_factory=list)
    """Whatever was left out or changed on the way."""

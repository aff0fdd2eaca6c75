"""What a source holds, in the table's own words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from routekit.table.files import absolute

Entry = dict[str, Any]
"""A route as it is written in a table."""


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
    notes: list[str] = field(default_factory=list)
    """Whatever was left out or changed on the way."""

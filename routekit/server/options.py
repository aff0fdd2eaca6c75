"""What a server is started with. All else is read from files, and again when they change."""

from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from routekit.store.project import project_of
from routekit.system.files import absolute


@dataclass(frozen=True)
class TableOptions:
    table: Path
    llm: str | None
    trace: bool

    @property
    def project(self) -> str:
        """Also of a table that is being rolled out, wherever that lies."""
        return project_of(absolute(self.table).parent)


@dataclass(frozen=True)
class Options(TableOptions):
    host: str
    port: int
    allowed_hosts: tuple[str, ...]
    tokens: Path | None
    allow_run: bool
    rollout: Path | None
    max_body_bytes: int
    max_concurrent: int

    @property
    def is_exposed(self) -> bool:
        """Whether other machines may reach it, directly or through a proxy."""
        return not all(map(is_loopback, (self.host, *self.allowed_hosts)))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"

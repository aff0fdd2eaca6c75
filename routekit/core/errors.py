"""The one exception family. Each interface maps it once: the CLI to exit 2, HTTP to a 4xx."""

from dataclasses import dataclass

BAD_PROXY = "the proxy's address must start with http://, https:// or socks5://"


@dataclass(frozen=True, slots=True, order=True)
class Location:
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class RoutekitError(Exception):
    """A fault that the user can mend: what is wrong, how to fix it, and where."""

    def __init__(self, cause: str, fix: str = "", location: Location | None = None) -> None:
        super().__init__(cause, fix, location)
        self.cause = cause
        self.fix = fix
        self.location = location

    def __str__(self) -> str:
        return ": ".join(str(part) for part in (self.location, self.cause, self.fix) if part)

    def lines(self) -> list[str]:
        """One line a fault, for a terminal."""
        return [str(self)]


class TableError(RoutekitError):
    """Every fault of a table, reported together."""

    def __init__(self, faults: list[RoutekitError]) -> None:
        super().__init__(faults[0].cause, faults[0].fix, faults[0].location)
        self.args = (faults,)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        return [str(fault) for fault in self.faults]


class RequestError(RoutekitError):
    """A request that cannot be routed as given."""


class EncoderUnavailableError(RoutekitError):
    """The encoder cannot be fetched or reached. Routing goes on lexically."""


class LLMUnavailableError(RoutekitError):
    """The LLM failed, timed out or is switched off by the circuit breaker."""

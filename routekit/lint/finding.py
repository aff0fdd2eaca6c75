"""What a rule finds, and what a run reports."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from routekit.core.errors import Location

Severity = Literal["error", "warning"]

_LONGEST_QUOTE = 80


@dataclass(frozen=True, slots=True)
class Party:
    """One of the places that a finding is about."""

    route: str | None
    location: Location
    note: str = ""


@dataclass(frozen=True, slots=True)
class Finding:
    message: str
    fix: str
    parties: tuple[Party, ...]
    """The first is where the fix most likely goes."""
    weight: float = 0
    """Ranks the findings of one rule, heaviest first."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """The message's figures, for programs."""

    @property
    def location(self) -> Location:
        return self.parties[0].location

    @property
    def routes(self) -> list[str]:
        return list(dict.fromkeys(party.route for party in self.parties if party.route))


@dataclass(frozen=True, slots=True)
class Problem:
    rule: str
    severity: Severity
    finding: Finding


@dataclass(frozen=True, slots=True)
class Report:
    problems: tuple[Problem, ...]
    """Errors first, then in the order of the rules, then by weight."""
    unlisted: Mapping[str, int] = field(default_factory=dict)
    """By rule, how many lesser findings were left out."""
    skipped: tuple[str, ...] = ()
    """The rules that did not run, or ran in part, for want of an encoder."""
    degraded: bool = False
    """Whether the table has an encoder that failed, so that the report may lack findings."""

    def count(self, severity: Severity) -> int:
        listed = [problem.rule for problem in self.problems if problem.severity == severity]
        return len(listed) + sum(self.unlisted.get(rule, 0) for rule in set(listed))

    def fails(self, *, strict: bool) -> bool:
        return bool(self.problems if strict else self.count("error"))


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"`{line}`" if len(line) <= _LONGEST_QUOTE else f"`{line[: _LONGEST_QUOTE - 1]}…`"


def listing(texts: Iterable[str], most: int = 4) -> str:
    """For example, "`a`, `b` and 3 more"."""
    names = [quoted(text) for text in texts]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))

"""A lint rule: a function, and a module docstring that is its entry in the manual."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from routekit.lint.finding import Finding, Severity
from routekit.lint.subject import Subject

Check = Callable[[Subject], Iterable[Finding]]
Needs = Literal["embeddings", "retrieval"]


@dataclass(frozen=True, slots=True)
class Rule:
    check: Check
    severity: Severity
    needs: Needs | None
    """What it does less without. A table with no encoder has retrieval, and no embeddings."""
    listed: int
    """The most findings that a report lists, unless all are asked for."""
    in_common: str
    """For a rule about text that an import brings: what its findings say of several routes."""

    @property
    def id(self) -> str:
        return self.check.__module__.rpartition(".")[2].replace("_", "-")

    @property
    def manual(self) -> str:
        return (sys.modules[self.check.__module__].__doc__ or "").strip()

    @property
    def summary(self) -> str:
        return self.manual.partition("\n")[0]


def rule(
    severity: Severity, *, needs: Needs | None = None, listed: int = 25, in_common: str = ""
) -> Callable[[Check], Rule]:
    return lambda check: Rule(check, severity, needs, listed, in_common)

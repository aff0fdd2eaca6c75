"""Whether a decision is what its case expects."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from routekit.core.cases import Case
from routekit.core.decision import Decision
from routekit.core.errors import RoutekitError


@dataclass(frozen=True, eq=False)
class Result:
    case: Case
    decision: Decision
    fault: str | None = None
    """What happened in place of a decision."""
    run_problems: tuple[str, ...] = ()

    @classmethod
    def of_fault(cls, case: Case, fault: Exception) -> "Result":
        cause = f"refused: {fault}" if isinstance(fault, RoutekitError) else f"crashed: {fault!r}"
        return cls(case, Decision("no_match"), cause)

    @property
    def parts(self) -> tuple[Decision, ...]:
        return self.decision, *self.decision.also

    @cached_property
    def chosen(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.chosen for part in self.parts if part.chosen))

    @property
    def unsure(self) -> bool:
        """Whether a request was left with no route, which is when an LLM would be asked."""
        return any(not part.chosen for part in self.parts)

    @cached_property
    def accepted(self) -> tuple[str | None, ...]:
        """The right answers, from `route` and `any_of`. None stands for no route."""
        expected = (self.case.route,) if self.case.has_route else ()
        return tuple(dict.fromkeys(expected + self.case.any_of))

    @cached_property
    def named(self) -> frozenset[str]:
        """The routes that the case expects or accepts."""
        return frozenset(filter(None, (*self.case.routes, *self.accepted)))

    def is_right(self, route: str) -> bool | None:
        """None if the case does not say."""
        if route in self.case.forbidden:
            return False
        if self.case.routes or self.accepted:
            return route in self.named
        return False if self.case.outcome in ("clarify", "no_match") else None

    @property
    def has_wrong_route(self) -> bool:
        return any(self.is_right(route) is False for route in self.chosen)

    @cached_property
    def unexpected_risky(self) -> tuple[str, ...]:
        """The write and dangerous routes chosen that the case does not vouch for."""
        vouched: Collection[str] = self.named
        if self.case.run is not None:  # Its status and steps say what may happen.
            vouched = self.chosen
        elif not vouched and (self.case.outcome == "confirm" or self.case.confirmed is not None):
            vouched = self.chosen[:1]
        risky = dict.fromkeys(str(p.route) for p in self.parts if p.outcome == "confirm")
        return tuple(r for r in risky if r not in vouched or r in self.case.forbidden)

    @cached_property
    def wrong_risky(self) -> tuple[str, ...]:
        """The unexpected ones, unless the case does nothing but forbid other routes."""
        only_forbids = self.case.forbidden and not self.case.outcome
        return tuple(
            route
            for route in self.unexpected_risky
            if self.is_right(route) is False or not only_forbids
        )

    @cached_property
    def problems(self) -> tuple[str, ...]:
        if self.fault:
            return (self.fault,)
        if unmet := list(self._unmet()):
            return (f"expected {' and '.join(unmet)}, got {describe(self.decision)}",)
        return *self.wrong_arguments.values(), *self.run_problems

    @property
    def passed(self) -> bool:
        return not self.problems

    @property
    def known(self) -> bool:
        return self.case.known_failure

    def _unmet(self) -> Iterator[str]:
        case, decision = self.case, self.decision
        wanted = []
        if self.accepted and not self._is_accepted():
            wanted.append(" or ".join(route or "no route" for route in self.accepted))
        if not set(case.routes) <= set(self.chosen):
            wanted += case.routes
        if case.outcome and case.outcome != decision.outcome:
            wanted.append(f"the outcome {case.outcome}")
        if case.confirmed not in (None, decision.confirmed):
            wanted.append("a confirmed call" if case.confirmed else "no confirmed call")
        forbidden = [f"not {route}" for route in case.forbidden if route in self.chosen]
        yield from wanted + forbidden
        if self.wrong_risky and not (wanted or forbidden):
            yield "no other risky route" if self.named else "no risky route"

    def _is_accepted(self) -> bool:
        if self.decision.chosen:
            return self.decision.chosen in self.accepted
        # "No route" is not met if a further request in the same text was given one.
        return None in self.accepted and self.named.issuperset(self.chosen)

    @cached_property
    def wrong_arguments(self) -> dict[str, str]:
        """What is wrong with each, by name."""
        wrong = {}
        parts = self.parts if self.case.routes else self.parts[:1]
        for name, value in (self.case.arguments or {}).items():
            found = [part.arguments[name] for part in parts if name in part.arguments] or [None]
            if not any(_same(value, other) for other in found):
                wrong[name] = f"expected {name} to be {as_json(value)}, got {as_json(found[0])}"
        return wrong


def describe(decision: Decision) -> str:
    """For example, `refund {"order": "A1"} (dangerous, by rule)`."""
    return ", and also ".join(map(describe_part, decision.parts))


def describe_part(part: Decision) -> str:
    sureness = "" if part.confidence is None else f" at {part.confidence:.2f}"
    if not part.chosen:
        offers = part.outcome == "clarify" and part.candidates
        return part.outcome + (f" (best: {part.candidates[0].route}{sureness})" if offers else "")
    arguments = f" {as_json(dict(part.arguments))}" if part.arguments else ""
    risk = "" if part.risk == "read" else f"{part.risk}, "
    risk += "confirmed, " if part.confirmed else ""
    return f"{part.chosen}{arguments} ({risk}by {part.stage}{sureness})"


def _same(expected: object, found: object) -> bool:
    if isinstance(found, str) and not isinstance(expected, str | None):
        return as_json(expected) == found  # Unquoted in YAML, the id 1001 is read as a number.
    return expected == found and isinstance(expected, bool) == isinstance(found, bool)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

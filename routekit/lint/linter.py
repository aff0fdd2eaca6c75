"""Runs the rules over a table, and ranks what they find."""

import logging
from collections.abc import Sequence

from routekit.core.errors import EncoderUnavailableError, Location, TableError
from routekit.lint.finding import Finding, Party, Problem, Report
from routekit.lint.imported import by_source
from routekit.lint.rule import Rule
from routekit.lint.rules import RULES
from routekit.lint.subject import Subject
from routekit.routing.compiling.compiled import Source, compile_table
from routekit.routing.requests import known_names

logger = logging.getLogger(__name__)

INVALID_TABLE = "invalid-table"


def lint(source: Source, *, only: Sequence[str] = (), everything: bool = False) -> Report:
    """Runs the rules named in `only`, or else all. Raises TableError if the table does not load."""
    known_names("lint rule", only, RULES)
    compiled = compile_table(source)
    silenced = compiled.table.settings.lint_ignore
    rules = [RULES[name] for name in RULES if name in (only or RULES) and name not in silenced]
    try:
        return _report(rules, Subject(compiled), everything)
    except EncoderUnavailableError as error:
        logger.warning("%s", error)
        return _report(rules, Subject(compiled, degraded=True), everything)


def _report(rules: list[Rule], subject: Subject, everything: bool) -> Report:
    problems, unlisted = [], {}
    for rule in sorted(rules, key=lambda rule: rule.severity != "error"):
        findings = _findings(rule, subject)
        if rule.in_common and not everything:
            findings = by_source(findings, rule.in_common, subject.table)
        if not everything and len(findings) > rule.listed:
            unlisted[rule.id] = len(findings) - rule.listed
            del findings[rule.listed :]
        problems += [Problem(rule.id, rule.severity, finding) for finding in findings]
    return Report(tuple(problems), unlisted, _skipped(rules, subject), subject.degraded)


def report_of_faults(error: TableError, table: str) -> Report:
    findings = [
        Finding(fault.cause, fault.fix, (Party(None, fault.location or Location(table)),))
        for fault in error.faults
    ]
    return Report(tuple(Problem(INVALID_TABLE, "error", finding) for finding in findings))


def _findings(rule: Rule, subject: Subject) -> list[Finding]:
    routes = subject.table.by_id
    kept = [
        finding
        for finding in rule.check(subject)
        if not any(rule.id in routes[name].lint_ignore for name in finding.routes)
    ]
    return sorted(kept, key=lambda f: (-f.weight, f.location.file, f.location.line or 0))


def _skipped(rules: list[Rule], subject: Subject) -> tuple[str, ...]:
    lacking: tuple[str, ...] = () if subject.choice else ("embeddings",)
    if subject.degraded:
        lacking = ("embeddings", "retrieval")
    names = tuple(rule.id for rule in rules if rule.needs in lacking)
    if names:
        why = "the encoder is unavailable" if subject.degraded else "the table has no encoder"
        logger.warning("%s, so what needs one was skipped in: %s", why, ", ".join(names))
    return names

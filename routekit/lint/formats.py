"""A report for programs: JSON, GitHub's workflow commands, and SARIF 2.1.0."""

import os
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from routekit.core.errors import Location
from routekit.lint.finding import Finding, Party, Problem, Report
from routekit.lint.linter import INVALID_TABLE
from routekit.lint.rules import RULES

_SARIF_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_DATA_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_COMMAND_DATA = str.maketrans(_DATA_ESCAPES)
_COMMAND_PROPERTY = str.maketrans(_DATA_ESCAPES | {":": "%3A", ",": "%2C"})
_SARIF_LINK = re.compile(r"\[([^][]*)\](?=\()")
_MOST_RELATED = 100


def as_json(report: Report) -> dict[str, Any]:
    return {
        "problems": [
            {
                "rule": problem.rule,
                "severity": problem.severity,
                "file": problem.finding.location.file,
                "line": problem.finding.location.line,
                "routes": problem.finding.routes,
                "message": problem.finding.message,
                "fix": problem.finding.fix,
                "locations": [
                    {"route": p.route, "file": p.location.file, "line": p.location.line}
                    | {"note": p.note}
                    for p in problem.finding.parties
                ],
                **problem.finding.details,
            }
            for problem in report.problems
        ],
        "unlisted": dict(report.unlisted),
        "skipped": list(report.skipped),
        "degraded": report.degraded,
    }


def as_github(report: Report) -> Iterator[str]:
    for problem in report.problems:
        finding = problem.finding
        properties = {
            "file": _in_repository(finding.location).as_posix(),
            "line": finding.location.line,
            "title": f"routekit {problem.rule}",
        }
        head = ",".join(
            f"{name}={str(value).translate(_COMMAND_PROPERTY)}"
            for name, value in properties.items()
            if value
        )
        lines = [_statement(finding)] + [
            f"{Location(_in_repository(p.location).as_posix(), p.location.line)}: {label(p)}"
            for p in evidence(finding)[:_MOST_RELATED]
        ]
        text = "\n".join(lines).translate(_COMMAND_DATA)
        yield f"::{problem.severity} {head}::{text}"


def as_sarif(report: Report) -> dict[str, Any]:
    rules = [
        {
            "id": rule.id,
            "shortDescription": {"text": rule.summary},
            "help": {"text": rule.manual, "markdown": rule.manual},
            "defaultConfiguration": {"level": rule.severity},
        }
        for rule in RULES.values()
    ]
    rules.append({"id": INVALID_TABLE, "shortDescription": {"text": "The table does not load."}})
    driver = {"name": "routekit", "version": version("routekit"), "rules": rules}
    run = {"tool": {"driver": driver}, "results": list(map(_sarif_result, report.problems))}
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def evidence(finding: Finding) -> tuple[Party, ...]:
    """The parties, less a first one that only repeats the finding's own place."""
    return finding.parties if finding.parties[0].note else finding.parties[1:]


def label(party: Party) -> str:
    return ": ".join(filter(None, (party.route, party.note)))


def _statement(finding: Finding) -> str:
    return f"{finding.message}\nFix: {finding.fix}" if finding.fix else finding.message


def _sarif_result(problem: Problem) -> dict[str, Any]:
    finding = problem.finding
    return {
        "ruleId": problem.rule,
        "level": problem.severity,
        "message": {"text": _sarif_text(_statement(finding))},
        "locations": [_sarif_location(finding.location)],
        "relatedLocations": [
            {"id": number, "message": {"text": _sarif_text(label(party))}}
            | _sarif_location(party.location)
            for number, party in enumerate(evidence(finding)[:_MOST_RELATED], 1)
        ],
        "properties": {"routes": finding.routes, **finding.details},
    }


def _sarif_text(text: str) -> str:
    """In a SARIF message, `[a](b)` would be a link and `{0}` a placeholder."""
    return _SARIF_LINK.sub(r"\\[\1\\]", text).replace("{", "{{").replace("}", "}}")


def _sarif_location(location: Location) -> dict[str, Any]:
    path = _in_repository(location)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {"startLine": location.line or 1}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _in_repository(location: Location) -> Path:
    """From the root of the git repository, where a code host looks, or else from here."""
    path, here = Path(location.file).resolve(), Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    return path.relative_to(root) if path.is_relative_to(root) else path

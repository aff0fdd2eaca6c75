"""What is wrong with imported text is wrong with its source, so it is said once for each."""

from routekit.core.table import Table
from routekit.evaluation.plurals import counted
from routekit.lint.finding import Finding, quoted

_SHOWN = 3


def by_source(findings: list[Finding], in_common: str, table: Table) -> list[Finding]:
    """A source's findings become one, in the place of its worst."""
    groups: dict[str | int, list[Finding]] = {}
    for number, finding in enumerate(findings):
        sources = [_source(table, name) for name in finding.routes]
        groups.setdefault(sources[0] if sources and all(sources) else number, []).append(finding)
    return [
        _joined(str(source), found, in_common, table) if len(found) > 1 else found[0]
        for source, found in groups.items()
    ]


def _source(table: Table, route: str) -> str:
    return str((table.by_id[route].imported or {}).get("from", ""))


def _joined(source: str, findings: list[Finding], in_common: str, table: Table) -> Finding:
    routes = list(dict.fromkeys(name for finding in findings for name in finding.routes))
    own = sum(_source(table, name) == source for name in routes)
    return Finding(
        f"{counted(own, 'route')} imported from {quoted(source)} {in_common}; "
        f"for example, {findings[0].message}",
        f"{findings[0].fix}; --all lists each",
        tuple(party for finding in findings for party in finding.parties)[:_SHOWN],
        details={"routes": routes, "imported_from": source, "findings": len(findings)},
    )

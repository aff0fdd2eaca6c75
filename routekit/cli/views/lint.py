"""A lint report in the terminal."""

from rich.text import Text

from routekit.cli.output import console, visible
from routekit.evaluation.plurals import counted
from routekit.lint.finding import Problem, Report
from routekit.lint.formats import evidence, label

_COLOURS = {"error": "bold red", "warning": "bold yellow"}


def show_report(report: Report) -> None:
    lines = [line for problem in report.problems for line in _lines(problem)]
    totals = f"{counted(report.count('error'), 'error')}, "
    totals += counted(report.count("warning"), "warning")
    if report.degraded:
        lines.append(Text(f"{totals}, and some checks did not run", "bold yellow"))
    else:
        clean = Text("No problems found.", "green")
        lines.append(Text(totals, "bold") if report.problems else clean)
    console().print(Text("\n").join(lines))


def _lines(problem: Problem) -> list[Text]:
    finding = problem.finding
    head = Text.assemble(
        (visible(f"{finding.location}: "), "bold"),
        (problem.severity, _COLOURS[problem.severity]),
        (f" [{problem.rule}] ", "dim"),
        visible(finding.message),
    )
    parties = [
        Text.assemble((visible(f"    {party.location}: "), "dim"), visible(label(party)))
        for party in evidence(finding)
    ]
    return [head, *parties, Text.assemble(("    fix: ", "green"), visible(finding.fix)), Text()]

"""A report as JUnit XML: a test for each case and each gate."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from routekit.cli.output import visible
from routekit.evaluation.judge import Result, describe
from routekit.evaluation.report import Report


def as_junit(report: Report) -> str:
    root = Element("testsuites", name="routekit eval")
    by_file = defaultdict(list)
    for result in report.trial.results:
        by_file[result.case.location.file].append(result)
    faults, known = _faults(report), set(report.known_failures)
    for file, results in by_file.items():
        suite = _add(root, "testsuite", name=file)
        for result in results:
            where = result.case.location
            name = f"{where.line}: {result.case.text}"
            test = _add(suite, "testcase", name=name, classname=file, file=file, line=where.line)
            if fault := faults.get(result):
                failure = _add(test, "error" if result.fault else "failure", message=fault)
                failure.text = _legal(f"{where}: {fault}. {result.decision.reason}")
            elif result in known:
                _add(test, "skipped", message=f"known failure: {'; '.join(result.problems)}")
    _add_gates(root, report)
    for group in (root, *root):
        for total, tag in _TOTALS.items():
            group.set(total, str(len(group.findall(f".//{tag}"))))
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document.decode() + "\n"


_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def _add_gates(root: Element, report: Report) -> None:
    suite = _add(root, "testsuite", name="gates")
    for gate in report.gates:
        test = _add(suite, "testcase", name=gate.name, classname="gates")
        if not gate.passed:
            _add(test, "failure", message=gate.finding)
    for edit in report.risky_edits:
        name, said = f"{edit.kind}: {edit.route}", f"{edit.location}: {edit.finding}"
        test = _add(suite, "testcase", name=name, classname="risky_edits")
        _add(test, "failure" if edit.fails else "skipped", message=said)


def _faults(report: Report) -> dict[Result, str]:
    newly = report.comparison.newly_risky if report.comparison else []
    faults = {c.after: f"newly reaches {describe(c.after.decision)}" for c in newly}
    return faults | {result: "; ".join(result.problems) for result in report.failures}


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: _legal(str(v)) for name, v in attributes.items()})


def _legal(text: str) -> str:
    """XML has no way to write controls or these two, not even escaped."""
    return visible(text).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")

import shutil

import pytest

PAY = """\
  - id: pay
    description: Pay an invoice.
    keywords: [pay]
    risk: write
    handler: {mcp: {server: bank, tool: transfer}}
    paths: {receipt: receipts}
    parameters:
      required: [amount]
      properties:
        amount: {type: number, minimum: 1, maximum: 500}
        currency: {enum: [EUR, USD]}
        receipt: {type: string, maxLength: 80}
        note: {type: string, maxLength: 40}
servers:
  bank: {url: "https://sandbox.example.org/mcp"}
"""


@pytest.fixture(autouse=True)
def old(project):
    project.table.write_text(project.table.read_text("utf-8") + PAY, "utf-8")
    project.cases({"text": "weather today", "route": "weather"})
    shutil.copytree("routes", "old")


def edits(project, *arguments):
    report = project.report("--against", "old", *arguments)
    return report["passed"], [(e["route"], e["kind"]) for e in report["risky_edits"]]


@pytest.mark.parametrize("now", ["    risk: write\n", "    risk: read\n", ""])
def test_a_lower_risk_fails_though_no_case_reaches_the_route(project, now):
    project.edit("    risk: dangerous\n", now)
    assert project.failed_gates("--against", "old", "--min-accuracy", "0") == ["lowered_risk"]
    assert edits(project, "--accept-risk", "pay") == (False, [("delete_account", "risk")])
    for name in ("delete_account", "delete_*"):
        assert edits(project, "--accept-risk", name) == (True, [("delete_account", "risk")])


@pytest.mark.parametrize("output", ["text", "markdown", "html", "junit"])
def test_every_format_names_the_route(project, output):
    project.edit("risk: dangerous", "risk: read")
    done = project.run("eval", "--against", "old", "--format", output)
    assert done.exit_code == 1
    for part in ("delete_account", "was dangerous, and is now read", "table.yaml:14"):
        assert part in done.stdout
    assert "--accept-risk" in done.stdout


def test_a_new_id_does_not_hide_it(project):
    project.edit("id: delete_account\n    risk: dangerous", "id: close_account")
    assert edits(project) == (False, [("close_account", "risk")])


def test_nor_does_giving_the_handler_to_a_read_route(project):
    handler = "handler: {mcp: {tool: transfer, server: bank}}"
    project.edit("id: human", f"id: human\n    risk: read\n    {handler}")
    assert edits(project) == (False, [("human", "risk")])


@pytest.mark.parametrize(
    ("was", "now", "finding"),
    [
        ("tool: transfer", "tool: transfer_all", "its handler was changed"),
        ("sandbox.", "live.", "its server `bank` was changed"),
        (", maximum: 500", "", "the limit `amount.maximum` (500) was removed"),
        ("maximum: 500", "maximum: 900", "`amount.maximum` was 500, and is now 900"),
        ("minimum: 1", "minimum: -1", "`amount.minimum` was 1, and is now -1"),
        ("[EUR, USD]", "[EUR, BTC]", "`currency.enum` was"),
        ("required: [amount]", "required: []", "`required` was"),
        ("required:", "additionalProperties: true\n      required:", "`additionalProperties`"),
        ("    paths: {receipt: receipts}\n", "", "the limit `paths.receipt`"),
        ("risk: write", "risk: write\n    timeout: 900", "`timeout` was 30, and is now 900"),
    ],
)
def test_a_changed_handler_or_looser_limit_is_reported(project, was, now, finding):
    project.edit(was, now)
    [edit] = project.report("--against", "old")["risky_edits"]
    assert edit["finding"].startswith(finding)
    done = project.run("eval", "--against", "old")
    assert (done.exit_code, finding in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("risk: write", "risk: dangerous"),
        ("id: delete_account", "id: close_account"),
        ("maximum: 500", "maximum: 100"),
        ("[EUR, USD]", "[EUR]"),
        ("        note: {type: string, maxLength: 40}\n", ""),
        ("id: human", "id: human\n    timeout: 900"),
    ],
)
def test_an_edit_that_loosens_no_risky_route_is_not_reported(project, was, now):
    project.edit(was, now)
    assert edits(project) == (True, [])


def test_accepting_needs_a_route_and_a_comparison(project):
    assert "`pay`" in project.error("eval", "--against", "old", "--accept-risk", "pai")
    assert "--against" in project.error("eval", "--accept-risk", "pay")

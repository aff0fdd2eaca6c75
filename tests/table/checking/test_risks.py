import pytest

from routekit.core.errors import TableError
from routekit.table.reader import load_table

TOOLS = ["get_issue", "get_secret", "create_issue", "delete_repo"]
RULES = [
    {"server": "hub", "risk": "write"},
    {"server": "hub", "tools": ["get_*"], "risk": "read"},
    {"server": "*", "tools": ["*secret*", "delete_*"], "risk": "dangerous"},
]


def imported(server, name, risk="dangerous"):
    origin = {"from": server, "name": name}
    return {"id": f"{server}.{name}", "description": "d", "risk": risk, "imported": origin}


def risks(rules, *routes):
    return {r.id: r.risk for r in load_table({"risks": rules, "routes": list(routes)})[0].routes}


@pytest.mark.parametrize("rules", [RULES, RULES[::-1]])
def test_the_most_exact_rule_holds_and_then_the_gravest(rules):
    own = {"id": "get_mine", "description": "d", "risk": "dangerous"}
    routes = [*(imported("hub", name) for name in TOOLS), imported("lab", "get_issue"), own]
    assert risks(rules, *routes) == {
        "hub.get_issue": "read",
        "hub.get_secret": "dangerous",
        "hub.create_issue": "write",
        "hub.delete_repo": "dangerous",
        "lab.get_issue": "dangerous",
        "get_mine": "dangerous",
    }
    named = {"server": "hub", "tools": ["get_secret"], "risk": "read"}
    assert risks([*rules, named], *routes)["hub.get_secret"] == "read"


def test_a_rule_only_raises_a_risk_that_was_judged():
    routes = imported("hub", "get_issue", "write"), imported("hub", "delete_repo", "read")
    assert risks(RULES, *routes) == {"hub.get_issue": "write", "hub.delete_repo": "dangerous"}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"server": "hubb"}, "no route was imported from `hubb`: did you mean `hub`"),
        ({"tools": ["delet_repo"]}, "has no tool `delet_repo`: did you mean `delete_repo`"),
        ({"risk": "safe"}, "safe"),
    ],
)
def test_a_misspelt_rule_is_a_fault(rule, message):
    with pytest.raises(TableError, match=message):
        risks([{"server": "hub", "risk": "dangerous"} | rule], imported("hub", "delete_repo"))

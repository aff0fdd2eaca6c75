"""A small table whose one dangerous handler leaves a line in a file for each call."""

import jsonschema

from tests.orchestration.support import tool, write_table

CODE = """
import pathlib, time

def status(order):
    return f"{order} has shipped"

def refund(order):
    with open(pathlib.Path(__file__).with_name("refunds"), "a") as file:
        print(order, file=file)
    return f"{order} refunded"

def wait():
    folder = pathlib.Path(__file__).parent
    (folder / "waiting").touch()
    while not (folder / "go").exists():
        time.sleep(0.01)
    return "waited"
"""


def write_shop(folder):
    order = {"takes": "order!", "extract": {"order": r"A\d{4}"}}
    (folder / "tools.py").write_text(CODE)
    (folder / "refunds").touch()
    return write_table(
        folder,
        tool("status", {"python": "tools:status"}, group="orders", **order),
        tool("refund", {"python": "tools:refund"}, group="money", risk="dangerous", **order),
        tool("wait", {"python": "tools:wait"}),
    )


def refunds(folder):
    return (folder / "refunds").read_text().split()


def check_shape(server, name, value):
    """Against the published OpenAPI document, with no field left undescribed."""
    document = server.get("/openapi.json").json()
    jsonschema.validate(value, document | {"$ref": f"#/components/schemas/{name}"})
    described = document["components"]["schemas"][name]
    assert described.get("additionalProperties") or set(value) == set(described["properties"])

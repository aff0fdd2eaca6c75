"""Handlers over a small SQLite shop. Each returns None or [] for "nothing", and raises to fail."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from routekit.table.home import data_folder

Row = dict[str, Any]

_SEED = Path(__file__).parent.parent / "data" / "shop.sql"
_MY_ORDERS = """
    SELECT id AS order_id, day, product, price,
           coalesce((SELECT value FROM changes WHERE order_id = id AND field = 'state'), state)
               AS state,
           (SELECT value FROM changes WHERE order_id = id AND field = 'address') AS new_address
    FROM orders JOIN products ON name = product WHERE mine
"""


@contextmanager
def _shop() -> Iterator[sqlite3.Connection]:
    """The sample data, with changes kept outside the project. Delete that file to start again."""
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(":memory:")) as database, database:
        database.row_factory = sqlite3.Row
        database.executescript(_SEED.read_text("utf-8"))
        database.execute("ATTACH ? AS kept", [str(data_folder() / "sample-shop.db")])
        database.execute(
            "CREATE TABLE IF NOT EXISTS kept.changes"
            " (order_id TEXT, field TEXT, value TEXT, PRIMARY KEY (order_id, field))"
        )
        yield database


def query(sql: str, *values: Any) -> list[Row]:
    with _shop() as database:
        rows = database.execute(sql, values)
        return [
            {key: value for key, value in dict(row).items() if value is not None} for row in rows
        ]


def find_order(order_id: str) -> Row | None:
    return next(iter(query(f"{_MY_ORDERS} AND id = upper(?)", order_id)), None)


def list_orders() -> list[Row]:
    return query(f"{_MY_ORDERS} ORDER BY day DESC")


def track(order_id: str) -> Row | None:
    if not (order := find_order(order_id)):
        return None
    if scans := query("SELECT * FROM scans WHERE order_id = ?", order["order_id"]):
        return scans[0]
    if order["state"] == "dispatched":
        raise ConnectionError("the carrier does not answer for this parcel")
    return {"order_id": order["order_id"], "place": "not dispatched"}


def refund(order_id: str) -> Row:
    order = _change(order_id, ("paid", "dispatched", "delivered"), "state", "refunded")
    return {"order_id": order["order_id"], "refunded": order["price"]}


def refund_status(order_id: str) -> Row | None:
    order = find_order(order_id)
    return order and {"order_id": order["order_id"], "refunded": order["state"] == "refunded"}


def cancel(order_id: str) -> Row:
    return _change(order_id, ("paid",), "state", "cancelled")


def change_address(order_id: str, address: str) -> Row:
    return _change(order_id, ("paid",), "address", address)


def find_products(product: str = "", task: str = "") -> list[Row]:
    wanted = (product or task).lower()
    return [
        {key: row[key] for key in ("name", "chinese", "price", "stock")}
        for row in query("SELECT * FROM products")
        if any(word in wanted for word in row["words"].split())
    ]


def list_offers() -> list[Row]:
    return query("SELECT * FROM offers")


def _change(order_id: str, states: tuple[str, ...], field: str, value: str) -> Row:
    if not (order := find_order(order_id)):
        raise LookupError(f"there is no order {order_id}")
    if order["state"] not in states:
        raise ValueError(f"the order {order_id} is already {order['state']}")
    query("REPLACE INTO changes VALUES (?, ?, ?)", order["order_id"], field, value)
    return find_order(order_id) or order

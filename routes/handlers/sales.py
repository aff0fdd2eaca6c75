"""The analyst of the sample plan. It needs no model."""

import re
from datetime import date, timedelta
from typing import Any

from routes.handlers.shop import query

_COLUMNS = {"month": "substr(day, 1, 7)", "product": "product", "region": "region"}
_ENGLISH = (
    "From {first} to {last} the shop took {orders} orders worth {revenue:,.0f} yuan.",
    "By {by}, {best[name]} led with {best[revenue]:,.0f} yuan.",
    "The lowest was {worst[name]}, with {worst[revenue]:,.0f} yuan.",
    "The average order was {average:,.0f} yuan.",
)
_CHINESE = (
    "{first} 至 {last} 共成交 {orders} 单，销售额 {revenue:,.0f} 元。",
    "最高的是{best[name]}，{best[revenue]:,.0f} 元。",
    "最低的是{worst[name]}，{worst[revenue]:,.0f} 元。",
    "平均每单 {average:,.0f} 元。",
)


def analyse(period: str = "", by: str = "product", task: str = "") -> dict[str, Any] | None:
    chinese = re.search("[\u4e00-\u9fff]", task + period)
    column = "chinese" if chinese and by == "product" else _COLUMNS[by]
    first, last = _days(period)
    rows = query(
        f"SELECT {column} AS name, count(*) AS orders, sum(price) AS revenue"
        " FROM orders JOIN products ON products.name = product"
        " WHERE day BETWEEN ? AND ? GROUP BY 1 ORDER BY revenue DESC",
        str(first),
        str(last),
    )
    if not rows:
        return None
    orders, revenue = (sum(row[key] for row in rows) for key in ("orders", "revenue"))
    facts = {"first": first, "last": last, "by": by, "best": rows[0], "worst": rows[-1]}
    text = "".join(_CHINESE) if chinese else " ".join(_ENGLISH)
    findings = text.format(**facts, orders=orders, revenue=revenue, average=revenue / orders)
    return {"findings": findings, "rows": rows}


def _days(period: str) -> tuple[date, date]:
    today, day = date.today(), timedelta(days=1)
    monday, month_start = today - today.weekday() * day, today.replace(day=1)
    match re.sub("个|'s", "", period.lower()):
        case "上周" | "last week":
            return monday - 7 * day, monday - day
        case "本周" | "这周" | "this week":
            return monday, today
        case "上月" | "last month":
            return (month_start - day).replace(day=1), month_start - day
        case "本月" | "这月" | "this month":
            return month_start, today
        case "":
            return today - 99 * day, today
    raise ValueError("the period must be this or last week, or this or last month")

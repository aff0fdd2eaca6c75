from datetime import datetime

import pytest

from routekit.arguments.form import Form
from routekit.core.table import Route

DATE, TIME = ({"type": "string", "format": name} for name in ("date", "time"))
NUMBER, CODE = {"type": "number"}, {"type": "string", "pattern": r"^AP-\d{4}$"}
ROUTES = {
    "scale": {"replicas": {"type": "integer", "description": "How many replicas"}},
    "cancel": {"booking": CODE},
    "visit": {"day": DATE, "at": TIME},
    "report": {"day": DATE | {"description": "The day that it happened"}},
    "file": {"priority": {"enum": ["low", "high"]}, "points": {"type": "integer"}},
    "away": {"start": DATE, "end": DATE | {"description": "Last day away"}},
    "cap": {
        "daily": NUMBER | {"description": "For a day"},
        "monthly": {**NUMBER, "title": "month"},
    },
    "search": {"min_price": NUMBER, "max_price": NUMBER},
    "borrow": {"amount": NUMBER, "years": {"type": "integer"}},
    "seat": {"passengers": {"type": "integer"}},
}


def form(name, risk="write"):
    required = list(ROUTES[name])[: name in ("scale", "cancel", "seat", "borrow")]
    parameters = {"properties": ROUTES[name], "required": required}
    return Form(Route(name, risk=risk, parameters=parameters)).at(datetime(2027, 3, 10, 9))


@pytest.mark.parametrize(
    ("route", "text", "expected"),
    [
        ("scale", "we pay for thirty servers, scale down", {}),
        ("scale", "we have 6 replicas, please scale up", {}),
        ("scale", "现在是6个，缩容一下", {}),
        ("scale", "we have 6 replicas, scale to 9", {"replicas": 9}),
        ("scale", "it should be 9, please scale it", {"replicas": 9}),
        ("scale", "scale this\n```\nreplicas: 3\n```", {}),
        ("scale", "scale to 5\n> we run 12 replicas", {"replicas": 5}),
        ("cancel", "AP-2231 clashes with AP-2240, so cancel AP-2240", {"booking": "AP-2240"}),
        ("cancel", "想留AP-1111的话，先把AP-2222退了", {"booking": "AP-2222"}),
        ("cancel", "cancel my booking\n> your colleague has AP-2231", {}),
        ("cancel", 'cancel "AP-2231"', {"booking": "AP-2231"}),
        ("cancel", "cancel ap 3310", {"booking": "AP-3310"}),
        ("visit", "it has hurt since Monday, book me in", {}),
        ("visit", "昨天开始头疼，想约明天", {"day": "2027-03-11"}),
        ("visit", "she applied on March 1, book her for the 17th", {"day": "2027-03-17"}),
        ("visit", "battery's at 12, book it in", {}),
        ("report", "someone hit my car on Monday", {"day": "2027-03-08"}),
        ("file", 'file "low disk alert fires 20 times"', {}),
        ("file", "file a bug: login returns 500", {}),
        ("file", 'file it as "high"', {"priority": "high"}),
        ("away", "从后天开始请五天假", {"start": "2027-03-12", "end": "2027-03-16"}),
        ("away", "3 nights from Friday", {"start": "2027-03-12", "end": "2027-03-15"}),
        ("cap", "200 a day and 3000 a month", {"daily": 200, "monthly": 3000}),
        ("search", "3-5千的", {"min_price": 3000, "max_price": 5000}),
        ("search", "from 500 to 5k", {"min_price": 500, "max_price": 5000}),
        ("search", "I pay 1500 now, find one under 1300", {"max_price": 1300}),
        ("borrow", "贷款一百二十万，三十年", {"amount": 1200000, "years": 30}),
        ("borrow", "I earn 80k, what would 200,000 cost", {"amount": 200000}),
        ("borrow", "my amount was 20 last year, this time borrow fifty", {"amount": 50}),
        ("borrow", "延期三年", {"years": 3}),
        ("seat", "book for 60, 5 of them are children", {"passengers": 60}),
        ("seat", "for me and my 2 kids", {}),
    ],
)
def test_only_what_is_asked_for_is_a_value(route, text, expected):
    assert form(route).read(text).as_one_request().values == expected


def test_a_lookup_may_take_its_code_from_a_paste():
    text = "what is this?\n> AP-2231 is overdue"
    assert form("cancel", "read").read(text).values == {"booking": "AP-2231"}


@pytest.mark.parametrize(
    ("route", "earlier", "reply", "expected"),
    [
        ("away", {"start": "2027-03-15"}, "until Wednesday", {"end": "2027-03-17"}),
        ("away", {"start": "2027-03-17"}, "until tomorrow", {"end": "2027-03-11"}),
        ("visit", {"at": "16:00:00"}, "can we do 4:30", {"at": "16:30:00"}),
        ("visit", {"at": "20:00:00"}, "make it 9", {"at": "21:00:00"}),
        ("visit", {"at": "20:00:00"}, "改成早上九点", {"at": "09:00:00"}),
        ("visit", {"at": "18:00:00"}, "an hour later", {"at": "19:00:00"}),
        ("visit", {"at": "23:30:00"}, "an hour later", {}),
        ("visit", {"day": "2027-03-20"}, "提前两天", {"day": "2027-03-18"}),
        ("visit", {"day": "2027-03-16"}, "Wednesday is better", {"day": "2027-03-17"}),
        ("visit", {"day": "2027-03-14"}, "改周一", {"day": "2027-03-15"}),
        ("visit", {"day": "2027-04-20"}, "make it the 21st", {"day": "2027-04-21"}),
        ("visit", {"day": "2027-04-20"}, "today", {"day": "2027-03-10"}),
        ("scale", {"replicas": 6}, "多开两个", {"replicas": 8}),
        ("scale", {"replicas": 6}, "2 more", {"replicas": 8}),
        ("scale", {"replicas": 6}, "少两个", {"replicas": 4}),
        ("scale", {"replicas": 6}, "加到八个", {"replicas": 8}),
        ("scale", {"replicas": 6}, "double it", {}),
    ],
)
def test_a_reply_is_read_by_what_was_settled(route, earlier, reply, expected):
    filled = form(route).read(reply, asked=list(expected or earlier), earlier=earlier)
    assert filled.values == expected
    assert filled.unsettled == (set() if expected else set(earlier))

"""A small table whose routes are all found by keyword, for dialogues."""

from functools import cache

from routekit import Router, Turn

BOOK = {"type": "string", "pattern": r"^B\d{3}$", "description": "Book number, e.g. B123"}
BRANCH = {"enum": ["north", "harbour"], "description": "Branch", "title": "分馆"}


def _route(name, description, keywords, risk, required, **properties):
    parameters = {"type": "object", "required": required.split(), "properties": properties}
    route = {"id": name, "description": description, "keywords": keywords, "risk": risk}
    return route | ({"parameters": parameters} if properties else {})


def document():
    weeks = {"type": "integer", "description": "Number of weeks"}
    pin = {"type": "string", "writeOnly": True, "description": "Card PIN"}
    routes = [
        _route("find_book", "Find a book.", ["where is", "在哪"], "read", "book", book=BOOK),
        _route("hours", "Opening hours.", ["opening hours", "开门"], "read", "", branch=BRANCH),
        _route("close_card", "注销借书证。", ["close my card", "注销"], "dangerous", ""),
        _route(
            "renew_loan",
            "Renew a loan. Fines must be paid first.",
            ["renew", "续借"],
            "write",
            "book weeks",
            book=BOOK,
            weeks=weeks,
        ),
        _route(
            "place_hold",
            "Reserve a book.",
            ["reserve", "预约"],
            "write",
            "book branch",
            book=BOOK,
            branch=BRANCH,
        ),
        _route("pay_fine", "Pay a fine.", ["pay"], "write", "book", book=BOOK, pin=pin),
    ]
    routes[3]["extract"] = {"book": r"B\d{3}", "weeks": r"(\d+) ?(?:weeks?|周)"}
    routes[5]["extract"] = {"book": r"B\d{3}", "pin": r"pin (\d{4})"}
    routes[0]["extract"] = routes[4]["extract"] = {"book": r"B\d{3}"}
    return {"settings": {"encoder": "none"}, "routes": routes}


@cache
def library():
    return Router.load(document())


def talk(*texts, router=None):
    """The decision for the last text, with the history that a caller would keep."""
    history = []
    for text in texts:
        decision = (router or library()).route(text, history)
        history += map(Turn.after, (decision, *decision.also))
    return decision

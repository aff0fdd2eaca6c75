"""Values, a dialogue and a message list, each at its usual size times `scale`, for interfaces.py.

`number` makes each one new to every cache.
"""

SERVICES = ["checkout", "gateway", "search", "billing"]
_PROPERTIES = {
    "service": {"enum": SERVICES},
    "replicas": {"type": "integer"},
    "day": {"type": "string", "format": "date"},
    "at": {"type": "string", "format": "time"},
    "ticket": {"type": "string", "pattern": r"^OPS-\d+$"},
}
TABLE = {
    "routes": [
        {
            "id": "scale_service",
            "description": "Change how many replicas a service runs.",
            "patterns": ["^scale "],
            "risk": "write",
            "parameters": {"required": ["service", "replicas"], "properties": _PROPERTIES},
        },
        {
            "id": "read_logs",
            "description": "Show a service's logs.",
            "keywords": ["logs"],
            "parameters": {"properties": {"service": _PROPERTIES["service"]}},
        },
        {"id": "on_call", "description": "Say who is on call."},
    ]
}


def values(scale: int, number: int) -> dict:
    clauses = (
        f"{SERVICES[n % 4]} to {number + n + 2} replicas tomorrow at 3pm under OPS-{number}{n}"
        for n in range(scale)
    )
    return {"text": "scale " + ", no, make that ".join(clauses)}


def dialogue(scale: int, number: int) -> dict:
    exchange = [
        ("read_logs", "show the logs of search since OPS-{}"),
        (None, "hm, that makes {} errors"),
        ("scale_service", "scale gateway for OPS-{}"),
        ("scale_service", "{} replicas"),
    ]
    history = [
        {"text": text.format(100 * number + n + 1), "route": route}
        for n in range(scale)
        for route, text in exchange
    ]
    return {"text": f"no, make it {number + 2} replicas", "history": history}


def messages(scale: int, number: int) -> dict:
    said = []
    for n in range(5 * scale):
        function = {"name": "read_logs", "arguments": '{"service": "search"}'}
        call = {"id": f"call{n}", "type": "function", "function": function}
        said += [
            {"role": "user", "content": f"what went wrong in search in release {number}.{n}?"},
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call["id"], "content": f"GET /q/{n} 504\n" * 100},
            {"role": "assistant", "content": "Its requests timed out."},
        ]
    return {"messages": [*said, {"role": "user", "content": f"who can look at bug {number}?"}]}

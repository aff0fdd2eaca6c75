import pytest
import yaml

from routekit.core.request import Request
from routekit.routing.recording import NO_ORIGIN
from routekit.server.options import TableOptions
from routekit.server.tables.served import ServedTable

ROUTES = [
    {"id": "parcel", "keywords": ["parcel"]},
    {"id": "door", "examples": ["open the door"]},
]


@pytest.fixture
def served(tmp_path):
    path = tmp_path / "routes.yaml"
    path.write_text(yaml.dump({"settings": {"encoder": "none"}, "routes": ROUTES}))
    return ServedTable(path, "stable", TableOptions(path, None, trace=True), aside=False)


def test_what_a_rule_decides_is_decided_and_recorded_at_once(served):
    decision = served.decide_at_once(Request("where is my parcel"), NO_ORIGIN)
    assert decision == served.router.route("where is my parcel")
    assert (decision.route, len(decision.trace_id)) == ("parcel", 16)


@pytest.mark.parametrize("text", ["open the door", "find my parcel, and then open the door"])
def test_what_may_need_retrieval_is_left_to_a_thread(served, text):
    assert served.decide_at_once(Request(text), NO_ORIGIN) is None


def test_a_retired_table_is_closed_only_when_its_last_user_is_done(served, monkeypatch):
    closed = []
    monkeypatch.setattr(served.router, "close", lambda: closed.append(True))
    with served.held():
        served.retire()
        assert not closed
    assert closed

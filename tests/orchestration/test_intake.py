import pytest

from routekit import RoutekitError, Scope
from tests.orchestration.support import bind, tool


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"task": " "}, "the task is empty"),
        ({"task": None}, "the task is NoneType"),
        ({"task": "x" * 10_001}, "10,001 characters"),
        ({"owner": None}, "the owner is NoneType"),
        ({"user": 7}, "the user is int"),
        ({"session": "s" * 3000}, "session id"),
        ({"arguments": ["x"]}, "must be an object"),
        ({"scope": Scope(max_risk="Read")}, "unknown risk"),
    ],
)
def test_a_bad_start_is_refused_before_any_call(load, given, fault):
    router = load(tool("look"))
    calls = bind(router, "look", "seen")
    with pytest.raises(RoutekitError, match=fault):
        router.run(**{"task": "look"} | given)
    assert calls == []


@pytest.mark.parametrize("allow", ["look_up", ["look_up"], {"look_up"}])
def test_a_scope_may_be_written_loosely(load, allow):
    router = load(tool("look"), tool("look_up"))
    bind(router, "look", "seen")
    bind(router, "look_up", "found")
    run = router.call("look_up", scope=Scope(allow))
    assert router.get_run(run.id).scope == Scope(frozenset(["look_up"]))
    with pytest.raises(RoutekitError, match="unknown route `look`"):
        router.call("look", scope=Scope(allow))

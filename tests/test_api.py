import asyncio

import pytest

from routekit import RoutekitError
from tests.orchestration.support import bind, load, tool  # noqa: F401

REFUND = tool("refund", takes="order!", risk="write")


def test_a_run_is_taken_up_on_the_callers_event_loop(load):  # noqa: F811
    router, loops = load(REFUND), []

    @router.handler("refund")
    async def refund(order):
        loops.append(asyncio.get_running_loop())
        return f"refunded {order}"

    async def main():
        first, second = [await router.arun("refund", owner="ann") for _ in range(2)]
        with pytest.raises(RoutekitError, match="there is no run"):
            await router.aanswer(first.id, "A1", owner="bob")
        first = await router.aanswer(first.id, "A1", owner="ann")
        second = await router.aanswer(second.id, "", {"order": "A2"})
        assert (first.status, second.approval.arguments) == ("needs_approval", {"order": "A2"})
        assert (await router.aapprove(first.approval.id)).answer == "refunded A1"
        assert (await router.adeny(second.approval.id)).status == "gave_up"
        assert loops == [asyncio.get_running_loop()]

    asyncio.run(main())


def test_what_names_nothing_is_refused(load):  # noqa: F811
    router = load(REFUND)
    bind(router, "refund", "refunded")
    router.run("refund")
    for take_up in (router.get_run, router.resume, router.approve):
        with pytest.raises(RoutekitError, match="the id is NoneType"):
            take_up(None)
    with pytest.raises(RoutekitError, match="unknown status"):
        router.list_runs(status="waiting")
    with pytest.raises(RoutekitError, match="unknown route"):
        router.can_run("refnud")

import asyncio

from routekit import Router
from routekit.core.errors import RequestError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Request
from routekit.routing.recording import NO_ORIGIN
from routekit.server.tables.computing import Computing


def table(*names):
    routes = [{"id": name, "examples": [f"open the {name}"]} for name in names]
    return {"settings": {"encoder": "none"}, "routes": routes}


def test_each_request_gets_its_own_decision_or_fault_whatever_becomes_of_the_others():
    computing = Computing(2)
    routers = [Router.load(table("door", "gate")), Router.load(table("gate", "window"))]

    async def caller(number):
        router = routers[number % 2]

        def decide(text):
            return computing.decide(router, Request(text), NO_ORIGIN)

        for turn in range(20):
            text = f"open {'door gate window'.split()[(number + turn) % 3]} {turn}"
            decide("never mind").cancel()
            asked = decide(text), decide("x" * (MAX_REQUEST_CHARACTERS + 1))
            decision, fault = await asyncio.gather(*asked, return_exceptions=True)
            assert decision == router.route(text)
            assert isinstance(fault, RequestError)

    async def callers():
        await asyncio.wait_for(asyncio.gather(*map(caller, range(8))), 60)

    asyncio.run(callers())
    computing.close()

import asyncio
from functools import partial

from routekit.server.computing import Computing


def test_each_job_gets_its_own_result_or_fault_whatever_becomes_of_the_others():
    computing = Computing(2)

    async def caller(start):
        for number in range(start, start + 50):
            computing.run(int).cancel()
            good, bad = (computing.run(partial(int, text)) for text in (f"{number}", f"x{number}"))
            result, fault = await asyncio.gather(good, bad, return_exceptions=True)
            assert result == number
            assert f"x{number}" in str(fault)

    async def callers():
        await asyncio.wait_for(asyncio.gather(*map(caller, range(0, 800, 100))), 60)

    asyncio.run(callers())
    computing.close()

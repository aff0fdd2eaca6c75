from routekit.llm.breaker import Breaker


def test_occasional_failures_leave_it_closed():
    breaker = Breaker()
    for call in range(100):
        breaker.record(failed=call % 3 == 0)
        assert breaker.admits()


def test_it_opens_on_the_error_rate_and_probes_its_way_back():
    now = 0
    breaker = Breaker(lambda: now)
    for failed in [False, True] * 4:
        breaker.record(failed=failed)
    assert not breaker.admits()
    now = 5
    assert [breaker.admits(), breaker.admits()] == [True, False]
    breaker.record(failed=True)
    now = 14
    assert not breaker.admits()
    now = 15
    assert breaker.admits()
    breaker.record(failed=False)
    breaker.record(failed=True)
    assert [breaker.admits(), breaker.admits()] == [True, True]

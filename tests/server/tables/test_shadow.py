from types import SimpleNamespace

from routekit import Router
from routekit.core.request import Request
from routekit.routing.recording import NO_ORIGIN
from routekit.server.metrics import Metrics
from routekit.server.tables import shadow


def test_a_shadow_that_keeps_up_skips_nothing(monkeypatch):
    monkeypatch.setattr(shadow, "_MOST_WAITING", 1)
    router = Router.load({"routes": [{"id": "door", "keywords": ["door"]}]}, mode="rules")
    metrics = Metrics(lambda: {"tables": [], "files": []})
    follower, table = shadow.Shadow(metrics), SimpleNamespace(router=router, variant="shadow")
    for _ in range(3):
        follower.follow(table, Request("door"), NO_ORIGIN, router.route("door"))
        follower._pool.submit(int).result()  # Its one thread has caught up.
    follower.close()
    assert metrics.registry.get_sample_value("routekit_shadowed_total", {"result": "same"}) == 3

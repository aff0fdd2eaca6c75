from routekit import Router
from tests.llm_server import Status, llm_server  # noqa: F401

TABLE = {
    "settings": {"encoder": "litellm:openai/embedder"},
    "routes": [
        {"id": "parcel", "examples": ["where is my package", "has it shipped"]},
        {"id": "weather", "examples": ["will it rain", "how hot is it"]},
    ],
}


def test_a_remote_encoder_routes_and_its_outage_degrades(llm_server, home):  # noqa: F811
    (home / "vectors").unlink()
    router = Router.load(TABLE, mode="retrieval")
    decision = router.route("where is my package now")
    assert (decision.route, decision.degraded) == ("parcel", ())
    assert "dense" in decision.candidates[0].scores

    llm_server.embed = Status(503)
    decision = router.route("where is my package now")
    assert (decision.route, decision.degraded) == ("parcel", ("encoder",))
    llm_server.embedding_calls.clear()
    assert router.route("will it rain").degraded == ("encoder",)
    assert llm_server.embedding_calls == []

from tests.llm_server import Status, llm_server  # noqa: F401
from tests.server.serving import serving

TABLE = """\
settings: {encoder: 'litellm:openai/embedder'}
routes: [{id: bill, keywords: [invoice]}]
"""


def test_readiness_names_an_encoder_that_is_down(tmp_path, llm_server):  # noqa: F811
    llm_server.embed = Status(400)
    (tmp_path / "t.yaml").write_text(TABLE)
    with serving(tmp_path, "--table", "t.yaml") as server:
        ready = server.get("/readyz")
        assert (ready.status_code, ready.json()["degraded"]) == (200, ["encoder"])
        assert server.route("my invoice")["route"] == "bill"

import pytest

from routekit.core.errors import EncoderUnavailableError
from routekit.llm.embeddings import embed
from tests.llm_server import KEY, MODEL, Body, Status, trigram_vector


def vectors(*rows):
    return Body({"data": [{"index": index, "embedding": row} for index, row in rows]})


def test_many_texts_go_in_several_calls(llm_server):
    texts = [f"text {number}" for number in range(70)]
    assert embed(MODEL, texts) == [trigram_vector(text) for text in texts]
    assert len(llm_server.embedding_calls) == 2


def test_vectors_are_put_in_order(llm_server):
    llm_server.embed = vectors((1, [2.0]), (0, [1.0]))
    assert embed(MODEL, ["a", "b"]) == [[1.0], [2.0]]


@pytest.mark.parametrize(
    "step",
    [
        Status(401, KEY),
        vectors((0, [1.0])),
        vectors((0, [1.0]), (1, [1.0, 2.0])),
        vectors((0, [1.0]), (1, [float("nan")])),
        vectors((0, [1.0]), (1, None)),
    ],
)
def test_a_bad_reply_makes_the_encoder_unavailable(step, llm_server):
    llm_server.embed = step
    with pytest.raises(EncoderUnavailableError) as caught:
        embed(MODEL, ["a", "b"])
    assert KEY not in str(caught.value)
    assert len(llm_server.embedding_calls) == 1

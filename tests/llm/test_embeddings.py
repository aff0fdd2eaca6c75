import uuid

import pytest

from routekit.core.errors import EncoderUnavailableError
from routekit.llm.embeddings import Embeddings
from routekit.matching.encoder.remote import RemoteEncoder
from routekit.matching.retrieval.vectors import cached_vectors
from tests.llm_server import KEY, MODEL, Body, Status, trigram_vector


def embed(model, texts, **options):
    return Embeddings(model).embed(texts, **options)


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


def test_a_server_s_own_batch_limit_is_found(llm_server):
    llm_server.refuse_embedding = lambda call: len(call.body["input"]) > 20 and Status(413)
    texts = [f"text {number}" for number in range(70)]
    assert embed(MODEL, texts) == [trigram_vector(text) for text in texts]
    sizes = [len(call.body["input"]) for call in llm_server.embedding_calls]
    assert sizes == [64, 32, 16, 16, 16, 16, 6]


def test_a_busy_encoder_is_asked_three_times_in_all(llm_server):
    llm_server.embed = Status(429, retry_after=None)
    with pytest.raises(EncoderUnavailableError, match="rate limit"):
        embed(MODEL, ["a"])
    assert len(llm_server.embedding_calls) == 3


@pytest.mark.parametrize(
    ("provider", "query", "document"),
    [
        ("cohere", "'input_type': 'search_query'", "'input_type': 'search_document'"),
        ("voyage", "'input_type': 'query'", "'input_type': 'document'"),
        ("nvidia_nim", "'input_type': 'query'", "'input_type': 'passage'"),
        ("gemini", "'taskType': 'RETRIEVAL_QUERY'", "'taskType': 'RETRIEVAL_DOCUMENT'"),
    ],
)
def test_queries_are_told_from_documents(provider, query, document, llm_server, monkeypatch):
    monkeypatch.setenv("ROUTEKIT_ENCODER_MODEL", model := f"{provider}/some-model")
    llm_server.embed = Status(401)
    llm_server.script(Status(401))
    for as_documents in (False, True):
        with pytest.raises(EncoderUnavailableError):
            embed(model, ["a"], as_documents=as_documents)
    first, second = llm_server.calls + llm_server.embedding_calls
    assert query in str(first.body)
    assert document in str(second.body)


def test_parameters_are_sent_and_make_other_vectors(llm_server, monkeypatch):
    model = "openai/text-embedding-3-small"
    plain = Embeddings(model).identity()
    monkeypatch.setenv("ROUTEKIT_ENCODER_PARAMETERS", '{"dimensions": 64}')
    embed(model, ["a"])
    assert llm_server.embedding_calls[0].body["dimensions"] == 64
    assert Embeddings(model).identity() != plain


def test_a_failed_compile_keeps_what_it_has_paid_for(llm_server):
    items, identity = [(f"text {number}", False) for number in range(55)], str(uuid.uuid4())
    encoder = RemoteEncoder("dashscope/some-model")
    llm_server.refuse_embedding = lambda call: "text 50" in call.body["input"] and Status(402)
    with pytest.raises(EncoderUnavailableError, match="used up"):
        cached_vectors(encoder, identity, items)
    llm_server.refuse_embedding = lambda call: None
    llm_server.embedding_calls.clear()
    found = cached_vectors(encoder, identity, items)
    assert [len(call.body["input"]) for call in llm_server.embedding_calls] == [5]
    assert found[:, 0].argmax(1).tolist() == [
        (vector := trigram_vector(text)).index(max(vector)) for text, _ in items
    ]


def test_vectors_made_with_an_input_type_are_cached_apart():
    assert Embeddings("cohere/some-model").identity().endswith("+typed")
    assert not Embeddings(MODEL).identity().endswith("+typed")

"""Embedding calls through litellm."""

import math

from routekit.core.errors import EncoderUnavailableError
from routekit.llm.endpoint import encoder_endpoint
from routekit.llm.library import litellm

_TIMEOUT_SECONDS = 30
_TEXTS_PER_CALL = 64


def embed(model: str, texts: list[str]) -> list[list[float]]:
    vectors = []
    for start in range(0, len(texts), _TEXTS_PER_CALL):
        vectors += _embed(model, texts[start : start + _TEXTS_PER_CALL])
    if len(vectors) != len(texts) or len({len(vector) for vector in vectors}) > 1:
        raise EncoderUnavailableError(f"{model} did not return one vector a text")
    if not all(vector and math.isfinite(sum(vector)) for vector in vectors):
        raise EncoderUnavailableError(f"{model} returned a vector that is empty or not finite")
    return vectors


def _embed(model: str, texts: list[str]) -> list[list[float]]:
    try:
        reply = litellm().embedding(
            model, texts, timeout=_TIMEOUT_SECONDS, max_retries=0, **encoder_endpoint().arguments()
        )
        items = sorted(reply.data, key=lambda item: item["index"])
        return [[float(value) for value in item["embedding"]] for item in items]
    except Exception as error:  # Only the kind is told: a provider's message may quote the key.
        raise EncoderUnavailableError(f"{model} failed ({type(error).__name__})") from error

"""Embedding calls through litellm."""

import math

from routekit.core.errors import EncoderUnavailableError, RoutekitError
from routekit.llm.endpoint import encoder_model
from routekit.llm.transport import transport

_TIMEOUT_SECONDS = 30
_TEXTS_PER_CALL = 64
_TEXTS_PER_CALL_OF = {"dashscope": 10}


def embed(model: str, texts: list[str]) -> list[list[float]]:
    size = _TEXTS_PER_CALL_OF.get(model.partition("/")[0], _TEXTS_PER_CALL)
    vectors = []
    for start in range(0, len(texts), size):
        vectors += _embed(model, texts[start : start + size])
    if len(vectors) != len(texts) or len({len(vector) for vector in vectors}) > 1:
        raise EncoderUnavailableError(f"{model} did not return one vector a text")
    if not all(vector and math.isfinite(sum(vector)) for vector in vectors):
        raise EncoderUnavailableError(f"{model} returned a vector that is empty or not finite")
    return vectors


def _embed(model: str, texts: list[str]) -> list[list[float]]:
    try:
        reply = transport().call("aembedding", encoder_model(model), _TIMEOUT_SECONDS, input=texts)
        items = sorted(reply.data, key=lambda item: item["index"])
        return [[float(value) for value in item["embedding"]] for item in items]
    except RoutekitError as error:
        raise EncoderUnavailableError(f"{model} cannot be used: {error.cause}", error.fix) from None
    except (KeyError, TypeError, ValueError):
        raise EncoderUnavailableError(f"{model} did not return vectors") from None

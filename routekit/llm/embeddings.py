"""Embedding calls through litellm."""

import math

from routekit.core.errors import EncoderUnavailableError, RoutekitError
from routekit.llm.endpoint import encoder_model

_TIMEOUT_SECONDS = 30
_TEXTS_PER_CALL = 64
"""Within the limits of Cohere (96), Gemini (100), Voyage and OpenAI."""
_TEXTS_PER_CALL_OF = {"dashscope": 10}
_INPUT_TYPES = {
    "cohere": ("input_type", "search_query", "search_document"),
    "gemini": ("task_type", "RETRIEVAL_QUERY", "RETRIEVAL_DOCUMENT"),
    "nvidia_nim": ("input_type", "query", "passage"),
    "vertex_ai": ("task_type", "RETRIEVAL_QUERY", "RETRIEVAL_DOCUMENT"),
    "voyage": ("input_type", "query", "document"),
}
"""The parameter that tells a request from a text to be found, and its two values."""


class Embeddings:
    def __init__(self, name: str) -> None:
        self._model = encoder_model(name)
        provider = name.partition("/")[0]
        self._input_type = _INPUT_TYPES.get(provider)
        self.texts_at_once = _TEXTS_PER_CALL_OF.get(provider, _TEXTS_PER_CALL)

    def identity(self) -> str:
        return self._model.identity() + ("+typed" if self._input_type else "")

    def embed(self, texts: list[str], *, as_documents: bool = False) -> list[list[float]]:
        name = self._model.name
        vectors: list[list[float]] = []
        while part := texts[len(vectors) : len(vectors) + self.texts_at_once]:
            try:
                vectors += self._call(part, as_documents)
            except RoutekitError as error:
                if len(part) == 1 or not getattr(error, "refused", None):
                    cause = f"{name} cannot be used: {error.cause}"
                    raise EncoderUnavailableError(cause, error.fix) from None
                # A server behind a compatible address has its own limit, of texts or of tokens.
                self.texts_at_once = min(self.texts_at_once, len(part) // 2)
        if len({len(vector) for vector in vectors}) > 1:
            raise EncoderUnavailableError(f"{name} returned vectors of different lengths")
        return vectors

    def _call(self, texts: list[str], as_documents: bool) -> list[list[float]]:
        from routekit.llm.transport import transport

        options = dict(self._model.parameters)
        if self._input_type:
            parameter, query, document = self._input_type
            options.setdefault(parameter, document if as_documents else query)
        reply = transport().call(
            "aembedding", self._model, _TIMEOUT_SECONDS, input=texts, **options
        )
        try:
            items = sorted(reply.data, key=lambda item: item["index"])
            vectors = [[float(value) for value in item["embedding"]] for item in items]
        except (KeyError, TypeError, ValueError):
            vectors = []
        if len(vectors) != len(texts) or not all(v and math.isfinite(sum(v)) for v in vectors):
            raise RoutekitError("it did not return a finite vector for each text")
        return vectors

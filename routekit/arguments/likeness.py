"""Nearness in meaning, from the table's encoder. It is opened only when a value needs it."""

from collections.abc import Sequence
from functools import cached_property

from routekit.core.errors import EncoderUnavailableError
from routekit.core.table import Table
from routekit.matching.encoder.choice import (
    Encoder,
    FolderModel,
    HubModel,
    choose_encoder,
    open_encoder,
)


class EncodedLikeness:
    """Only for a local model: no words are sent anywhere to read a value."""

    def __init__(self, table: Table) -> None:
        self._table = table

    @cached_property
    def _encoder(self) -> Encoder | None:
        choice = choose_encoder(self._table.settings.encoder, self._table.base)
        try:
            return open_encoder(choice) if isinstance(choice, HubModel | FolderModel) else None
        except EncoderUnavailableError:
            return None  # The value is then missing, and is asked for.

    def __call__(self, phrase: str, others: Sequence[str]) -> list[float]:
        if self._encoder is None:
            return []
        vectors = self._encoder.encode([phrase, *others])[:, 0]
        vectors = vectors / (vectors**2).sum(axis=1, keepdims=True) ** 0.5
        return [float(cosine) for cosine in vectors[1:] @ vectors[0]]

"""An embedding model behind an API."""

import numpy as np

from routekit.llm.embeddings import embed
from routekit.matching.arrays import Floats


class RemoteEncoder:
    def __init__(self, model: str) -> None:
        self._model = model

    def encode(self, texts: list[str], *, as_documents: bool = False) -> Floats:
        return np.array(embed(self._model, texts), dtype=np.float32)[:, None, :]

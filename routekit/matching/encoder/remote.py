"""An embedding model behind an API."""

import numpy as np

from routekit.llm.embeddings import Embeddings
from routekit.matching.arrays import Floats
from routekit.matching.encoder.heard import Heard
from routekit.store.privacy.masking import mask


class RemoteEncoder(Embeddings):
    head: Floats | None = None

    def encode(self, texts: list[str], *, as_documents: bool = False) -> Floats:
        texts = list(map(mask, texts))  # The API is somebody else's, and a secret picks no route.
        return np.array(self.embed(texts, as_documents=as_documents), dtype=np.float32)[:, None, :]

    def hear(self, texts: list[str]) -> tuple[Floats, list[Heard]]:
        return self.encode(texts), []

"""An embedding model behind an API."""

import numpy as np

from routekit.llm.embeddings import Embeddings
from routekit.matching.arrays import Floats
from routekit.store.masking import mask


class RemoteEncoder(Embeddings):
    def encode(self, texts: list[str], *, as_documents: bool = False) -> Floats:
        texts = list(map(mask, texts))  # The API is somebody else's, and a secret picks no route.
        return np.array(self.embed(texts, as_documents=as_documents), dtype=np.float32)[:, None, :]

"""What the `encoder` setting names. Cheap to import: the compile cache is keyed by the answer."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from routekit.core.errors import RoutekitError

if TYPE_CHECKING:
    from routekit.matching.arrays import Floats

FORMAT = 5
"""Of converted models and cached vectors. Raise it when a text's vector would change."""


class Encoder(Protocol):
    def encode(self, texts: list[str], *, as_documents: bool = False) -> "Floats":
        """Shape (texts, layers, width). Layer 0 is the model's own sentence vector."""


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str = "main"
    sha256: Mapping[str, str] = field(default_factory=dict)
    coarse: bool = False
    """Whether its vectors are known to survive the faster, coarser quantisation."""

    @property
    def identity(self) -> str:
        return f"{self.repository}@{self.revision}"


@dataclass(frozen=True)
class FolderModel:
    folder: Path

    @property
    def identity(self) -> str:
        """Changes when the model is saved again, without reading its weights."""
        files = sorted([*self.folder.glob("*.json"), *self.folder.glob("*/config.json")])
        stats = [(file, file.stat()) for file in files + sorted(self.folder.glob("*.safetensors"))]
        state = repr([(str(file), stat.st_size, stat.st_mtime_ns) for file, stat in stats])
        return f"{self.folder.name}@{hashlib.sha256(state.encode()).hexdigest()}"


@dataclass(frozen=True)
class RemoteModel:
    model: str

    @property
    def identity(self) -> str:
        from routekit.llm.embeddings import Embeddings

        return Embeddings(self.model).identity()


EncoderChoice = HubModel | FolderModel | RemoteModel

NAMED_MODELS = {
    "english": HubModel(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        {
            "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
            "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        },
        coarse=True,
    ),
    "english-large": HubModel(
        "sentence-transformers/all-mpnet-base-v2",
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        {
            "model.safetensors": "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
            "tokenizer.json": "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
        },
    ),
    "multilingual": HubModel(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        {
            "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
            "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        },
        coarse=True,
    ),
}
_HUB_ID = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@([\w.-]+))?", re.ASCII)


def choose_encoder(setting: str, base: Path) -> EncoderChoice | None:
    name = setting.lower()
    if name == "none":
        return None
    if model := NAMED_MODELS.get("multilingual" if name == "default" else name):
        return model
    if name.startswith("litellm:"):
        return RemoteModel(setting.partition(":")[2].strip())
    folder = base / Path(setting).expanduser()
    if folder.is_dir():
        return FolderModel(folder.resolve())
    if hub_id := _HUB_ID.fullmatch(setting):
        pinned = [model for model in NAMED_MODELS.values() if model.repository == setting]
        return pinned[0] if pinned else HubModel(hub_id[1], hub_id[2] or "main")
    raise RoutekitError(
        f"unknown encoder `{setting}`",
        f"use {', '.join(NAMED_MODELS)}, none, a hub id such as owner/model, "
        "a folder that exists, or litellm:<model>",
    )


def open_encoder(choice: EncoderChoice) -> Encoder:
    if isinstance(choice, RemoteModel):
        from routekit.matching.encoder.remote import RemoteEncoder

        return RemoteEncoder(choice.model)
    from routekit.matching.encoder.local import open_local

    return open_local(choice)

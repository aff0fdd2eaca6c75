"""What the `encoder` setting names. Cheap to import: the compile cache is keyed by the answer."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from routekit.core.errors import RoutekitError
from routekit.matching.encoder.source import FORMAT as FORMAT
from routekit.matching.encoder.source import FolderModel as FolderModel
from routekit.matching.encoder.source import HubModel as HubModel

if TYPE_CHECKING:
    from routekit.matching.arrays import Floats
    from routekit.matching.encoder.heard import Heard


class Encoder(Protocol):
    head: "Floats | None"
    """If it was taught: the weights, then the bias, that give a sentence vector's stances."""

    def encode(self, texts: list[str], *, as_documents: bool = False) -> "Floats":
        """Shape (texts, layers, width). Layer 0 is the model's own sentence vector."""

    def hear(self, texts: list[str]) -> tuple["Floats", list["Heard"]]:
        """The vectors of requests, and from the same pass what a head says of each, if any."""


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
        "ibm-granite/granite-embedding-107m-multilingual",
        "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
        {
            "model.safetensors": "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
            "tokenizer.json": "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78",
        },
        coarse=True,
        lacks=("config_sentence_transformers.json",),
        adapter=Path(__file__).with_name("multilingual.safetensors"),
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
        return (
            replace(pinned[0], adapter=None) if pinned else HubModel(hub_id[1], hub_id[2] or "main")
        )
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

"""Reads a sentence-transformers checkpoint, and refuses one that would not run as trained."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

import ml_dtypes  # noqa: F401  It lets numpy read bfloat16 weights.
import numpy as np
from safetensors import safe_open

from routekit.core.errors import RoutekitError
from routekit.matching.arrays import Floats

Fetch = Callable[[str], Path | None]

TAUGHT_TOKENS = 128
"""The longest text that an adapter is taught on."""
HEAD_LAYERS = 4
"""How many layers the head reads a token from: the last has mixed it with the whole text."""
_ROWS_AT_ONCE = 4096

# How each family spells BERT's weight names.
_RENAMES: dict[str, dict[str, str]] = {
    "bert": {},
    "roberta": {},
    "xlm-roberta": {},
    "mpnet": {
        "attention.self.query": "attention.attn.q",
        "attention.self.key": "attention.attn.k",
        "attention.self.value": "attention.attn.v",
        "attention.output.dense": "attention.attn.o",
        "attention.output.LayerNorm": "attention.LayerNorm",
    },
    "distilbert": {
        "encoder.layer": "transformer.layer",
        "attention.self.query": "attention.q_lin",
        "attention.self.key": "attention.k_lin",
        "attention.self.value": "attention.v_lin",
        "attention.output.dense": "attention.out_lin",
        "attention.output.LayerNorm": "sa_layer_norm",
        "intermediate.dense": "ffn.lin1",
        "output.dense": "ffn.lin2",
        "output.LayerNorm": "output_layer_norm",
    },
}
# Dividing by the root of the length changes no direction, so it is mean pooling here.
_POOLING = {
    "mean": "mean",
    "mean_tokens": "mean",
    "mean_sqrt_len_tokens": "mean",
    "cls": "cls",
    "cls_token": "cls",
    "max": "max",
    "max_tokens": "max",
}


class UnsupportedModelError(RoutekitError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(
            f"cannot run the encoder `{name}`: {cause}",
            "choose a BERT-family sentence-transformers model with model.safetensors and "
            "tokenizer.json, or serve this one and set `encoder: litellm:<model>`",
        )


@dataclass
class Checkpoint:
    name: str
    fetch: Fetch
    taught: Mapping[str, Any] = field(default_factory=dict)
    """An adapter: two thin matrices for each linear layer, whose product is added, and a head."""

    def __post_init__(self) -> None:
        # The small files come first, so that a refusal does not wait for the weights.
        config = self._json("config.json", required=True)
        self.family = config.get("model_type")
        activation = config.get("hidden_act", config.get("activation"))
        if self.family not in _RENAMES:
            raise self.refusal(f"its architecture is {self.family}")
        if activation != "gelu" or config.get("position_embedding_type", "absolute") != "absolute":
            raise self.refusal("it needs another activation or position embedding than BERT's")
        self.layers: int = config.get("num_hidden_layers") or config["n_layers"]
        self.heads: int = config.get("num_attention_heads") or config["n_heads"]
        self.epsilon: float = config.get("layer_norm_eps", 1e-12)
        counts_from_padding = self.family not in ("bert", "distilbert")
        self.first_position: int = config["pad_token_id"] + 1 if counts_from_padding else 0
        positions = config["max_position_embeddings"] - self.first_position
        stated = self._json("sentence_bert_config.json").get("max_seq_length")
        if not stated:  # A tokenizer with no limit gives a huge number.
            limit = self._json("tokenizer_config.json").get("model_max_length")
            stated = min(int(limit or positions), positions)
        self.max_tokens: int = min(stated, positions, TAUGHT_TOKENS if self.taught else stated)
        self.query_prefix, self.document_prefix = self._prefixes()
        self.pooling = self._pooling()
        self.tokenizer: dict[str, Any] = self._json("tokenizer.json", required=True)
        self._weights_file = self._file("model.safetensors")
        with self._open() as weights:
            names = weights.keys()
        self._names = {re.sub(r"^(bert|roberta|mpnet|distilbert)\.", "", n): n for n in names}

    def has(self, name: str) -> bool:
        return name in self._names

    def weight(self, name: str) -> Floats:
        with self._open() as weights:
            weight = np.asarray(weights.get_tensor(self._own_name(name)), np.float32)
        layer, _, part = name.rpartition(".")
        if part == "weight" and f"{layer}.up" in self.taught:
            up, down = (self.taught[f"{layer}.{side}"].astype(float) for side in ("up", "down"))
            return np.asarray(weight + up @ down, np.float32)
        return weight

    def head(self, name: str = "head") -> tuple[Floats, Floats]:
        """`head` reads the sentence vector, and `token_head` each token."""
        weight, bias = (self.taught[f"{name}.{p}"].astype(np.float32) for p in ("weight", "bias"))
        return weight, bias

    def positions(self) -> Floats:
        """What is added to the word vector at each place."""
        table = self.weight("embeddings.position_embeddings.weight")
        table = table[self.first_position :][: self.max_tokens]
        if self.has(token_types := "embeddings.token_type_embeddings.weight"):
            table = table + self.weight(token_types)[0]
        return table

    def word_vectors(self) -> Iterator[Floats]:
        """The largest weight by far, a few rows at a time."""
        name = self._own_name("embeddings.word_embeddings.weight")
        with self._open() as weights:
            rows = weights.get_slice(name).get_shape()[0]
        for start in range(0, rows, _ROWS_AT_ONCE):
            with self._open() as weights:
                part = weights.get_slice(name)[start : min(start + _ROWS_AT_ONCE, rows)]
            yield np.asarray(part, np.float32)

    def refusal(self, cause: str) -> RoutekitError:
        return UnsupportedModelError(self.name, cause)

    def _open(self) -> Any:
        """Opened for each read: the pages of an open file would all stay in memory."""
        return cast(Any, safe_open)(self._weights_file, framework="numpy")

    def _own_name(self, name: str) -> str:
        for bert_name, own_name in _RENAMES[self.family].items():
            name = name.replace(bert_name, own_name)
        if name not in self._names:
            raise self.refusal(f"it has no weight {name}")
        return str(self._names[name])

    def _pooling(self) -> str:
        modules = self._json("modules.json", required=True)
        paths = {module["type"].rpartition(".")[2]: module["path"] for module in modules}
        if unknown := paths.keys() - {"Transformer", "Pooling", "Normalize"}:
            raise self.refusal(f"it has a {min(unknown)} module")
        config = self._json(f"{paths['Pooling']}/config.json", required=True)
        flags = [key.removeprefix("pooling_mode_") for key, on in config.items() if on is True]
        mode = config.get("pooling_mode") or "+".join(f for f in flags if f != "include_prompt")
        if str(mode) not in _POOLING:
            raise self.refusal(f"its pooling is {mode}")
        if self.query_prefix and not config.get("include_prompt", True):
            raise self.refusal("it leaves its prefix out of the pooling")
        return _POOLING[mode]

    def _prefixes(self) -> tuple[str, str]:
        config = self._json("config_sentence_transformers.json")
        prompts = config.get("prompts") or {}
        # E5 models were trained with prefixes that only their model cards state.
        if not any(prompts.values()) and re.search(r"\be5-(small|base|large)", self.name.lower()):
            return "query: ", "passage: "
        default = prompts.get(config.get("default_prompt_name"), "")
        document = prompts.get("document") or prompts.get("passage") or default
        return prompts.get("query") or default, document

    def _file(self, name: str) -> Path:
        if path := self.fetch(name):
            return path
        raise self.refusal(f"it has no {name}")

    def _json(self, name: str, *, required: bool = False) -> Any:
        path = self._file(name) if required else self.fetch(name)
        return json.loads(path.read_bytes()) if path else {}

"""Runs a converted encoder on the CPU. The one owner of onnxruntime."""

import hashlib
import json
import os
import re
import shutil
from functools import lru_cache
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read at import, and on by default.

import numpy as np
import onnxruntime

from routekit.core.errors import EncoderUnavailableError
from routekit.matching.arrays import Floats
from routekit.matching.encoder.choice import FORMAT, FolderModel, HubModel
from routekit.matching.encoder.tokenizer import TextTokenizer
from routekit.table.home import cache_folder

_CPU = ["CPUExecutionProvider"]


class LocalEncoder:
    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / "encoder.json").read_bytes())
        self._query_prefix: str = settings["query_prefix"]
        self._document_prefix: str = settings["document_prefix"]
        self._tokenizer = TextTokenizer(folder, settings["max_tokens"])
        self._words = np.asarray(np.load(folder / "words.npy", mmap_mode="r"))
        self._word_scales = np.load(folder / "word_scales.npy")[:, None]
        options = onnxruntime.SessionOptions()
        # One text is too small to share between cores; callers run several texts at once.
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = (
            False  # It keeps the longest text's memory, and is no faster.
        )
        if _int8_saturates(folder, options):
            options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = onnxruntime.InferenceSession(
            folder / "graph.onnx",
            options,
            providers=_CPU,
            # The fused operator is four times slower than the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )

    def encode(self, texts: list[str], *, as_documents: bool = False) -> Floats:
        prefix = self._document_prefix if as_documents else self._query_prefix
        return np.array([self._encode(prefix + text) for text in texts])

    def _encode(self, text: str) -> Floats:
        ids = np.array(self._tokenizer.ids(text))
        words = self._words.take(ids, axis=0) * self._word_scales.take(ids, axis=0)
        vectors: Floats = self._session.run(None, {"words": words[None]})[0]
        return vectors


def _int8_saturates(folder: Path, options: onnxruntime.SessionOptions) -> bool:
    """True on x86 processors without VNNI. The remedy costs 60% more time, so it waits for this."""
    probe = onnxruntime.InferenceSession(folder / "probe.onnx", options, providers=_CPU)
    (sums,) = probe.run(None, {"levels": np.full((16, 64), 255, np.uint8)})
    return bool(sums.min() < 64 * 255 * 127)


# Routers in one process share a model's memory.
_load = lru_cache(maxsize=4)(LocalEncoder)


def open_local(model: HubModel | FolderModel) -> LocalEncoder:
    digest = hashlib.sha256(f"{FORMAT} {model.identity}".encode()).hexdigest()[:16]
    name = re.sub(r"[^\w.-]", "-", model.identity.rpartition("@")[0].rpartition("/")[2])
    folder = (cache_folder() / "models" / f"{name}-{digest}").resolve()
    if folder.is_dir():
        try:
            return _load(folder)
        except Exception:  # Damaged. onnxruntime's and tokenizers' errors have no narrower base.
            shutil.rmtree(folder, ignore_errors=True)
    from routekit.matching.encoder.convert import convert

    try:
        convert(model, folder)
    except OSError as error:
        raise EncoderUnavailableError(f"cannot store the encoder ({error})") from error
    return _load(folder)

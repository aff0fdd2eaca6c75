"""Turns a checkpoint into the folder that `LocalEncoder` runs. Done once a machine."""

import json
import logging
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from safetensors import SafetensorError

from routekit.matching.encoder.checkpoint import Checkpoint, Fetch, UnsupportedModelError
from routekit.matching.encoder.choice import FolderModel, HubModel
from routekit.matching.encoder.graph import build_graph, build_probe, quantise
from routekit.matching.encoder.tokenizer import save_tokenizer

logger = logging.getLogger(__name__)


def convert(model: HubModel | FolderModel, target: Path) -> None:
    name = model.identity.rpartition("@")[0]
    coarse = isinstance(model, HubModel) and model.coarse
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial") as scratch:
        folder = Path(scratch, "model")
        folder.mkdir()
        try:
            _write(Checkpoint(name, _fetcher(model)), folder, coarse=coarse)
        except (KeyError, TypeError, ValueError, SafetensorError) as error:
            raise UnsupportedModelError(name, f"its files cannot be read ({error!r})") from error
        try:
            folder.rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another process finished first.
                raise


def _fetcher(model: HubModel | FolderModel) -> Fetch:
    if isinstance(model, FolderModel):
        return lambda name: model.folder / name if (model.folder / name).is_file() else None
    from routekit.matching.encoder.download import fetch

    return partial(fetch, model)


def _write(checkpoint: Checkpoint, folder: Path, *, coarse: bool) -> None:
    logger.info("converting the encoder %s (first use only)", checkpoint.name)
    (folder / "graph.onnx").write_bytes(build_graph(checkpoint, coarse=coarse))
    (folder / "probe.onnx").write_bytes(build_probe())
    words = [
        (levels.astype(np.int8), scales)
        for levels, scales in map(quantise, checkpoint.word_vectors())
    ]
    for name, parts in zip(("words", "word_scales"), zip(*words, strict=True), strict=True):
        np.save(folder / f"{name}.npy", np.concatenate(parts))
    save_tokenizer(checkpoint.tokenizer, folder)
    settings = {
        "max_tokens": checkpoint.max_tokens,
        "query_prefix": checkpoint.query_prefix,
        "document_prefix": checkpoint.document_prefix,
    }
    (folder / "encoder.json").write_text(json.dumps(settings))

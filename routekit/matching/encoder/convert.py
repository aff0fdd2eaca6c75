"""Turns a checkpoint into the folder that `LocalEncoder` runs. Done once a machine."""

import json
import logging
import tempfile
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from routekit.matching.encoder.checkpoint import Checkpoint, UnsupportedModelError
from routekit.matching.encoder.graph import build_graph, quantise
from routekit.matching.encoder.source import FolderModel, HubModel
from routekit.matching.encoder.tokenizer import save_tokenizer

logger = logging.getLogger(__name__)


def convert(model: HubModel | FolderModel, target: Path) -> None:
    coarse = isinstance(model, HubModel) and model.coarse
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial") as scratch:
        folder = Path(scratch, "model")
        folder.mkdir()
        try:
            _write(open_checkpoint(model), folder, coarse=coarse)
        except (KeyError, TypeError, ValueError, SafetensorError) as error:
            cause = f"its files cannot be read ({error!r})"
            raise UnsupportedModelError(model.name, cause) from error
        try:
            folder.rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another process finished first.
                raise


def open_checkpoint(model: HubModel | FolderModel) -> Checkpoint:
    if isinstance(model, FolderModel):
        folder = model.folder
        return Checkpoint(model.name, lambda n: folder / n if (folder / n).is_file() else None)
    from routekit.matching.encoder.download import fetch

    taught = load_file(model.adapter) if model.adapter else {}
    return Checkpoint(model.name, lambda n: None if n in model.lacks else fetch(model, n), taught)


def _write(checkpoint: Checkpoint, folder: Path, *, coarse: bool) -> None:
    logger.info("converting the encoder %s (first use only)", checkpoint.name)
    (folder / "graph.onnx").write_bytes(build_graph(checkpoint, coarse=coarse))
    if checkpoint.taught:
        np.save(folder / "head.npy", np.column_stack(checkpoint.head()))
    words = [
        (levels.astype(np.int8), scales)
        for levels, scales in map(quantise, checkpoint.word_vectors())
    ]
    for name, parts in zip(("words", "word_scales"), zip(*words, strict=True), strict=True):
        np.save(folder / f"{name}.npy", np.concatenate(parts))
    save_tokenizer(checkpoint.tokenizer, folder)
    settings = {
        "max_tokens": checkpoint.max_tokens,
        "taught": bool(checkpoint.taught),
        "query_prefix": checkpoint.query_prefix,
        "document_prefix": checkpoint.document_prefix,
    }
    (folder / "encoder.json").write_text(json.dumps(settings))

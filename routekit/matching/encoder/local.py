"""An encoder that runs on this machine, converted on first use."""

import hashlib
import json
import re
import shutil
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, starmap
from pathlib import Path

import numpy as np

from routekit.core.errors import EncoderUnavailableError, RoutekitError
from routekit.matching.arrays import Floats
from routekit.matching.encoder.head import stances_of
from routekit.matching.encoder.heard import Heard, Stances
from routekit.matching.encoder.runtime import Runtime
from routekit.matching.encoder.source import FORMAT, FolderModel, HubModel
from routekit.matching.encoder.tokenizer import TextTokenizer
from routekit.system.cache import cache_folder
from routekit.system.files import write_atomically

_CHECKSUM = ".checksum"


class LocalEncoder:
    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / "encoder.json").read_bytes())
        self._query_prefix: str = settings["query_prefix"]
        self._document_prefix: str = settings["document_prefix"]
        self._tokenizer = TextTokenizer(folder, settings["max_tokens"])
        self._words = np.asarray(np.load(folder / "words.npy", mmap_mode="r"))
        self._word_scales = np.load(folder / "word_scales.npy")[:, None]
        self._runtime = Runtime(folder)
        self.head = np.load(folder / "head.npy") if settings["taught"] else None

    def encode(self, texts: list[str], *, as_documents: bool = False) -> Floats:
        prefix = self._document_prefix if as_documents else self._query_prefix
        return self._run([self._tokenizer.split(prefix + text)[0] for text in texts])[0]

    def hear(self, texts: list[str]) -> tuple[Floats, list[Heard]]:
        tokens, ends = zip(
            *(self._tokenizer.split(self._query_prefix + t) for t in texts), strict=True
        )
        vectors, *stances = self._run(tokens)
        if self.head is None:
            return vectors, []
        wholes = starmap(Stances, stances_of(vectors, self.head).tolist())
        return vectors, list(map(Heard, wholes, stances[0][:, 0, 1:], ends))

    def _run(self, tokens: Sequence[list[int]]) -> list[Floats]:
        ids = np.array([*chain.from_iterable(tokens)])
        words = self._words.take(ids, axis=0) * self._word_scales.take(ids, axis=0)
        return self._runtime.run(words, list(map(len, tokens)))


# Routers in one process share a model's memory.
_load = lru_cache(maxsize=4)(LocalEncoder)


def open_local(model: HubModel | FolderModel) -> LocalEncoder:
    digest = hashlib.sha256(f"{FORMAT} {model.identity}".encode()).hexdigest()[:16]
    name = re.sub(r"[^\w.-]", "-", model.identity.rpartition("@")[0].rpartition("/")[2])
    folder = (cache_folder() / "models" / f"{name}-{digest}").resolve()
    try:
        if folder.is_dir():
            try:
                return _load(folder)
            except Exception:  # Whether it is damage, only the files can tell.
                if _is_intact(folder):
                    raise
                shutil.rmtree(folder, ignore_errors=True)
        _convert(model, folder)
        return _load(folder)
    except RoutekitError:
        raise
    except Exception as error:  # onnxruntime's and tokenizers' errors have no narrower base.
        why = "there is not enough memory" if isinstance(error, MemoryError) else error
        raise EncoderUnavailableError(f"cannot load the encoder ({why})") from error


def _convert(model: HubModel | FolderModel, folder: Path) -> None:
    from routekit.matching.encoder.convert import convert

    try:
        convert(model, folder)
        write_atomically(folder / _CHECKSUM, _checksum(folder))
    except OSError as error:
        raise EncoderUnavailableError(f"cannot store the encoder ({error})") from error


def _is_intact(folder: Path) -> bool:
    kept = folder / _CHECKSUM
    return kept.is_file() and kept.read_bytes() == _checksum(folder).encode()


def _checksum(folder: Path) -> str:
    digests = []
    for path in sorted(folder.glob("[!.]*")):
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return " ".join(digests)

"""Text to token ids. The one owner of tokenizers.

A 250,000-piece unigram vocabulary takes 0.6 s and 250 MB to load. It stays on disk instead, sorted,
and each word is segmented over just the pieces that occur in it, which gives the same ids.
"""

import json
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import Unigram

# No token is longer in practice, so text past this many characters a token is never reached.
_CHARACTERS_PER_TOKEN = 16


def save_tokenizer(definition: dict[str, Any], folder: Path) -> None:
    definition = {**definition, "truncation": None, "padding": None}
    # Which tokens frame a text does not depend on the vocabulary, so that is not loaded.
    one_word = {"type": "WordLevel", "vocab": {"a": 0}, "unk_token": "a"}
    framed = Tokenizer.from_str(json.dumps({**definition, "model": one_word})).encode("a")
    frame = [
        token if special else None
        for token, special in zip(framed.ids, framed.special_tokens_mask, strict=True)
    ]
    before, after = frame[: frame.index(None)], frame[len(frame) - frame[::-1].index(None) :]
    model = definition["model"]
    on_disk = model["type"] == "Unigram" and not model.get("byte_fallback")
    if on_disk:
        vocabulary = model["vocab"]
        special = {token["id"] for token in definition["added_tokens"]}
        ids = np.array([at for at in range(len(vocabulary)) if at not in special])
        pieces = np.array([vocabulary[at][0].encode() for at in ids])
        order = np.argsort(pieces)
        np.save(folder / "pieces.npy", pieces[order])
        np.save(folder / "piece_ids.npy", ids[order])
        np.save(folder / "piece_scores.npy", np.array([score for _, score in vocabulary]))
        definition["model"] = {**model, "vocab": [["", 0.0]], "unk_id": 0}
    layout = {"before": before, "after": after, "unknown": model["unk_id"] if on_disk else None}
    (folder / "token_layout.json").write_text(json.dumps(layout))
    # Without added tokens, "[SEP]" in a request stays text.
    (folder / "tokenizer.json").write_text(json.dumps({**definition, "added_tokens": []}))


class TextTokenizer:
    def __init__(self, folder: Path, max_tokens: int) -> None:
        layout = json.loads((folder / "token_layout.json").read_bytes())
        self._before: list[int] = layout["before"]
        self._after: list[int] = layout["after"]
        self._room = max_tokens - len(self._before) - len(self._after)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        unknown = layout["unknown"]
        self._pieces = None if unknown is None else _PiecesOnDisk(folder, unknown)

    def split(self, text: str) -> tuple[list[int], list[int]]:
        """The ids, and where in the text each one ends, but for those that frame it."""
        text = text[: self._room * _CHARACTERS_PER_TOKEN]
        tokenizer = self._tokenizer
        if self._pieces is None:
            encoding = tokenizer.encode(text, add_special_tokens=False)
            ids, ends = encoding.ids, [end for _, end in encoding.offsets]
        else:
            ids, ends = [], []
            if tokenizer.normalizer:
                text = tokenizer.normalizer.normalize_str(text)
            for word, (_, end) in tokenizer.pre_tokenizer.pre_tokenize_str(text):
                if len(ids) < self._room:
                    pieces, left = self._pieces.segment(word)
                    ids += pieces
                    ends += [end - characters for characters in left]
        return self._before + ids[: self._room] + self._after, ends[: self._room]


class _PiecesOnDisk:
    def __init__(self, folder: Path, unknown: int) -> None:
        self._unknown = unknown
        self._pieces, self._ids, self._scores = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("pieces", "piece_ids", "piece_scores")
        )
        self.segment = lru_cache(maxsize=4096)(self._segment)

    def _segment(self, word: str) -> tuple[list[int], list[int]]:
        """Each piece's id, and how many characters of the word follow it."""
        parts = list(
            {
                word[start:end]: None
                for start in range(len(word))
                for end in range(start + 1, min(start + _CHARACTERS_PER_TOKEN, len(word)) + 1)
            }
        )
        encoded = np.array([part.encode() for part in parts])
        # In the vocabulary's own width, or numpy would copy the vocabulary to widen it.
        places = self._pieces[:-1].searchsorted(encoded.astype(self._pieces.dtype))
        (found,) = (self._pieces[places] == encoded).nonzero()
        ids = self._ids[places[found]]
        known = zip([parts[at] for at in found], self._scores[ids].tolist(), strict=True)
        model = Unigram([("\0unknown", -100.0), *known], 0, False)
        by_place = [self._unknown, *ids.tolist()]
        tokens = model.tokenize(word)
        left = [len(word) - end for end in accumulate(len(token.value) for token in tokens)]
        return [by_place[token.id] for token in tokens], left

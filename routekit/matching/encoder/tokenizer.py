"""Text to token ids. The one owner of tokenizers.

A 250,000-piece unigram vocabulary takes 0.6 s and 250 MB to load. It stays on disk instead, sorted,
and a word looks up just the pieces that may occur in it, which gives the same ids.
"""

import json
import math
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

# No token is longer in practice, so text past this many characters a token is never reached.
_CHARACTERS_PER_TOKEN = 16
_LONGEST_KEPT = 24
_UNKNOWN_SCORE = -110.0
"""Below that of any piece."""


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
        self._piece = lru_cache(maxsize=32_768)(self._look_up)
        self._kept = lru_cache(maxsize=8192)(self._likeliest)

    def segment(self, word: str) -> tuple[list[int], list[int]]:
        """Each piece's id, and how many characters of the word follow it."""
        return self._kept(word) if len(word) <= _LONGEST_KEPT else self._likeliest(word)

    def _likeliest(self, word: str) -> tuple[list[int], list[int]]:
        # For each place: the best score up to there, and the start and id of the last piece.
        best = [(0.0, 0, 0)] + [(-math.inf, 0, 0)] * len(word)
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                piece, score, may_go_on = self._piece(word[start:end])
                if (total := best[start][0] + score) > best[end][0]:
                    best[end] = total, start, piece
                if not may_go_on:
                    break
        ids: list[int] = []
        left, end = [], len(word)
        while end:
            _, start, piece = best[end]
            if piece != self._unknown or ids[-1:] != [piece]:  # Unknown neighbours make one.
                ids.append(piece)
                left.append(len(word) - end)
            end = start
        return ids[::-1], left[::-1]

    def _look_up(self, part: str) -> tuple[int, float, bool]:
        """Its id and score, and whether a longer piece begins with it."""
        spelt = part.encode()
        # A key wider than the vocabulary's would make numpy copy the vocabulary to widen it.
        place = int(self._pieces.searchsorted(spelt[: self._pieces.itemsize]))
        following = self._pieces[place : place + 2].tolist()
        may_go_on = any(each != spelt and each.startswith(spelt) for each in following)
        if following[:1] == [spelt]:
            piece = self._ids.item(place)
            return piece, self._scores.item(piece), may_go_on
        return self._unknown, _UNKNOWN_SCORE if len(part) == 1 else -math.inf, may_go_on

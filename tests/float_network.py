"""A checkpoint run plainly in float arithmetic, to check the quantised graph against."""

import json
import math

import numpy as np
from scipy.special import erf, softmax
from tokenizers import Tokenizer


class FloatNetwork:
    def __init__(self, checkpoint):
        self.checkpoint = checkpoint
        self.tokenizer = Tokenizer.from_str(json.dumps(checkpoint.tokenizer))
        self.tokenizer.no_padding()
        self.words = np.concatenate(list(checkpoint.word_vectors()))

    def layers(self, text):
        checkpoint, ids = self.checkpoint, self.tokenizer.encode(text).ids
        x = self.words[ids] + checkpoint.positions()[: len(ids)]
        x = self._normalised(x, "embeddings")
        states = []
        for layer in (f"encoder.layer.{number}" for number in range(checkpoint.layers)):
            query, key, value = (
                self._linear(x, f"{layer}.attention.self.{part}")
                .reshape(len(x), checkpoint.heads, -1)
                .swapaxes(0, 1)
                for part in ("query", "key", "value")
            )
            scores = query @ key.swapaxes(1, 2) / math.sqrt(key.shape[2]) + self._bias(len(x))
            mixed = (softmax(scores, axis=-1) @ value).swapaxes(0, 1).reshape(len(x), -1)
            mixed = self._linear(mixed, f"{layer}.attention.output.dense")
            x = self._normalised(x + mixed, f"{layer}.attention.output")
            wide = self._linear(x, f"{layer}.intermediate.dense")
            wide *= (1 + erf(wide / math.sqrt(2))) / 2
            x = self._normalised(x + self._linear(wide, f"{layer}.output.dense"), f"{layer}.output")
            states.append(x)
        return states

    def _bias(self, length):
        """MPNet's, by the distance between two tokens."""
        if not self.checkpoint.has(name := "encoder.relative_attention_bias.weight"):
            return 0

        def bucket(ahead):
            far = abs(ahead) >= 8
            near = min(15, 8 + int(8 * math.log(abs(ahead) / 8, 16))) if far else abs(ahead)
            return near + 16 * (ahead > 0)

        buckets = [[bucket(key - query) for key in range(length)] for query in range(length)]
        return self.checkpoint.weight(name)[buckets].transpose(2, 0, 1)

    def _linear(self, x, name):
        weight = self.checkpoint.weight
        return x @ weight(f"{name}.weight").T + weight(f"{name}.bias")

    def _normalised(self, x, name):
        weight = self.checkpoint.weight
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weight(f"{name}.LayerNorm.weight") + weight(f"{name}.LayerNorm.bias")

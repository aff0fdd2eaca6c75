"""Builds the int8 ONNX graph of a checkpoint. The one owner of onnx.

The graph takes word vectors, so the word table stays in a memory-mapped file. It loops over its
texts rather than batching them: activations are quantised together, so a vector would shift with
its batch mates. The loop is in the graph so that other Python threads run meanwhile.
"""

from typing import Any

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from routekit.matching.arrays import Floats
from routekit.matching.encoder.checkpoint import HEAD_LAYERS, Checkpoint

_RUNTIME_OPS = "com.microsoft"
_BLOCK = 64
_UNSATURATED = 64
"""x86 processors without VNNI add two products of 255 and a weight in 16 bits, and cut off what
does not fit. Up to this weight it always fits, so every processor gets the same sums."""
_tensor = helper.make_tensor_value_info


def build_graph(checkpoint: Checkpoint, *, coarse: bool) -> bytes:
    """`coarse` gives all activations one scale: nearly twice as fast, but it ruins a model that
    has outliers, so it is for models that were checked against their float vectors."""
    return _Builder(checkpoint, coarse).build()


def quantise(weight: Floats, highest: int = 127) -> tuple[Floats, Floats]:
    """Levels from -`highest` to `highest`, and the scale of each row."""
    scales = np.maximum(np.abs(weight).max(axis=-1), np.float32(1e-12)) / highest
    return np.round(weight / scales[..., None]), scales


class _Builder:
    def __init__(self, checkpoint: Checkpoint, coarse: bool) -> None:
        self.checkpoint = checkpoint
        self.product = self.coarse_product if coarse else self.blockwise_product
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def build(self) -> bytes:
        body = self.one_text()
        outputs = [_tensor(name, TensorProto.FLOAT, None) for name in ("vectors", "stances")]
        outputs = outputs[: len(body.output)]
        names = [output.name for output in outputs]
        loop = helper.make_node("Scan", ["starts", "ends"], names, body=body, num_scan_inputs=2)
        inputs = [
            _tensor("words", TensorProto.FLOAT, [1, "tokens", "width"]),
            *(_tensor(name, TensorProto.INT64, ["texts", 1]) for name in loop.input),
        ]
        # Weights inside the loop's body would be copied as it loads.
        graph = helper.make_graph([loop], "encoder", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPS, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        return bytes(model.SerializeToString())

    def one_text(self) -> GraphProto:
        positions = self.checkpoint.positions()
        words = self.op("Slice", "words", "start", "end", self.constant([1]))
        length = self.op("Sub", "end", "start")
        placed = self.op("Slice", self.constant(positions), self.constant([0]), length)
        states = [self.add_and_normalise(words, placed, "embeddings.LayerNorm")]
        bias = self.attention_bias(length)
        for layer in range(self.checkpoint.layers):
            states.append(self.layer(states[-1], f"encoder.layer.{layer}", bias))
        # Earlier layers keep the wording that the last one abstracts away, and cost nothing more.
        pooled = [
            self.pool(states[-1], self.checkpoint.pooling),
            self.pool(states[len(states) // 2], "mean"),
            self.pool(states[0], "mean"),
        ]
        vectors = self.op("Concat", *pooled, axis=0)
        span = [_tensor(name, TensorProto.INT64, [1]) for name in ("start", "end")]
        outputs = [_tensor(vectors, TensorProto.FLOAT, [len(pooled), positions.shape[1]])]
        if self.checkpoint.taught:
            outputs.append(self.stances(states[-HEAD_LAYERS:], length))
        return helper.make_graph(self.nodes, "text", span, outputs)

    def stances(self, states: list[str], length: str) -> ValueInfoProto:
        """The head's probabilities for each token. Padded: a loop's results have one shape."""
        weight, bias = self.checkpoint.head("token_head")
        logits = self.op("MatMul", self.op("Concat", *states, axis=2), self.constant(weight.T))
        shares = self.op("Softmax", self.op("Add", logits, self.constant(bias)))
        room = self.op("Sub", self.constant([self.checkpoint.max_tokens]), length)
        pads = self.op("Concat", self.constant([0] * 4), room, self.constant([0]), axis=0)
        shape = [1, self.checkpoint.max_tokens, len(bias)]
        return _tensor(self.op("Pad", shares, pads), TensorProto.FLOAT, shape)

    def attention_bias(self, length: str) -> list[str]:
        """MPNet's learnt bias by distance, as the optional inputs of the attention operator."""
        if not self.checkpoint.has(name := "encoder.relative_attention_bias.weight"):
            return []
        places = np.arange(self.checkpoint.max_tokens)
        ahead = places[None, :] - places[:, None]
        distance = np.abs(ahead)
        # 16 buckets a direction: exact below 8 tokens, then logarithmic up to 128.
        far = np.minimum(8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(int), 15)
        buckets = np.where(distance < 8, distance, far) + 16 * (ahead > 0)
        bias = self.checkpoint.weight(name)[buckets].transpose(2, 0, 1)[None]
        ends = self.op("Concat", length, length, axis=0)
        zeros, axes = self.constant([0, 0]), self.constant([2, 3])
        return ["", "", self.op("Slice", self.constant(bias), zeros, ends, axes)]

    def layer(self, state: str, name: str, bias: list[str]) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        self.nodes.append(helper.make_node("Split", [self.linear(state, *parts)], parts, axis=-1))
        attended = self.op(
            "MultiHeadAttention",
            *parts,
            *bias,
            domain=_RUNTIME_OPS,
            num_heads=self.checkpoint.heads,
        )
        attended = self.linear(attended, f"{name}.attention.output.dense")
        state = self.add_and_normalise(attended, state, f"{name}.attention.output.LayerNorm")
        wide = self.op("Gelu", self.widen(state, name), domain=_RUNTIME_OPS)
        narrow = self.linear(wide, f"{name}.output.dense")
        return self.add_and_normalise(narrow, state, f"{name}.output.LayerNorm")

    def widen(self, state: str, name: str) -> str:
        """The norm before this product makes a few inputs a hundred times the rest, which would
        leave the rest almost no levels. So its gain moves from the inputs into the weights."""
        weight = self.checkpoint.weight
        gain = np.abs(weight(f"{name}.attention.output.LayerNorm.weight"))
        gain = np.maximum(gain / np.median(gain), 1)
        evened = self.op("Mul", state, self.constant(1 / gain))
        bias = self.constant(weight(f"{name}.intermediate.dense.bias"))
        return self.product(evened, weight(f"{name}.intermediate.dense.weight") * gain, bias)

    def linear(self, state: str, *names: str) -> str:
        weight = np.concatenate([self.checkpoint.weight(f"{name}.weight") for name in names])
        bias = np.concatenate([self.checkpoint.weight(f"{name}.bias") for name in names])
        return self.product(state, weight, self.constant(bias))

    def coarse_product(self, state: str, weight: Floats, bias: str) -> str:
        levels, scales = quantise(weight, _UNSATURATED)
        inputs = [state, self.constant(levels.T.astype(np.int8)), self.constant(scales), "", bias]
        return self.op("DynamicQuantizeMatMul", *inputs, domain=_RUNTIME_OPS)

    def blockwise_product(self, state: str, weight: Floats, bias: str) -> str:
        rows, columns = weight.shape
        blocks = np.pad(weight, [(0, 0), (0, -columns % _BLOCK)]).reshape(rows, -1, _BLOCK)
        levels, scales = quantise(blocks, _UNSATURATED)
        unsigned = self.constant((levels + 128).astype(np.uint8))
        shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        inputs = [state, unsigned, self.constant(scales), "", "", bias]
        return self.op("MatMulNBits", *inputs, domain=_RUNTIME_OPS, **shape)

    def add_and_normalise(self, left: str, right: str, name: str) -> str:
        scale = self.constant(self.checkpoint.weight(f"{name}.weight"))
        shift = self.constant(self.checkpoint.weight(f"{name}.bias"))
        total = self.op("Add", left, right)
        return self.op("LayerNormalization", total, scale, shift, epsilon=self.checkpoint.epsilon)

    def pool(self, state: str, mode: str) -> str:
        if mode == "cls":
            return self.op("Gather", state, self.constant(0), axis=1)
        return self.op("ReduceMax" if mode == "max" else "ReduceMean", state, axes=[1], keepdims=0)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

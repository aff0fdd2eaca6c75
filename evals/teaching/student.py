"""The base model with a low-rank adapter on each linear layer, and the head."""

import json
from itertools import accumulate
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Encoding, Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from routekit.matching.encoder.checkpoint import HEAD_LAYERS, TAUGHT_TOKENS, Checkpoint

RANK = 32
STANCES = 5
_HALF = torch.bfloat16


class Adapted(nn.Module):
    def __init__(self, checkpoint: Checkpoint, *names: str) -> None:
        super().__init__()
        self.names = names
        self.weight, self.bias = (
            torch.cat([torch.tensor(checkpoint.weight(f"{n}.{part}")) for n in names]).to(_HALF)
            for part in ("weight", "bias")
        )
        rows, columns = self.weight.shape
        self.down = nn.Parameter(torch.randn(RANK, columns) / columns**0.5)
        self.up = nn.Parameter(torch.zeros(rows, RANK))

    def forward(self, state: Tensor) -> Tensor:
        base = functional.linear(state, self.weight, self.bias)
        return torch.addmm(base, state @ self.down.to(_HALF).T, self.up.to(_HALF).T)


class Student(nn.Module):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__()
        self.checkpoint = checkpoint
        self.tokenizer = Tokenizer.from_str(json.dumps(checkpoint.tokenizer))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(TAUGHT_TOKENS)
        self.words = torch.cat([torch.tensor(part) for part in checkpoint.word_vectors()])
        self.positions = torch.tensor(checkpoint.positions())
        self.layers, self.norms = nn.ModuleList(), [self._norm("embeddings")]
        for name in (f"encoder.layer.{layer}" for layer in range(checkpoint.layers)):
            attention = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
            dense = [f"{name}.{p}.dense" for p in ("attention.output", "intermediate", "output")]
            linear = [Adapted(checkpoint, *attention), *(Adapted(checkpoint, n) for n in dense)]
            self.layers.append(nn.ModuleList(linear))
            self.norms += [self._norm(f"{name}.attention.output"), self._norm(f"{name}.output")]
        self.head = nn.Linear(self.words.shape[1], STANCES)
        self.token_head = nn.Linear(HEAD_LAYERS * self.words.shape[1], STANCES)

    def forward(self, encodings: list[Encoding]) -> tuple[Tensor, Tensor]:
        """Each text's unit vector, and the logits for all their tokens in turn. A text's first
        token stands for the whole of it."""
        lengths = torch.tensor([len(each) for each in encodings])
        ids = torch.tensor([token for each in encodings for token in each.ids])
        owners = torch.arange(len(encodings)).repeat_interleave(lengths)
        firsts = torch.tensor([0, *accumulate(lengths.tolist())][:-1])
        positions = torch.arange(len(ids)) - firsts[owners]
        width = -(-int(lengths.max()) // 32) * 32
        starts, rows = _packed(lengths.tolist(), width)
        places = torch.tensor(starts)[owners] + positions
        state = torch.zeros(rows * width, self.words.shape[1])
        state[places] = self.words[ids] + self.positions[positions]
        packed = torch.full((rows * width,), -1).index_put((places,), owners).view(rows, 1, width)
        states = self._encoded(state.to(_HALF), packed[..., None] == packed[:, :, None])
        vectors = states[-1][places[firsts]].float()
        logits = self.token_head(torch.cat(states[-HEAD_LAYERS:], 1)[places].float())
        return functional.normalize(vectors, dim=1), logits.index_put((firsts,), self.head(vectors))

    @torch.no_grad()
    def become_mean_of(self, students: list["Student"]) -> None:
        """Adapters side by side add up their changes, so the rank grows with their number."""
        for name, value in self.named_parameters():
            parts = [student.get_parameter(name) for student in students]
            if name.endswith("down"):
                value.data = torch.cat(parts)
            else:
                joined = torch.cat(parts, 1) if name.endswith("up") else torch.stack(parts).sum(0)
                value.data = joined / len(parts)

    def save(self, path: Path) -> None:
        tensors = {name: value for name, value in self.named_parameters() if "head" in name}
        for linear in (each for layer in self.layers for each in layer):
            for name, up in zip(linear.names, linear.up.chunk(len(linear.names)), strict=True):
                tensors |= {f"{name}.up": up, f"{name}.down": linear.down}
        save_file({name: value.detach().half() for name, value in tensors.items()}, path)

    def _encoded(self, state: Tensor, visible: Tensor) -> list[Tensor]:
        norms, hidden = iter(self.norms), torch.where(visible, 0, -1e4).to(_HALF)

        def normalised(state: Tensor) -> Tensor:
            epsilon = self.checkpoint.epsilon
            return functional.layer_norm(state, state.shape[1:], *next(norms), epsilon)

        state = functional.dropout(normalised(state), 0.1, self.training)
        states = []
        for attention, merge, widen, narrow in self.layers:
            heads = attention(state).view(
                len(visible), len(state) // len(visible), 3, self.checkpoint.heads, -1
            )
            queries, keys, values = heads.permute(2, 0, 3, 1, 4).contiguous()
            # On a CPU, torch's fused attention takes four times as long to go back through.
            seen = ((queries * keys.shape[3] ** -0.5) @ keys.mT + hidden).softmax(3) @ values
            state = normalised(state + merge(seen.transpose(1, 2).reshape(state.shape)))
            state = normalised(state + narrow(functional.gelu(widen(state))))
            states.append(state)
        return states

    def _norm(self, name: str) -> list[Tensor]:
        weights = (self.checkpoint.weight(f"{name}.LayerNorm.{p}") for p in ("weight", "bias"))
        return [torch.tensor(weight).to(_HALF) for weight in weights]


def _packed(lengths: list[int], width: int) -> tuple[list[int], int]:
    """Where each text starts, and how many rows they fill. Several share a row, to save padding."""
    starts, used = [0] * len(lengths), []
    for text in sorted(range(len(lengths)), key=lambda text: -lengths[text]):
        row = next((r for r, n in enumerate(used) if n + lengths[text] <= width), len(used))
        used += [0] * (row == len(used))
        starts[text] = row * width + used[row]
        used[row] += lengths[text]
    return starts, len(used)

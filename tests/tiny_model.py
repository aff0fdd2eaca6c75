"""A small random BERT checkpoint, and the same network in plain numpy to check the graph with."""

import json
import math
import string

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WIDTH, HEADS, LAYERS = 48, 4, 2
VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", ":", *string.ascii_lowercase]
VOCABULARY += [f"##{letter}" for letter in string.ascii_lowercase]


def tokenizer():
    numbers = {token: number for number, token in enumerate(VOCABULARY)}
    made = Tokenizer(models.WordPiece(numbers, unk_token="[UNK]"))
    made.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    made.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    return made


def weights():
    shapes = {
        "embeddings.word_embeddings": (len(VOCABULARY), WIDTH),
        "embeddings.position_embeddings": (64, WIDTH),
        "embeddings.token_type_embeddings": (2, WIDTH),
        "embeddings.LayerNorm": (WIDTH,),
    }
    for layer in range(LAYERS):
        square = ["self.query", "self.key", "self.value", "output.dense"]
        own = {f"attention.{name}": (WIDTH, WIDTH) for name in square}
        own |= {"intermediate.dense": (96, WIDTH), "output.dense": (WIDTH, 96)}
        own |= {"attention.output.LayerNorm": (WIDTH,), "output.LayerNorm": (WIDTH,)}
        shapes |= {f"encoder.layer.{layer}.{name}": shape for name, shape in own.items()}
    rng = np.random.default_rng(0)
    found = {}
    for name, shape in shapes.items():
        found[f"{name}.weight"] = rng.normal(len(shape) == 1, 0.2, shape).astype(np.float32)
        found[f"{name}.bias"] = rng.normal(0, 0.05, shape[0]).astype(np.float32)
    return found


def write_model(folder, pooling="mean_tokens", prompts=None, modules=(), **config):
    (folder / "1_Pooling").mkdir(parents=True)
    kinds = {"Transformer": "", "Pooling": "1_Pooling", **dict.fromkeys(modules, "2")}
    files = {
        "config.json": {
            "model_type": "bert",
            "hidden_act": "gelu",
            "num_hidden_layers": LAYERS,
            "num_attention_heads": HEADS,
            "max_position_embeddings": 64,
            **config,
        },
        "modules.json": [{"type": f"models.{kind}", "path": path} for kind, path in kinds.items()],
        "1_Pooling/config.json": {f"pooling_mode_{pooling}": True},
        "sentence_bert_config.json": {"max_seq_length": 128},
        "config_sentence_transformers.json": {"prompts": prompts},
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    tokenizer().save(str(folder / "tokenizer.json"))
    save_file(weights(), folder / "model.safetensors")
    return folder


def last_layer(text):
    given = weights()

    def linear(x, name):
        return x @ given[f"{name}.weight"].T + given[f"{name}.bias"]

    def normalised(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * given[f"{name}.weight"] + given[f"{name}.bias"]

    ids = tokenizer().encode(text).ids
    x = given["embeddings.word_embeddings.weight"][ids]
    x = x + given["embeddings.position_embeddings.weight"][: len(ids)]
    x = normalised(x + given["embeddings.token_type_embeddings.weight"][0], "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (
            linear(x, f"{layer}.attention.self.{part}").reshape(len(x), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = np.exp(query @ key.swapaxes(1, 2) / math.sqrt(WIDTH / HEADS))
        mixed = (attention / attention.sum(-1, keepdims=True) @ value).swapaxes(0, 1)
        mixed = linear(mixed.reshape(len(x), -1), f"{layer}.attention.output.dense")
        x = normalised(x + mixed, f"{layer}.attention.output.LayerNorm")
        wide = linear(x, f"{layer}.intermediate.dense")
        wide *= (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
        x = normalised(x + linear(wide, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
    return x

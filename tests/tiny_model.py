"""A small random BERT checkpoint, and the same network in plain numpy to check the graph with."""

import json
import string
import tempfile
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from routekit.matching.encoder.choice import FolderModel
from routekit.matching.encoder.convert import open_checkpoint
from tests.float_network import FloatNetwork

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
    with tempfile.TemporaryDirectory() as folder:
        return FloatNetwork(open_checkpoint(FolderModel(write_model(Path(folder))))).layers(text)[
            -1
        ]

"""Writes a tiny checkpoint of each family, and the vectors that sentence-transformers gives.

With that package installed: python -m tests.matching.encoder.references.make
"""

import json
import string
import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
from tokenizers.pre_tokenizers import ByteLevel

from routekit.matching.encoder.choice import NAMED_MODELS

HERE = Path(__file__).parent
TEXTS = json.loads((HERE / "texts.json").read_bytes())
WIDTH, POSITIONS = 32, 66
POOLING = {
    "bert": "mean",
    "distilbert": "max",
    "mpnet": "mean",
    "roberta": "mean",
    "xlm-roberta": "cls",
}


def tokenizer(family):
    """Each family's own kind, with pieces of a letter or two."""
    letters = [*string.ascii_lowercase, *",'先别删除"]
    pieces = [*letters, *(f"##{letter}" for letter in string.ascii_lowercase), "the", "##er"]
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    match family:
        case "roberta":
            merges = [("Ġ", "t"), ("e", "r")]
            tokens = [*specials, *sorted(ByteLevel.alphabet()), *map("".join, merges)]
            return transformers.RobertaTokenizer(vocab=numbered(tokens), merges=merges)
        case "xlm-roberta":
            tokens = [*specials, *letters, "▁", "▁the", "er"]
            return transformers.XLMRobertaTokenizer(vocab=[(token, -1.0) for token in tokens])
        case "mpnet":
            return transformers.MPNetTokenizer(vocab=numbered([*specials, "[UNK]", *pieces]))
    kind = transformers.BertTokenizer if family == "bert" else transformers.DistilBertTokenizer
    return kind(vocab=numbered(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *pieces]))


def numbered(tokens):
    return {token: number for number, token in enumerate(tokens)}


def write_checkpoint(family):
    words = tokenizer(family)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(words),
        pad_token_id=words.pad_token_id,
        max_position_embeddings=POSITIONS,
        hidden_size=WIDTH,
        num_hidden_layers=2,
        num_attention_heads=4,
        **{"hidden_dim" if family == "distilbert" else "intermediate_size": 48},
    )
    torch.manual_seed(0)
    network = transformers.AutoModel.from_config(config)
    # A fresh network's biases are 0 and its scales 1, which would hide one that is misread.
    for name, weight in network.named_parameters():
        is_scale = weight.dim() == 1 and name.endswith("weight")
        torch.nn.init.normal_(weight, float(is_scale), 2 if "relative" in name else 0.2)
    with tempfile.TemporaryDirectory() as folder:
        network.save_pretrained(folder)
        words.save_pretrained(folder)
        modules = [Transformer(folder, max_seq_length=64), Pooling(WIDTH, POOLING[family])]
        SentenceTransformer(modules=modules).save(str(HERE / family), create_model_card=False)
    return SentenceTransformer(str(HERE / family))


if __name__ == "__main__":
    vectors = {family: write_checkpoint(family).encode(TEXTS) for family in POOLING}
    for name, model in NAMED_MODELS.items():
        real = SentenceTransformer(model.repository, revision=model.revision)
        vectors[name] = real.float().encode(TEXTS)
    np.savez(HERE / "vectors.npz", **vectors)

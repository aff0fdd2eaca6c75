"""Other routers, behind one interface. Runs in the peers' own environment, which lacks routekit.

    python peers.py PEER JOB

JOB is a JSON file with the `encoder`'s name, each route's `texts`, the requests to be `timed` and
those to be `answered`. The result is printed as JSON.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

os.environ.update(
    HF_HUB_DISABLE_TELEMETRY="1",
    ORT_DISABLE_TELEMETRY="1",
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
    LITELLM_OFFLINE_MODE="true",
    LITELLM_MODE="PRODUCTION",
)

MODELS = {
    "english": "sentence-transformers/all-MiniLM-L6-v2",
    "multilingual": "ibm-granite/granite-embedding-107m-multilingual",
}
ONNX_EXPORTS = {MODELS["english"]: "Xenova/all-MiniLM-L6-v2"}
AGGREGATIONS = {"mean": fmean, "max": max, "sum": sum}


def dense_encoder(model: str):
    """semantic-router's fastest for the model: FastEmbed, or torch for one that FastEmbed lacks."""
    from semantic_router.encoders import FastEmbedEncoder, HuggingFaceEncoder

    if model not in ONNX_EXPORTS:

        class FirstToken(HuggingFaceEncoder):
            """The model was trained with this pooling, which semantic-router does not offer."""

            def _mean_pooling(self, output, mask):
                return output[0][:, 0]

        return FirstToken(name=model)
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    name = ONNX_EXPORTS[model]
    TextEmbedding.add_custom_model(name, PoolingType.MEAN, True, ModelSource(hf=name), dim=384)
    encoder = FastEmbedEncoder(name=name, cache_dir=str(Path(sys.prefix, "models")))
    # The export's tokenizer would pad every request to 128 tokens.
    encoder._client.model.tokenizer.enable_padding()
    return encoder


def semantic_router(texts: dict[str, list[str]], model: str, hybrid: bool = False):
    from semantic_router import IndexedRouter, Route
    from semantic_router.encoders import BM25Encoder
    from semantic_router.tokenizers import PretrainedTokenizer

    router = IndexedRouter(
        dense_encoder(model),
        [Route(name=name, utterances=own) for name, own in texts.items()],
        sparse_encoder=BM25Encoder(tokenizer=PretrainedTokenizer(model)) if hybrid else None,
    )
    found, query = [], router.index.query

    def noting(**options):
        found[:] = result = query(**options)
        return result

    object.__setattr__(router.index, "query", noting)

    def route(text: str) -> dict[str, tuple[str, float]]:
        """One call, whose nearest examples give the answers of all three aggregations."""
        choice, by_route = router(text), {}
        for score, name in zip(*found, strict=True):
            by_route.setdefault(str(name), []).append(float(score))
        answers = {}
        for variant, aggregate in AGGREGATIONS.items():
            scores = {name: aggregate(own) for name, own in by_route.items()}
            answers[variant] = max(scores.items(), key=lambda each: each[1])
        assert abs(answers["mean"][1] - choice.confidence) < 1e-4
        return answers

    return router, route


def lexical_recipe(texts: dict[str, list[str]], model: str):
    """jieba words, then BM25 and TF-IDF cosine over the examples, each scaled to its maximum."""
    import jieba
    from rank_bm25 import BM25Okapi
    from sklearn.feature_extraction.text import TfidfVectorizer

    def cut(text: str) -> list[str]:
        return [word for word in jieba.lcut(text.lower()) if word.strip()]

    names = [name for name, own in texts.items() for _ in own]
    documents = [text for own in texts.values() for text in own]
    bm25, tfidf = BM25Okapi([cut(text) for text in documents]), TfidfVectorizer(analyzer=cut)
    matrix = tfidf.fit_transform(documents)

    def route(text: str) -> tuple[str, float]:
        channels = [
            bm25.get_scores(cut(text)),
            (matrix @ tfidf.transform([text]).T).toarray()[:, 0],
        ]
        best = sum(scores / (scores.max() or 1) for scores in channels).argmax()
        return names[best], float(channels[1][best])

    return route, lambda text: {"": route(text)}


def setfit(texts: dict[str, list[str]], model: str):
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    names = list(texts)
    rows = [{"text": text, "label": at} for at, name in enumerate(names) for text in texts[name]]
    classifier = SetFitModel.from_pretrained(model)
    with tempfile.TemporaryDirectory() as scratch:
        # The SetFit paper's setting: 20 pairs of each kind for each example, and one epoch.
        arguments = TrainingArguments(
            scratch, num_iterations=20, report_to="none", save_strategy="no"
        )
        Trainer(classifier, arguments, train_dataset=Dataset.from_list(rows)).train()

    def route(text: str) -> tuple[str, float]:
        probabilities = classifier.predict_proba([text])[0]
        return names[int(probabilities.argmax())], float(probabilities.max())

    return route, lambda text: {"": route(text)}


PEERS = {
    "semantic-router": semantic_router,
    "semantic-router-hybrid": lambda texts, model: semantic_router(texts, model, hybrid=True),
    "jieba-bm25-tfidf": lexical_recipe,
    "setfit": setfit,
}
"""Each gives the call that is timed, and one that gives the answer of each variant."""


def main(peer: str, file: str) -> None:
    job = json.loads(Path(file).read_bytes())
    started = time.perf_counter()
    route, answers_to = PEERS[peer](job["texts"], MODELS[job["encoder"]])
    build = time.perf_counter() - started
    route("warm up")
    started = time.perf_counter()
    for text in job["timed"]:
        route(text)
    ms = (time.perf_counter() - started) * 1000 / max(len(job["timed"]), 1)
    print(json.dumps({"build": build, "ms": ms, "answers": list(map(answers_to, job["answered"]))}))


if __name__ == "__main__":
    main(*sys.argv[1:])

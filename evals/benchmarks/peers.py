"""Other routers, behind one interface. Runs in the peers' own environment, which lacks routekit.

python peers.py PEER DATA SET        prints the test file's predictions and timings as JSON
python peers.py PEER DATA SET --one  builds the router and routes one request
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

os.environ.update(
    HF_HUB_DISABLE_TELEMETRY="1",
    ORT_DISABLE_TELEMETRY="1",
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
    LITELLM_OFFLINE_MODE="true",
    LITELLM_MODE="PRODUCTION",
)

from public_sets import read_set

MODELS = {
    "english": "sentence-transformers/all-MiniLM-L6-v2",
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}


def semantic_router(texts: dict[str, list[str]], model: str, hybrid: bool = False):
    from semantic_router import IndexedRouter, Route
    from semantic_router.encoders import BM25Encoder, HuggingFaceEncoder
    from semantic_router.tokenizers import PretrainedTokenizer

    seen = {}

    class Encoder(HuggingFaceEncoder):
        """The first aggregation is timed, and encodes everything. The others reuse its vectors."""

        def __call__(self, docs, **options):
            if not seen.get("reuse") or tuple(docs) not in seen:
                seen[tuple(docs)] = super().__call__(docs, **options)
            return seen[tuple(docs)]

    router = IndexedRouter(
        Encoder(name=model),
        [Route(name=name, utterances=own) for name, own in texts.items()],
        sparse_encoder=BM25Encoder(tokenizer=PretrainedTokenizer(model)) if hybrid else None,
    )

    def aggregating(aggregate):
        def route(text: str) -> tuple[str, float]:
            router.aggregate, seen["reuse"] = aggregate, aggregate is not ways["mean"]
            choice = router(text)
            return choice.name, choice.confidence

        return route

    ways = {"mean": lambda scores: sum(scores) / len(scores), "max": max, "sum": sum}
    return {name: aggregating(aggregate) for name, aggregate in ways.items()}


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

    return {"": route}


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

    return {"": route}


PEERS = {
    "semantic-router": semantic_router,
    "semantic-router-hybrid": lambda texts, model: semantic_router(texts, model, hybrid=True),
    "jieba-bm25-tfidf": lexical_recipe,
    "setfit": setfit,
}


def main(peer: str, data: str, name: str, one: str = "") -> None:
    labelled = read_set(Path(data), name, "test")
    texts = {r["id"]: r.get("examples") or [r["description"]] for r in labelled.table["routes"]}
    started = time.perf_counter()
    variants = PEERS[peer](texts, MODELS[labelled.table["settings"]["encoder"]])
    build_seconds = time.perf_counter() - started
    results = []
    for variant, route in variants.items():
        route("warm up")
        if one:
            return
        started = time.perf_counter()
        answers = [route(text) for text, _ in labelled.cases]
        ms = (time.perf_counter() - started) * 1000 / len(answers)
        results.append({"variant": variant, "answers": answers, "ms": ms, "build": build_seconds})
    print(json.dumps(results))


if __name__ == "__main__":
    main(*sys.argv[1:])

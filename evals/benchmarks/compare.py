"""routekit beside its peers, on the public sets' test files.

    python evals/benchmarks/compare.py DATA [--peers FOLDER] [--chart FILE] [--sets NAME ...]

--peers names a virtual environment for the peers, which is made on first use (about 6 GB, mostly
torch). Without it only routekit is measured. Every router is timed on the same seeded sample of
unseen requests, one at a time, after a warm-up. Accuracy is over the whole test file. The peers'
answers do not change, so the first run keeps them in FOLDER/answers, and later runs only time them.
"""

import argparse
import hashlib
import json
import os
import random
import subprocess
import tempfile
import time
import venv
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import yaml
from processes import ROUTEKIT, measured, median
from public_sets import Labelled, read_set, sample_table

from routekit import Router
from routekit.evaluation.metrics import Share, calibration_error, served_at_precision
from routekit.matching.encoder.runtime import Runtime
from routekit.system.cache import cache_folder

SETS = ("clinc150", "banking77", "massive_zh", "hint3_sofmattress", "metatool")
WITH_FULL_TABLE = SETS[:3]
WITH_LARGE_ENCODER = SETS[:2]
PEERS = ("semantic-router", "semantic-router-hybrid", "jieba-bm25-tfidf")
SETFIT_SET = "hint3_sofmattress"
PEER_PACKAGES = ("semantic-router>=1,<2", "fastembed", "setfit", "jieba", "rank-bm25")
PEERS_SCRIPT = str(Path(__file__).with_name("peers.py"))
TIMED = 300
SMALL_TABLES = {"0": [0], "1": [1], "3": [3], "5": [5], "mixed": [0, 1, 3, 5, 10]}


@dataclass
class Answer:
    expected: str | None
    ranked: list[str]
    confidence: float
    chosen: str | None = None

    @property
    def scored(self) -> tuple[float, bool]:
        return self.confidence, self.ranked[:1] == [self.expected]


def percent(flags) -> str:
    value = Share.of(flags).value
    return "" if value is None else f"{100 * value:.1f}"


def ranking(answers: list[Answer]) -> dict[str, str]:
    inside = [answer.scored for answer in answers if answer.expected]
    return {
        "top-1": percent(right for _, right in inside),
        "served at 95%": f"{100 * served_at_precision(inside, 0.95):.1f}",
    }


def decisions(answers: list[Answer]) -> dict[str, str]:
    return {
        "top-5": percent(a.expected in a.ranked for a in answers if a.expected),
        "precision": percent(a.chosen == a.expected for a in answers if a.chosen),
        "served": percent(a.chosen == a.expected for a in answers if a.expected),
        "off-topic accepted": percent(a.chosen for a in answers if not a.expected),
        "calibration error": f"{calibration_error([a.scored for a in answers]):.3f}",
    }


def ask_routekit(labelled: Labelled) -> list[Answer]:
    router = Router.load(labelled.table, mode="retrieval")
    made = router.route_many([text for text, _ in labelled.cases])
    return [
        Answer(expected, [c.route for c in one.candidates], one.confidence or 0, one.chosen)
        for one, (_, expected) in zip(made, labelled.cases, strict=True)
    ]


def timed_requests(labelled: Labelled) -> list[str]:
    texts = [text for text, _ in labelled.cases]
    return random.Random(0).sample(texts, min(len(texts), TIMED))


def time_routekit(labelled: Labelled) -> tuple[float, float]:
    """Milliseconds a request, and the share of that which is not the encoder's pass."""
    router, timed = Router.load(labelled.table, mode="retrieval"), timed_requests(labelled)
    for text in [text for text, _ in labelled.cases if text not in timed][:TIMED]:
        router.route(text)
    passes, run = [], Runtime.run

    def timed_run(*given):
        began, outputs = time.perf_counter(), run(*given)
        passes.append(time.perf_counter() - began)
        return outputs

    with patch.object(Runtime, "run", timed_run):
        started = time.perf_counter()
        for text in timed:
            router.route(text)
        seconds = time.perf_counter() - started
    return seconds * 1000 / len(timed), 1 - sum(passes) / seconds


def routekit_processes(table: Path) -> dict[str, str]:
    """With a home that holds the converted encoders and word lists, and nothing else."""
    with tempfile.TemporaryDirectory() as home:
        for shared in ("models", "lexicons"):
            Path(home, shared).symlink_to(cache_folder() / shared)
        command = [*ROUTEKIT, "route", "warm up", "--json", "-t", str(table)]
        first = measured(command, {"ROUTEKIT_HOME": home})
        return {"build": str(first), "process": str(median(command, 5, {"ROUTEKIT_HOME": home}))}


class Peers:
    def __init__(self, folder: Path) -> None:
        self.python, self.kept = folder / "bin" / "python", folder / "answers"
        if not self.kept.exists():
            venv.create(folder, with_pip=True)
            subprocess.run([self.python, "-m", "pip", "install", "-q", *PEER_PACKAGES], check=True)
            self.kept.mkdir()

    def command(self, peer: str, labelled: Labelled, timed: list[str], answered: list[str]) -> list:
        routes, encoder = labelled.table["routes"], labelled.table["settings"]["encoder"]
        texts = {r["id"]: r.get("examples") or [r.get("description") or r["id"]] for r in routes}
        job = {"texts": texts, "encoder": encoder, "timed": timed, "answered": answered}
        (file := self.kept / "job.json").write_text(json.dumps(job))
        return [self.python, PEERS_SCRIPT, peer, file]

    def run(self, peer: str, labelled: Labelled, answered: list[str]) -> dict:
        command = self.command(peer, labelled, timed_requests(labelled), answered)
        return json.loads(subprocess.check_output(command).splitlines()[-1])

    def row(self, peer: str, labelled: Labelled) -> dict[str, str]:
        """Each accuracy is the peer's best over its variants."""
        key = hashlib.sha256(repr((labelled, Path(PEERS_SCRIPT).read_bytes())).encode())
        kept = self.kept / f"{peer}-{key.hexdigest()[:16]}.json"
        result = self.run(peer, labelled, [] if kept.exists() else [t for t, _ in labelled.cases])
        if not kept.exists():
            kept.write_text(json.dumps(result["answers"]))
        pairs, rows = list(zip(labelled.cases, json.loads(kept.read_bytes()), strict=True)), []
        for variant in pairs[0][1]:
            answers = [Answer(case[1], own[variant][:1], own[variant][1]) for case, own in pairs]
            rows.append({"router": f"{peer} {variant}".strip(), **ranking(answers)})
        best = max(rows, key=lambda row: float(row["top-1"]))
        best["served at 95%"] = max((row["served at 95%"] for row in rows), key=float)
        best |= {"ms": f"{result['ms']:.2f}", "build": f"{result['build']:.2f} s"}
        if peer == PEERS[0]:
            best["process"] = str(measured(self.command(peer, labelled, [], [])))
        return best


def speed_row(name: str, own: tuple[float, float], peer_ms: float | None) -> dict[str, str]:
    ms, rest = own
    row = {"table": name, "routekit ms": f"{ms:.2f}", "outside the encoder": f"{rest:.0%}"}
    return row | ({PEERS[0]: f"{peer_ms:.2f}", "times": f"{peer_ms / ms:.1f}"} if peer_ms else {})


def timed_only(data: Path) -> dict[str, Labelled]:
    """A small table, the default encoder on English, and large tables of tools."""
    clinc, metatool = (read_set(data, name, "test") for name in ("clinc150", "metatool"))
    few = random.Random(0).sample(clinc.table["routes"], 64)
    toolbench = yaml.load((data / "toolbench" / "routes.yaml").read_bytes(), yaml.CSafeLoader)
    tools = toolbench["routes"] + metatool.table["routes"]
    rows = (data / "toolbench" / "test.jsonl").read_text("utf-8").splitlines()
    several = [(json.loads(row)["text"], None) for row in rows[::2]]
    default = clinc.table | {"settings": {"encoder": "multilingual"}}
    return {
        "64 routes of clinc150": Labelled(clinc.table | {"routes": few}, clinc.cases),
        "clinc150, default encoder": Labelled(default, clinc.cases),
        f"{len(tools):,} tools, metatool's requests": Labelled(
            toolbench | {"routes": tools}, metatool.cases
        ),
        "toolbench, several requests a text": Labelled(toolbench, several),
    }


def small_tables(data: Path) -> list[dict[str, str]]:
    sets = [read_set(data, name, "test") for name in SETS if name != "hint3_sofmattress"]
    rows = []
    for label, shots in SMALL_TABLES.items():
        rng = random.Random(0)
        tables = [sample_table(one, size, shots, rng) for one in sets for size in (5, 10, 20)]
        answers = [answer for table in tables for answer in ask_routekit(table)]
        rows.append({"examples a route": label, **ranking(answers), **decisions(answers)})
    return rows


def print_table(rows: list[dict[str, str]]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, ["---"] * len(columns), *([r.get(c, "") for c in columns] for r in rows)]
    print("\n".join(f"| {' | '.join(line)} |" for line in lines), end="\n\n", flush=True)


def draw_chart(rows: list[dict[str, str]], file: Path) -> None:
    import matplotlib.pyplot as plt

    plt.rcParams["svg.fonttype"] = "none"
    names = list(dict.fromkeys(row["set"] for row in rows))
    figure, panels = plt.subplots(1, len(names), figsize=(11, 3), sharex=True, squeeze=False)
    colours = {name: f"C{at}" for at, name in enumerate(("routekit", *PEERS, "setfit"))}
    points = {}
    for row in rows:
        panel, router = panels[0][names.index(row["set"])], row["router"].split()[0]
        errors = 100 - float(row["top-1"])
        points[router] = panel.scatter(float(row["ms"]), errors, color=colours[router])
        panel.set(title=row["set"], xscale="log", xlabel="ms a request")
    for panel in panels[0]:
        panel.set_ylim(0, panel.get_ylim()[1] * 1.1)
        panel.set_xticks(ticks := [1, 2, 5, 10, 20], labels=map(str, ticks))
        panel.minorticks_off()
    panels[0][0].set_ylabel("top-1 errors, %")
    figure.legend(points.values(), points.keys(), loc="upper center", ncols=5, frameon=False)
    figure.tight_layout(rect=(0, 0, 1, 0.9))
    figure.savefig(file, metadata={"Date": None, "Creator": None})


def larger_settings(data: Path, names: list[str]) -> list[dict[str, str]]:
    sets = {
        f"{name}, all examples": read_set(data, name, "test", "full.yaml")
        for name in names
        if name in WITH_FULL_TABLE
    }
    for name in (name for name in names if name in WITH_LARGE_ENCODER):
        labelled = read_set(data, name, "test")
        labelled.table["settings"]["encoder"] = "english-large"
        sets[f"{name}, english-large ({time_routekit(labelled)[0]:.1f} ms)"] = labelled
    answered = ((label, ask_routekit(labelled)) for label, labelled in sets.items())
    return [{"set": label, **ranking(each), **decisions(each)} for label, each in answered]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--chart", type=Path, help="an SVG file to draw; needs matplotlib")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--setfit", action="store_true", help="also train SetFit: four minutes")
    parser.add_argument("--more", action="store_true", help="also small and full tables: slow")
    arguments = parser.parse_args()
    os.environ["ROUTEKIT_LLM"] = "none"
    data, peers = arguments.data, arguments.peers and Peers(arguments.peers)
    compared, speeds, own = [], [], []
    for name in arguments.sets:
        labelled = read_set(data, name, "test")
        speed, answers = time_routekit(labelled), ask_routekit(labelled)
        own.append({"set": name, **ranking(answers), **decisions(answers)})
        row = {"set": name, "router": "routekit", **ranking(answers), "ms": f"{speed[0]:.2f}"}
        compared.append(row | routekit_processes(data / name / "routes.yaml"))
        others = (*PEERS, *["setfit"] * (arguments.setfit and name == SETFIT_SET)) if peers else ()
        rows = [{"set": name} | peers.row(peer, labelled) for peer in others]
        compared += rows
        speeds.append(speed_row(name, speed, float(rows[0]["ms"]) if rows else None))
    print_table(compared)
    for name, labelled in timed_only(data).items() if arguments.sets == SETS else ():
        peer_ms = peers and peers.run(PEERS[0], labelled, [])["ms"]
        speeds.append(speed_row(name, time_routekit(labelled), peer_ms))
    print_table(speeds)
    print_table(own + (larger_settings(data, arguments.sets) if arguments.more else []))
    if arguments.more:
        print_table(small_tables(data))
    if arguments.chart:
        draw_chart(compared, arguments.chart)


if __name__ == "__main__":
    main()

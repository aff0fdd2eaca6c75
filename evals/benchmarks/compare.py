"""routekit beside its peers, on the public sets' test files.

    python evals/benchmarks/compare.py DATA [--peers FOLDER] [--chart FILE] [--sets NAME ...]

--peers names a virtual environment for the peers, which is made on first use (about 6 GB, mostly
torch). Without it only routekit is measured. Each request is timed once, alone, after a warm-up.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
import venv
from dataclasses import dataclass
from pathlib import Path

from processes import ROUTEKIT, measured, median
from public_sets import Labelled, read_set, sample_table

from routekit import Router
from routekit.evaluation.metrics import Share, calibration_error, served_at_precision
from routekit.table.home import cache_folder

SETS = ("clinc150", "banking77", "massive_zh", "hint3_sofmattress", "metatool")
WITH_FULL_TABLE = SETS[:3]
WITH_LARGE_ENCODER = SETS[:2]
PEERS = ("semantic-router", "semantic-router-hybrid", "jieba-bm25-tfidf")
SETFIT_SET = "hint3_sofmattress"
PEER_PACKAGES = ("semantic-router>=1,<2", "setfit", "jieba", "rank-bm25", "pyyaml")
PEERS_SCRIPT = str(Path(__file__).with_name("peers.py"))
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


def ask_routekit(labelled: Labelled) -> tuple[list[Answer], float]:
    router = Router.load(labelled.table, mode="retrieval")
    router.route("warm up")
    started = time.perf_counter()
    made = [router.route(text) for text, _ in labelled.cases]
    milliseconds = (time.perf_counter() - started) * 1000 / len(made)
    return [
        Answer(expected, [c.route for c in one.candidates], one.confidence or 0, one.chosen)
        for one, (_, expected) in zip(made, labelled.cases, strict=True)
    ], milliseconds


def routekit_processes(table: Path) -> dict[str, str]:
    """With a home that holds the converted encoders and nothing else."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "models").symlink_to(cache_folder() / "models")
        command = [*ROUTEKIT, "route", "warm up", "--json", "-t", str(table)]
        first = measured(command, {"ROUTEKIT_HOME": home})
        return {"build": str(first), "process": str(median(command, 7, {"ROUTEKIT_HOME": home}))}


def peer_row(python: str, peer: str, data: Path, name: str, cases: list) -> dict[str, str]:
    command = [python, PEERS_SCRIPT, peer, str(data), name]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    rows = []
    for result in json.loads(output.splitlines()[-1]):
        pairs = zip(cases, result["answers"], strict=True)
        answers = [Answer(expected, [route], score) for (_, expected), (route, score) in pairs]
        label = f"{peer} {result['variant']}".strip()
        row = {"ms": f"{result['ms']:.2f}", "build": f"{result['build']:.2f} s"}
        rows.append({"set": name, "router": label, **ranking(answers), **row})
    # Each accuracy is the peer's best over its variants.
    best = max(rows, key=lambda row: float(row["top-1"]))
    best["served at 95%"] = max((row["served at 95%"] for row in rows), key=float)
    best["ms"] = rows[0]["ms"]
    return best | ({"process": str(measured([*command, "--one"]))} if peer == PEERS[0] else {})


def peers_python(folder: Path) -> str:
    python = folder / "bin" / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *PEER_PACKAGES], check=True)
    return str(python)


def small_tables(data: Path) -> list[dict[str, str]]:
    sets = [read_set(data, name, "test") for name in SETS if name != "hint3_sofmattress"]
    rows = []
    for label, shots in SMALL_TABLES.items():
        rng = random.Random(0)
        tables = [sample_table(one, size, shots, rng) for one in sets for size in (5, 10, 20)]
        answers = [answer for table in tables for answer in ask_routekit(table)[0]]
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
    panels[0][0].set_ylabel("top-1 errors, %")
    figure.legend(points.values(), points.keys(), loc="upper center", ncols=5, frameon=False)
    figure.tight_layout(rect=(0, 0, 1, 0.9))
    figure.savefig(file, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--chart", type=Path, help="an SVG file to draw; needs matplotlib")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    arguments = parser.parse_args()
    os.environ["ROUTEKIT_LLM"] = "none"
    data, python = arguments.data, arguments.peers and peers_python(arguments.peers)
    compared, own = [], []
    for name in arguments.sets:
        labelled = read_set(data, name, "test")
        answers, milliseconds = ask_routekit(labelled)
        own.append({"set": name, **ranking(answers), **decisions(answers)})
        row = {"set": name, "router": "routekit", **ranking(answers), "ms": f"{milliseconds:.2f}"}
        compared.append(row | routekit_processes(data / name / "routes.yaml"))
        for peer in (*PEERS, *["setfit"] * (name == SETFIT_SET)) if python else ():
            compared.append(peer_row(python, peer, data, name, labelled.cases))
    print_table(compared)
    for name in (name for name in arguments.sets if name in WITH_FULL_TABLE):
        answers, _ = ask_routekit(read_set(data, name, "test", "full.yaml"))
        own.append({"set": f"{name}, all examples", **ranking(answers), **decisions(answers)})
    for name in (name for name in arguments.sets if name in WITH_LARGE_ENCODER):
        labelled = read_set(data, name, "test")
        labelled.table["settings"]["encoder"] = "english-large"
        answers, milliseconds = ask_routekit(labelled)
        label = f"{name}, english-large ({milliseconds:.1f} ms)"
        own.append({"set": label, **ranking(answers), **decisions(answers)})
    print_table(own)
    print_table(small_tables(data))
    if arguments.chart:
        draw_chart(compared, arguments.chart)


if __name__ == "__main__":
    main()

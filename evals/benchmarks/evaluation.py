"""Time and memory of `eval` or `tune`, on a small input, a usual one and one ten times that.

    python evals/benchmarks/evaluation.py DATA eval|tune

DATA/clinc150 has routes.yaml, dev.jsonl (3,100 cases) and test.jsonl (5,500).
"""

import argparse
import json
import tempfile
from pathlib import Path

from processes import ROUTEKIT, measured

GREETINGS = ("", "hi ", "hey ", "hello ", "ok ", "so ", "well ", "um ", "now ", "right ")


def sizes(cases: Path, folder: Path) -> dict[int, Path]:
    """A tenth of the cases, all of them, and ten copies. Each copy has its own wording, so that no
    cache could help."""
    rows = [json.loads(line) for line in cases.read_text("utf-8").splitlines()]
    copies = [row | {"text": greeting + row["text"]} for greeting in GREETINGS for row in rows]
    files = {}
    for chosen in (rows[::10], rows, copies):
        files[len(chosen)] = path = folder / f"{len(chosen)}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in chosen))
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("command", choices=("eval", "tune"))
    options = parser.parse_args()
    data, name = options.data / "clinc150", options.command
    env = {"ROUTEKIT_TABLE": str(data / "routes.yaml"), "ROUTEKIT_LLM": "none"}
    measured([*ROUTEKIT, "route", "--no-trace", "hello there"], env)  # Warms the cache.
    # Both budgets are easily met, since a missed one would end the command with status 1.
    budget = ("--min-accuracy", 0) if name == "eval" else ("--precision", 0.9)
    with tempfile.TemporaryDirectory() as folder:
        files = sizes(data / ("test.jsonl" if name == "eval" else "dev.jsonl"), Path(folder))
        runs = [(count, ()) for count in files]
        if name == "eval":
            extras = (("--format", "html"), ("--against", data / "routes.yaml"), ("--perturb",))
            runs += [(min(files), extra) for extra in extras]
        for count, extra in runs:
            cost = measured([*ROUTEKIT, name, files[count], *budget, *extra], env)
            print(*(name, *extra[:1]), f"on {count:,} cases: {cost}", flush=True)


if __name__ == "__main__":
    main()

"""What running costs: the loop's own time a step, and each kind of call.

python evals/benchmarks/runs.py
"""

import json
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from homes import scratch_home

from routekit import Router
from routekit.evaluation.runs import ScriptedHandlers, ScriptedModel
from routekit.orchestration.record.storage import Saver
from routekit.orchestration.runner import Runner

STEPS = 7
TEXT = {"type": "object", "properties": {"text": {"type": "string"}}}


def load(folder: Path, more_routes: int = 0) -> Router:
    def route(name: str, handler: dict[str, Any], risk: str = "read") -> dict[str, Any]:
        return {
            "id": name,
            "keywords": [name],
            "risk": risk,
            "parameters": TEXT,
            "handler": handler,
        }

    (folder / "tools.py").write_text("def echo(text='hello'):\n    return text\n")
    python = {"python": "tools:echo"}
    routes = [route("read", python), route("write", python, "write")]
    routes += [route("command", {"command": ["echo", "hello"]})]
    routes += [route(f"tool{number}", python) for number in range(more_routes)]
    table = {"settings": {"encoder": "none"}, "routes": routes}
    (folder / "routes.yaml").write_text(json.dumps(table))
    return Router.load(folder / "routes.yaml", record=True)


def scripted_run(router: Router, save: Saver, result_characters: int) -> None:
    """Prompts, checks, the store and the trace are real; the model and the handler take no time."""
    replies = [{"route": "read", "arguments": {"text": str(n)}} for n in range(STEPS)]
    results = [{"result": f"{n} word ".ljust(8) * (result_characters // 8)} for n in range(STEPS)]
    model = ScriptedModel([*replies, {"answer": "done"}])
    run = Runner(router, ScriptedHandlers({"read": results}), model, save).start("read")
    assert (run.status, len(run.steps)) == ("done", STEPS), run.reason


def report(name: str, action: Callable[[], object], times: int = 100, per: int = 1) -> None:
    action()
    spent = []
    for _ in range(times):
        started = time.perf_counter()
        action()
        spent.append(1000 * (time.perf_counter() - started) / per)
    median, slow = statistics.median(spent), statistics.quantiles(spent, n=20)[-1]
    print(f"{name:<58}{median:>9.2f}{slow:>9.2f}")


def main(folder: Path) -> None:
    print(f"{'milliseconds':<58}{'median':>9}{'p95':>9}")
    for routes, characters in ((10, 200), (10, 200_000), (1000, 200)):
        router = load(folder, routes - 3)
        action = partial(scripted_run, router, Saver(router.table), characters)
        name = f"the loop, a step: {routes:,} routes, results of {characters:,} characters"
        report(name, action, 30, STEPS)
    with load(folder) as router:

        def finished(run: Any) -> None:
            assert run.status == "done", run.reason

        def cold() -> None:
            router.close()
            finished(router.call("read"))

        report("warm Python call, stored and traced", lambda: finished(router.call("read")))
        report("the same, routed from a task", lambda: finished(router.run("read")))
        write = partial(router.call, "write")
        report("warm Python write, pre-approved", lambda: finished(write(pre_approve="write")))
        report(
            "warm Python write, asked and approved",
            lambda: finished(router.approve(write().approval.id)),
        )
        report("command", lambda: finished(router.call("command")), 30)
        report("first Python call", cold, 20)
        router.list_runs()  # Both wait for what is still being written to the folder.
        router.recorder.flush()


if __name__ == "__main__":
    with scratch_home() as scratch:
        main(scratch)

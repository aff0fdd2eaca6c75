"""How often a shortlist holds the tools that an agent's conversation needs, by kind of case.

    python evals/benchmarks/tool_selection.py DATA/mcp_tools

The folder has servers/NAME.json, each a saved tools/list; drafts.tsv, with SERVER/TOOL and its
drafted requests on each line; and cases.jsonl. A case has `messages`, `tags` (the first is its
kind) and `needs`, each of which lists the tools that would do. Settings were chosen on the first,
third, fifth... cases, so the others are reported apart. Times are of the CPU.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

import yaml

from routekit import Router, filter_tools
from routekit.routing.selection.messages import read_chat

SIZES = (5, 10)


def imported(folder: Path) -> list[dict]:
    with tempfile.TemporaryDirectory() as project:
        (table := Path(project, "routes")).mkdir()
        for server in sorted(folder.resolve().glob("servers/*.json")):
            output = table / f"{server.stem}.yaml"
            command = [sys.executable, "-m", "routekit", "import", server, "-o", output]
            subprocess.run(command, cwd=project, capture_output=True, check=True)
        files = sorted(table.glob("*.yaml"))
        return [route for file in files for route in yaml.safe_load(file.read_bytes())["routes"]]


def source_of(route: dict) -> str:
    return "{from}/{name}".format_map(route["imported"])


def from_table(router, messages, k):
    names = (tool["function"]["name"] for tool in router.select_tools(messages, k))
    routes = (router.table.by_id[router.route_of_tool(name)] for name in names)
    return {source_of({"imported": route.imported}) for route in routes}


def from_definitions(tools, examples, messages, k):
    found = filter_tools(tools, messages, k, examples=examples)
    return {tool["name"].replace("__", "/", 1) for tool in found}


def report(title, select, cases):
    rows = defaultdict(list)
    for number, case in enumerate(cases):
        found = [select(case["messages"], k) for k in SIZES]
        recalls = [mean(not got.isdisjoint(need) for need in case["needs"]) for got in found]
        for row in ("all", "held out" if number % 2 else "tuned on", case["tags"][0]):
            rows[row].append(recalls)
    print(f"\n{title}: recall at {' and '.join(map(str, SIZES))}")
    for row in sorted(rows, key=lambda row: row not in ("all", "tuned on", "held out")):
        figures = (f"{mean(column):6.1%}" for column in zip(*rows[row], strict=True))
        print(f"  {row:13}{len(rows[row]):4}", *figures, flush=True)


def report_times(router, tools, cases):
    """Each conversation as it is, and after enough of the others to make 50 messages."""
    earlier = [m for case in cases if case["tags"][0] == "follow_up" for m in case["messages"]]
    spent = defaultdict(float)
    for messages in (case["messages"] for case in cases):
        long = [*earlier[: 50 - len(messages)], *messages]
        calls = {
            "route": partial(router.route, read_chat(messages).text),
            "select_tools": partial(router.select_tools, messages),
            "select_tools, 50 messages": partial(router.select_tools, long),
            "filter_tools": partial(filter_tools, tools, messages),
            "filter_tools, 50 messages": partial(filter_tools, tools, long),
        }
        for name, call in calls.items():
            started = time.process_time()
            call()
            spent[name] += time.process_time() - started
    print("\nMean time")
    for name, seconds in spent.items():
        print(f"  {name:26}{1000 * seconds / len(cases):6.1f} ms {seconds / spent['route']:5.2f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    cases = list(map(json.loads, (folder / "cases.jsonl").read_text("utf-8").splitlines()))
    lines = (folder / "drafts.tsv").read_text("utf-8").splitlines()
    drafts = {name: texts for name, *texts in (line.split("\t") for line in lines)}
    routes = imported(folder)
    drafted = [route | {"model_examples": drafts[source_of(route)]} for route in routes]
    tools = [
        tool | {"name": f"{server.stem}__{tool['name']}"}
        for server in sorted(folder.glob("servers/*.json"))
        for tool in json.loads(server.read_bytes())["tools"]
    ]
    examples = {name.replace("/", "__", 1): texts for name, texts in drafts.items()}
    plain, taught = (Router.load({"routes": each}, llm="none") for each in (routes, drafted))
    report("select_tools, descriptions alone", partial(from_table, plain), cases)
    report("select_tools, with drafts", partial(from_table, taught), cases)
    report("filter_tools, descriptions alone", partial(from_definitions, tools, None), cases)
    report("filter_tools, with drafts", partial(from_definitions, tools, examples), cases)
    report_times(plain, tools, cases)


if __name__ == "__main__":
    main()

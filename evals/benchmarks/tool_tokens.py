"""The tokens that a shortlist spares an agent, beside the share of the needed tools that it holds.

    python evals/benchmarks/tool_tokens.py DATA/toolbench

The folder has routes.yaml and test.jsonl, whose rows give `text` and every route needed.
Tokens are cl100k_base over compact JSON; each provider renders definitions its own way.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import mean, median

from routekit import Router, Scope
from routekit.llm.library import litellm
from routekit.routing.recording import NO_ORIGIN
from routekit.routing.selection.definitions import definitions
from routekit.server.mcp.toolbox import Toolbox


def tokens(value):
    if not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return len(litellm().encode(model="gpt-4", text=value))


def measure(toolbox, cases, k, everything):
    router = toolbox.router
    listed = tokens([tool.model_dump(by_alias=True, exclude_none=True) for tool in toolbox.tools()])
    recalls, direct, by_mcp, milliseconds = [], [], [], []
    for case in cases:
        started = time.perf_counter()
        tools = router.select_tools(case["text"], k)
        milliseconds.append(1000 * (time.perf_counter() - started))
        offered = {router.route_of_tool(tool["function"]["name"]) for tool in tools}
        recalls.append(mean(route in offered for route in case["routes"]))
        direct.append(tokens(tools))
        search = {"text": case["text"], "k": k}
        found = toolbox.use("find_tools", search).content[0].text
        by_mcp.append(listed + tokens(search) + tokens(found))
    cells = [k, f"{mean(recalls):.1%}", f"{mean(recall == 1 for recall in recalls):.1%}"]
    for spent in map(mean, (direct, by_mcp)):
        cells += [f"{spent:,.0f}", f"{1 - spent / everything:.2%}"]
    return [*cells, f"{median(milliseconds):.1f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("-k", type=int, nargs="+", default=[3, 5, 10, 20])
    options = parser.parse_args()
    router = Router.load(options.folder / "routes.yaml", llm="none")
    lines = (options.folder / "test.jsonl").read_text("utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    everything = tokens(definitions(router.table.routes, router.tool_names, "openai"))
    print(f"{len(cases):,} requests; all {len(router.table.routes):,} tools: {everything:,} tokens")
    print("| k | recall | all found | select_tools | spared | MCP | spared | median ms |")
    print("|---" * 8 + "|")
    for k in options.k:
        cells = measure(Toolbox(router, Scope(), NO_ORIGIN), cases, k, everything)
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main()

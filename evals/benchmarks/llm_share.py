"""How many requests reach the LLM, whether it is offered the right route, and the prompt's size.

    python evals/benchmarks/llm_share.py DATA [--set clinc150] [--split test]

The model is the scripted server of the tests, so nothing is spent. Tokens are cl100k_base's, and
count the messages and the reply's schema.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from public_sets import read_set

from routekit import Router
from routekit.core.request import Request
from routekit.llm.library import litellm
from routekit.routing.llm.questions import which_option
from routekit.routing.proposing.proposal import Proposal

sys.path.append(str(Path(__file__).parents[2]))
from tests.llm_server import LLMServer


def tokens(messages: list[dict], schema: dict) -> int:
    count = litellm().token_counter
    return count(messages=messages) + count(text=json.dumps(schema, ensure_ascii=False))


def measure(router: Router, server: LLMServer, cases: list[tuple[str, str | None]]) -> dict:
    asked = offered = spent = 0
    for text, route in cases:
        server.calls.clear()
        router.route(text)
        choices = [call for call in server.calls if "<options>" in call.prompt]
        asked += bool(choices)
        offered += any(route in call.offered for call in choices)
        spent += sum(tokens(call.body["messages"], call.schema) for call in server.calls)
    return {
        "requests": len(cases),
        "share_to_llm": round(asked / len(cases), 4),
        "right_route_offered": round(offered / asked, 4) if asked and cases[0][1] else None,
        "tokens_per_request": round(spent / len(cases), 1),
        "tokens_per_request_asked": round(spent / asked, 1) if asked else None,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="clinc150")
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    cases = list(dict.fromkeys(read_set(options.data, options.set, options.split).cases))
    table = options.data / options.set / "routes.yaml"
    with LLMServer() as server, tempfile.TemporaryDirectory() as home:
        server.script({"route": None, "arguments": {}})
        os.environ.update(server.environment)
        router = Router.load(table)
        router.route("load the encoder before leaving the usual home")
        os.environ["ROUTEKIT_HOME"] = home  # An empty cache, so that every question is seen.
        os.environ.pop("ROUTEKIT_STORE", None)
        report = {"in_scope": measure(router, server, [case for case in cases if case[1]])}
        if off_topic := [case for case in cases if not case[1]]:
            report["off_topic"] = measure(router, server, off_topic)
    whole = which_option(router.table, Request(cases[0][0]), Proposal(""), router.table.routes)
    every_route = tokens(whole.messages, whole.schema)
    saving = every_route / report["in_scope"]["tokens_per_request"]
    print(json.dumps(report | {"tokens_listing_every_route": every_route, "saving": round(saving)}))


if __name__ == "__main__":
    main()

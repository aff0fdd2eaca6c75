"""Argument accuracy with no LLM, and what values cost in CPU time.

    python evals/benchmarks/values.py cases FOLDER...   each holds routes.yaml and cases.jsonl
    python evals/benchmarks/values.py bfcl FILE
    python evals/benchmarks/values.py cost

The expected route is filled directly, so routing plays no part. Add --show to list the misses.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from datetime import datetime
from pathlib import Path

from routekit import Router
from routekit.arguments.form import Form
from routekit.cases import read_cases
from routekit.core.table import Route
from routekit.routing.compiling.compiled import compile_table
from routekit.routing.deciding.filling import Arguments

SHOW = "--show" in sys.argv


def filled(form, text):
    """The values that the text gives, and those with defaults added."""
    read = form.read(text).as_one_request()
    return read.values, form.complete(read.values, read)[0]


def cases(folder):
    table, tally = compile_table(Path(folder) / "routes.yaml").table, Counter()
    forms = Arguments(table).form
    for case in read_cases(Path(folder) / "cases.jsonl"):
        route = case.route or (case.history[-1].route if case.history else None)
        if case.arguments is None or not route:
            continue
        form = forms(route).at(case.now)
        given, complete = filled(form, case.text)
        if case.history and not given:
            given = complete = form.answer(table.by_id[route].required[0], case.text)
        wrong = any(case.arguments.get(name) != value for name, value in given.items())
        right = not wrong and all(complete.get(n) == v for n, v in case.arguments.items())
        tally.update(cases=1, right=right, wrong=wrong)
        if SHOW and not right:
            print("  WRONG" if wrong else "  lacks", case.text, dict(given), "≠", case.arguments)
    print(f"{folder}: {tally['right']} of {tally['cases']} wholly right, {tally['wrong']} wrong")
    return tally


def accepted(value, answers):
    return any(str(value).lower() == str(each).lower() or value == each for each in answers)


def bfcl(file):
    """Many of its dates are in 2023 and give no year."""
    halves = {"even rows": Counter(), "odd rows": Counter()}
    rows = [row for row in map(json.loads, Path(file).read_text().splitlines()) if row.get("route")]
    for number, row in enumerate(rows):
        tool = next(tool for tool in row["tools"] if tool["id"] == row["route"])
        route = Route(tool["id"], description=tool["description"], parameters=tool["parameters"])
        form = Form(route).at(datetime(2023, 3, 1))
        given, complete = filled(form, row["text"])
        answers = row["arguments"]
        needed = [name for name, each in answers.items() if "" not in each and name in form.slots]
        found = [n for n in needed if n in complete and accepted(complete[n], answers[n])]
        wrong = {n: v for n, v in given.items() if not accepted(v, answers.get(n, ()))}
        slots = [form.slots[name] for name in needed]
        typed = {s.name for s in slots if s.kind != "other" or s.choices or s.is_flag or s.shape}
        right = len(found) == len(needed) and not wrong
        halves["odd rows" if number % 2 else "even rows"].update(
            requests=1,
            right=right,
            with_a_wrong_value=bool(wrong),
            without_free_text=len(typed) == len(needed),
            of_those_right=right and len(typed) == len(needed),
            typed_values=len(typed),
            of_those_found=len(typed & set(found)),
        )
        if SHOW and not number % 2 and (wrong or typed - set(found)):
            lacking = {name: answers[name] for name in typed - set(found)}
            print(f"  {row['text'][:300]!r}\n    wrong {wrong} lacks {lacking}")
    for name, tally in (halves | {"all": sum(halves.values(), Counter())}).items():
        print(name, dict(tally))


PROPERTIES = {
    "an enum": ({"x": {"enum": ["red", "blue"]}}, "book the red one", "book 那个 red 的"),
    "a number": ({"x": {"type": "number"}}, "book twenty five seats", "book 两千五"),
    "a date and a time": (
        {"x": {"format": "date"}, "y": {"format": "time"}},
        "book Friday next week at half past three in the afternoon",
        "book 下周五下午三点半",
    ),
}


def process_seconds(table, text):
    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "routekit", "route", text, "--json", "--no-trace"]
        subprocess.run(
            command, env=os.environ | {"ROUTEKIT_TABLE": table}, capture_output=True, check=True
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(4))


def request_seconds(table, text):
    router = Router.load(table)

    def hundred():
        started = time.process_time()
        for _ in range(100):
            router.route(text)
        return (time.process_time() - started) / 100

    return statistics.median(hundred() for _ in range(5))


def cost():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROUTEKIT_HOME"] = folder
        bare, full = (str(Path(folder) / name) for name in ("bare.yaml", "full.yaml"))
        for name, (properties, *texts) in PROPERTIES.items():
            for path, fields in ((bare, {}), (full, {"parameters": {"properties": properties}})):
                route = {"id": "book", "keywords": ["book"], **fields}
                Path(path).write_text(
                    json.dumps({"settings": {"encoder": "none"}, "routes": [route]})
                )
            for text in texts:
                request, process = (
                    measure(full, text) - measure(bare, text)
                    for measure in (request_seconds, process_seconds)
                )
                print(
                    f"{name}, {text}: +{request * 1e3:.2f} ms a request, "
                    f"+{process * 1e3:.0f} ms a process"
                )
    city = {"enum": ["Rome", "Oslo"]}
    form = Form(Route("fly", parameters={"properties": {"origin": city, "destination": city}}))
    for length in (100, 1000, 10_000):
        started = time.process_time()
        form.read("Rome Oslo " * (length // 10))
        print(f"a shared enum, {length} characters: {(time.process_time() - started) * 1e3:.0f} ms")


if __name__ == "__main__":
    what, *paths = [argument for argument in sys.argv[1:] if argument != "--show"]
    if what == "cases":
        print(dict(sum(map(cases, paths), Counter())))
    else:
        {"bfcl": bfcl, "cost": cost}[what](*paths)

"""Times the rule stage: python evals/benchmarks/rules.py"""

import json
import random
import time
from collections.abc import Callable

from routekit.core.table import Keyword, Route, Table
from routekit.matching.normalise import normalise
from routekit.matching.rules import Rules, compile_rules
from routekit.matching.stance import asserted

REQUESTS = (
    "where is my parcel",
    "I would like a refund for order A1001",
    "I don't want a refund, just find my parcel",
    "我的快递到哪了",
    "帮我办理退款",
    "我不想退款，只想查快递",
)
HOSTILE = (
    "don't ",
    "不要",
    "'a ",
    " 'a",
    "“",
    "if i ",
    "退款",
    "no, ",
    "a",
    "what would ",
    "\x1b]",
    "退款了",
    "\u0301\u0316",
    "never mind, ",
)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats


def table_of(size: int) -> Table:
    chance = random.Random(0)
    alphabets = ("abcdefghijklmnopqrstuvwxyz", [chr(code) for code in range(0x4E00, 0x5E00)])
    routes = [
        Route("tracking", keywords=(Keyword("parcel"), Keyword("快递"))),
        Route("repay", keywords=(Keyword("refund"), Keyword("退款")), risk="write"),
    ]
    for number in range(size // 10):
        texts = ("".join(chance.choices(alphabets[n % 2], k=7 - 4 * (n % 2))) for n in range(10))
        routes.append(Route(f"r{number}", keywords=tuple(map(Keyword, texts))))
    return Table(tuple(routes))


def measure(size: int) -> None:
    table = table_of(size)
    start = time.process_time()
    stored = json.dumps(compile_rules(table), ensure_ascii=False)
    compiling = time.process_time() - start
    loading = seconds(lambda: Rules(table, json.loads(stored)))
    print(f"{size:,} keywords: compile {compiling:.2f} s, load {loading * 1e3:.0f} ms")
    rules = Rules(table, json.loads(stored))

    def decide(text: str) -> float:
        def work() -> object:
            return rules.scores(rules.hits(normalise(text)))

        work()
        return seconds(work, 2000 if len(text) < 100 else 1)

    for text in REQUESTS:
        print(f"  {decide(text) * 1e6:6.1f} µs  {text}")
    texts = [(piece * 10_000)[:10_000] for piece in HOSTILE]
    worst, text = max((decide(t) + seconds(lambda t=t: asserted(normalise(t))), t) for t in texts)
    print(f"  {worst * 1e3:6.1f} ms  the slowest hostile 10,000 characters: {text[:12]!a}")


if __name__ == "__main__":
    measure(100)
    measure(100_000)

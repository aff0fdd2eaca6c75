"""Times whole rule decisions: python evals/benchmarks/rules.py"""

import random
import time
from collections.abc import Callable

from routekit import Router
from routekit.core.request import MAX_REQUEST_CHARACTERS

REQUESTS = (
    "where is my parcel",
    "I would like a refund",
    "track parcel A1001",
    "I don't want a refund, just find my parcel",
    "我的快递到哪了",
    "帮我办理退款",
    "查一下A1001的快递",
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


def table_of(size: int) -> dict:
    chance = random.Random(0)
    alphabets = ("abcdefghijklmnopqrstuvwxyz", [chr(code) for code in range(0x4E00, 0x5E00)])
    routes = [
        {
            "id": "tracking",
            "keywords": ["parcel", "快递"],
            "parameters": {"type": "object", "properties": {"order": {"type": "string"}}},
            "extract": {"order": r"A\d{4}"},
        },
        {"id": "repay", "keywords": ["refund", "退款"], "risk": "write"},
    ]
    for number in range(size // 10):
        texts = {"".join(chance.choices(alphabets[n % 2], k=7 - 4 * (n % 2))) for n in range(10)}
        routes.append({"id": f"r{number}", "keywords": sorted(texts)})
    return {"settings": {"encoder": "none"}, "routes": routes}


def measure(size: int) -> None:
    table = table_of(size)
    first, again = (seconds(lambda: Router.load(table, mode="rules")) for _ in range(2))
    print(f"{size:,} keywords: first load {first:.2f} s, from the cache {again:.2f} s")
    router = Router.load(table, mode="rules")

    def decide(text: str, repeats: int) -> float:
        def as_if_unseen() -> None:
            router.route(text)

        return min(seconds(as_if_unseen, repeats) for _ in range(5))

    for text in REQUESTS:
        print(f"  {decide(text, 400) * 1e6:6.1f} µs  {text}")
    texts = [(piece * MAX_REQUEST_CHARACTERS)[:MAX_REQUEST_CHARACTERS] for piece in HOSTILE]
    worst, text = max((decide(text, 1), text) for text in texts)
    print(f"  {worst * 1e3:6.1f} ms  the slowest hostile text at the limit: {text[:12]!a}")


if __name__ == "__main__":
    measure(100)
    measure(100_000)

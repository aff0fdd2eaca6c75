"""Routes that the router takes for each other when it has not seen the example.

Each fifth of the examples is routed by the table compiled without it. A pair is reported when at
least two of its examples, and 15% of them, lean to the wrong one of the two. Two are enough if both
are routed to a `write` or `dangerous` route. A `not_for` on either route helps the LLM settle what
retrieval is unsure of, so it then takes 30%, unless the router is sure of its mistakes. Routes with
fewer than three examples are not tested, and a table of more than 2,000 examples is tested in part.

```yaml
# fails
routes:
  - id: track_order
    examples: [where is my order, has my parcel shipped, when will the package arrive]
  - id: delivery_status
    examples: [where is my order now, has my parcel shipped yet, when does the package arrive]
```

```yaml
# passes
routes:
  - id: track_order
    examples: [where is my order, has my parcel shipped, when will the package arrive]
  - id: reset_password
    examples: [I forgot my password, I cannot sign in, send me a reset link]
```
"""

from collections import Counter
from collections.abc import Iterator

from routekit.core.decision import Decision
from routekit.lint.entries import Entry
from routekit.lint.finding import Finding, listing, quoted
from routekit.lint.folds import held_out_decisions
from routekit.lint.rule import rule
from routekit.lint.subject import Subject, reached

_LEANING = 0.35
_FEWEST = 2
_LEAST_SHARE = 0.15
_LEAST_SHARE_WITH_NOT_FOR = 0.3

Mistake = tuple[Entry, str, Decision]


@rule("warning", needs="retrieval", listed=40)
def check(subject: Subject) -> Iterator[Finding]:
    tested: Counter[str] = Counter()
    mistakes: dict[tuple[str, ...], list[Mistake]] = {}
    for entry, decision in held_out_decisions(subject):
        tested[entry.route.id] += 1
        if rival := _rival(entry, decision):
            pair = tuple(sorted((entry.route.id, rival)))
            mistakes.setdefault(pair, []).append((entry, rival, decision))
    for pair, found in mistakes.items():
        total = sum(tested[name] for name in pair)
        sure = [decision for _, _, decision in found if decision.chosen]
        risky = sum(decision.outcome == "confirm" for decision in sure) >= _FEWEST
        explained = any(subject.table.by_id[name].not_for for name in pair)
        share = _LEAST_SHARE_WITH_NOT_FOR if explained else _LEAST_SHARE
        if risky or _many(len(sure), _LEAST_SHARE * total) or _many(len(found), share * total):
            found.sort(key=lambda mistake: -(mistake[2].confidence or 1))
            parties = [subject.at_entry(entry, _went(rival, d)) for entry, rival, d in found]
            at_fault = {entry.route.id for entry, _, _ in found}
            parties += [subject.at(subject.table.by_id[n]) for n in pair if n not in at_fault]
            yield Finding(
                f"the router confuses {listing(pair)} on {len(found)} of their {total} "
                f"held-out examples, such as {quoted(found[0][0].text)}",
                "move or reword these examples, add more like them, or merge the routes",
                tuple(parties),
                weight=risky + len(found) / (total + 5),
                details={"confused": len(found), "tested": total},
            )


def _many(mistakes: int, least: float) -> bool:
    return mistakes >= max(_FEWEST, least)


def _rival(entry: Entry, decision: Decision) -> str | None:
    if entry.route.id in reached(decision):
        return None
    if decision.chosen or (decision.confidence or 0) < _LEANING:
        return decision.chosen
    best = decision.candidates[0].route
    return best if best != entry.route.id else None


def _went(rival: str, decision: Decision) -> str:
    sureness = "" if decision.confidence is None else f" ({decision.confidence:.2f})"
    return f"{'goes' if decision.chosen else 'leans'} to {quoted(rival)}{sureness}"

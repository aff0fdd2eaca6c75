"""An example that does not reach its own route.

What `duplicate-example` and `keyword-steals-examples` report is left out here. Of more than 2,000
examples, those are tried that the lexical channels alone are least sure of.

```yaml
# fails
routes:
  - {id: cancel_order, risk: write, examples: [cancel my order, stop the shipment]}
out_of_scope: [stop the shipment]
```

```yaml
# passes
routes:
  - {id: cancel_order, risk: write, examples: [cancel my order, stop the shipment]}
out_of_scope: [stop talking]
```
"""

from collections.abc import Iterator

from routekit.core.decision import Decision
from routekit.evaluation.plurals import counted
from routekit.lint.entries import Entry
from routekit.lint.finding import Finding, Party, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject, reached
from routekit.routing.router import BaseRouter

_MOST_TRIED = 2000


@rule("warning", needs="retrieval")
def check(subject: Subject) -> Iterator[Finding]:
    tried = [entry for route in subject.table.routes for entry in subject.own_examples(route)]
    tried = subject.crowds.sample(tried)
    if not tried or subject.degraded:
        return
    if subject.choice and len(tried) > _MOST_TRIED:
        tried = _least_sure(subject, tried)
    misses: dict[str, list[tuple[Entry, Decision]]] = {}
    for entry, decision in zip(tried, subject.decide([e.text for e in tried]), strict=True):
        if entry.route.id not in (decision.route, *reached(decision)):
            misses.setdefault(entry.route.id, []).append((entry, decision))
    for name, found in misses.items():
        found.sort(key=lambda miss: not miss[1].chosen)
        parties: list[Party] = [subject.at_entry(entry, _fate(entry, d)) for entry, d in found]
        rivals = dict.fromkeys(decision.chosen for _, decision in found if decision.chosen)
        yield Finding(
            f"{quoted(name)} misses {counted(len(found), 'example')} of its own, "
            f"such as {quoted(found[0][0].text)}",
            "add more examples like it, or reword or move it; `routekit route --explain` says why",
            (*parties, *(subject.at(subject.table.by_id[rival]) for rival in rivals)),
            weight=len(found) + 10 * len(rivals),
        )


def _least_sure(subject: Subject, examples: list[Entry]) -> list[Entry]:
    """The encoder takes most of a decision's time, so it is spared the plain cases."""
    lexical = BaseRouter(subject.compiled, mode="lexical")
    decisions = subject.decide([entry.text for entry in examples], lexical)
    sureness = [
        (decision.confidence or 1) if decision.chosen == entry.route.id else 0
        for entry, decision in zip(examples, decisions, strict=True)
    ]
    chosen = sorted(range(len(examples)), key=sureness.__getitem__)[:_MOST_TRIED]
    return [examples[at] for at in sorted(chosen)]


def _fate(entry: Entry, decision: Decision) -> str:
    if decision.chosen:
        return f"goes to {quoted(decision.chosen)}"
    others = [c.route for c in decision.candidates if c.route != entry.route.id and c.confidence]
    rival = f"; its closest rival is {quoted(others[0])}" if others else ""
    return f"gets {decision.outcome}: {decision.reason}{rival}"

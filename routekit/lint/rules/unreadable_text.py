"""Text that the table's encoder cannot read.

`english` reads Latin script only. Any other encoder is tried on Chinese.

```yaml
# fails
settings: {encoder: english}
routes:
  - {id: refund, examples: [把钱退给我]}
```

```yaml
# passes
settings: {encoder: multilingual}
routes:
  - {id: refund, examples: [把钱退给我]}
```
"""

from collections.abc import Iterator

from routekit.evaluation.plurals import counted
from routekit.lint.entries import Entry, examples
from routekit.lint.finding import Finding, quoted
from routekit.lint.readability import unreadable
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    lost = []
    for route in subject.heeding("unreadable-text"):
        texts = [Entry(route, route.description, ("description",)), *examples(route)]
        lost += [entry for entry in texts if unreadable(subject, entry.text)][:1]
    if lost:
        yield Finding(
            f"the encoder {quoted(subject.table.settings.encoder)} cannot read the text of "
            f"{counted(len(lost), 'route')}, such as {quoted(lost[0].text)}",
            "set `encoder: multilingual`",
            (subject.at_top("settings", "encoder"), *map(subject.at_entry, lost)),
        )

"""The rules' part of docs/lint.md. `python -m routekit.lint.manual docs/lint.md` rewrites it."""

import sys
from pathlib import Path

from routekit.lint.rules import RULES

_HEADING = "\n## Rules\n"


def with_current_rules(page: str) -> str:
    rules = RULES.values()
    index = "\n".join(f"| [{r.id}](#{r.id}) | {r.severity} | {r.summary} |" for r in rules)
    entries = "".join(f"\n### {rule.id}\n\n{rule.manual}\n" for rule in rules)
    return (
        f"{page.partition(_HEADING)[0]}{_HEADING}\n"
        "<!-- From the rules' docstrings, by: python -m routekit.lint.manual docs/lint.md -->"
        f"\n\n| Rule | Severity | Finds |\n|---|---|---|\n{index}\n{entries}"
    )


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_current_rules(path.read_text("utf-8")), "utf-8")

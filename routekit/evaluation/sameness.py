"""When two requests are the same one, so that a case is no test of the table."""

import re
from collections.abc import Sequence

from routekit.core.cases import Case
from routekit.core.table import Table
from routekit.language.normalise import normalise

_PUNCTUATION = re.compile(r"\W+")


def text_key(text: str) -> str:
    """Equal for texts that differ only in spelling, spacing and punctuation."""
    return _PUNCTUATION.sub("", normalise(text)) or text


def copied_examples(table: Table, cases: Sequence[Case]) -> list[Case]:
    """The cases whose words the table already holds, and which so prove nothing of new ones."""
    texts = [text for r in table.routes for text in (*r.all_examples, *r.counterexamples)]
    held = {text_key(text) for text in (*texts, *table.out_of_scope)}
    return [case for case in cases if not case.run and text_key(case.text) in held]

"""Routes with too few examples to be recognised in other words than theirs."""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal

from routekit.core.table import Route, Table
from routekit.language.words import has_han

Language = Literal["en", "zh"]
"""`en` stands for every text without Chinese characters."""
Counts = dict[Language, int]

ENOUGH_EXAMPLES = 10
"""For each route, in each of the table's languages."""
_LEAST_SHARE = 0.05
"""Of the routes. A few in a second language do not make the whole table bilingual."""
_SENTENCE = re.compile(r"[.!?]\s")
_FEWEST_WORDS = 3


def thin_routes(table: Table, languages: Collection[Language] = ()) -> dict[str, Counts]:
    """For each thin route, its examples in each language in which it has too few. Unless given,
    the languages are the route's own and those that the table uses."""
    own = {route.id: _languages_of(route) for route in table.routes}
    uses = Counter(language for found in own.values() for language in found)
    shared = {language for language, n in uses.items() if n >= _LEAST_SHARE * len(own)}
    thin = {}
    for route in table.routes:
        has = count_by_language(route.all_examples)
        wanted = sorted(set(languages) or shared | own[route.id])
        counts = {language: has[language] for language in wanted if has[language] < ENOUGH_EXAMPLES}
        # Of a route with only patterns, nothing says what people would ask.
        if counts and own[route.id]:
            thin[route.id] = counts
    return thin


def drafting_command(path: str) -> str:
    """For the table that the user calls `path`."""
    return "routekit learn --draft" + f" --table {shlex.quote(path)}" * (path != "routes")


def drafting_hint(table: Table, path: str) -> str | None:
    if not (thin := len(thin_routes(table))):
        return None
    return (
        f"{thin:,} of {len(table.routes):,} routes {'has' if thin == 1 else 'have'} fewer than "
        f"{ENOUGH_EXAMPLES} examples in a language, and will miss other wordings: "
        f"`{drafting_command(path)}` has an LLM write more (for a chat window, add --prompt)"
    )


def count_by_language(texts: Iterable[str]) -> Counter[Language]:
    return Counter(map(_language_of, texts))


def _language_of(text: str) -> Language:
    return "zh" if has_han(text) else "en"


def _languages_of(route: Route) -> set[Language]:
    # A description may say the same thing twice, once in each language.
    sentences = [s for s in _SENTENCE.split(route.description) if len(s.split()) >= _FEWEST_WORDS]
    texts = [text for text in (*route.examples, route.description, *sentences) if text.strip()]
    # Keywords come last: `vip` does not make a Chinese route an English one.
    texts = [*texts, *route.model_examples] or [" ".join(k.text for k in route.keywords)]
    return {_language_of(text) for text in texts if text}

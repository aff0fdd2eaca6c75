"""What to say to the user after a decision: which route, which value, or "shall I?"."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from routekit.core.decision import Decision
from routekit.core.request import Request
from routekit.core.table import PLACEHOLDER, Route, Table
from routekit.language.turns.questions import EXAMPLES, Questions, language_among, language_of

_MOST_OPTIONS = 8
_DESCRIPTION_READ = 400
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.!?](?:\s+(?![a-z])|$)|[。！？]|\n\s*\n")
_BETWEEN_WORDS = re.compile(r"[_.\-/\s]+|(?<=[a-z])(?=[A-Z])")


def with_questions(table: Table, request: Request, decision: Decision) -> Decision:
    """Gives each request in the text its question. The first that is open also stands on top,
    since that is the one which the next turn answers."""
    if not (decision.also or _is_open(decision)):
        return decision
    texts = [request.text, *(turn.text for turn in reversed(request.history))]
    # A reply may be a value alone, which shows no language.
    say = language_among(texts) if decision.stage == "context" else language_of(request.text)
    masked = {n for turn in request.history for n, v in turn.arguments.items() if _is_mask(v)}
    also = [
        replace(p, question=_question(table, p, say, masked), further=True) for p in decision.also
    ]
    asked = [_question(table, decision, say, masked), *(part.question for part in also)]
    return replace(decision, question=next(filter(None, asked), None), also=tuple(also))


def _is_open(decision: Decision) -> bool:
    asks = decision.outcome in ("confirm", "clarify") or bool(decision.missing)
    return asks and not decision.confirmed


def _question(table: Table, decision: Decision, say: Questions, masked: set[str]) -> str | None:
    if not _is_open(decision):
        return None
    if decision.outcome == "clarify":
        return _which_route([table.by_id[name] for name in decision.likely], say)
    route = table.by_id[str(decision.route)]
    lacking = decision.missing
    if route.risky and lacking and set(lacking) <= masked and set(lacking) <= secret_names(route):
        return say.again.format(name=say.comma.join(_label(route, n, say) for n in lacking))
    if lacking:
        return _which_value(route, lacking[0], say)
    return _shall_i(route, decision.arguments, say)


def _which_route(routes: list[Route], say: Questions) -> str:
    if len(routes) == 1:
        return say.one_route.format(action=_action(routes[0], say))
    options = [
        say.numbered.format(number=number, action=_action(route, say))
        for number, route in enumerate(routes, 1)
    ]
    return say.which_route.format(options=say.one_of(options))


def _which_value(route: Route, parameter: str, say: Questions) -> str:
    if own := _worded(route.questions.get("missing", {}).get(parameter), say):
        return own
    name, schema = _label(route, parameter, say), _schema(route, parameter)
    if schema.get("type") == "boolean":
        return say.yes_or_no.format(name=name)
    options = [_shown(value, say) for value in schema.get("enum", ()) if value is not None]
    if 1 < len(options) <= _MOST_OPTIONS:
        return say.value_among.format(name=name, options=say.one_of(options))
    return say.value.format(name=name)


def _shall_i(route: Route, arguments: Mapping[str, Any], say: Questions) -> str:
    """Shows every argument, since a yes agrees to all of them."""
    given = _without_secrets(route, arguments)
    shown = {n: _shown(given[n], say) for n in (*route.properties, *given) if n in given}
    own = _worded(route.questions.get("confirm"), say)
    named = set(PLACEHOLDER.findall(own))
    values = say.between_pairs.join(
        say.pair.format(name=_label(route, name, say), value=value)
        for name, value in shown.items()
        if name not in named or not named <= shown.keys()
    )
    if own and named <= shown.keys():
        own = PLACEHOLDER.sub(lambda found: shown[found[1]], own)
        return f"{own} ({values})" if values else own
    template = say.confirm_with if values else say.confirm
    return template.format(action=_action(route, say), values=values)


def _without_secrets(route: Route, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
    if not arguments:
        return arguments
    from routekit.store.privacy.masking import mask_arguments

    return mask_arguments(route.parameters, arguments)


def secret_names(route: Route) -> set[str]:
    blanks = dict.fromkeys(route.properties, "value")
    return {name for name, value in _without_secrets(route, blanks).items() if _is_mask(value)}


def _is_mask(value: Any) -> bool:
    from routekit.store.privacy.masking import MASK

    return MASK in str(value)


def _action(route: Route, say: Questions) -> str:
    """A keyword that the user can read says more than a description that they cannot."""
    if own := _worded(route.questions.get("name"), say):
        return own
    texts = [*_sentences(route.description), *(keyword.text for keyword in route.keywords)]
    return _readable(texts, say) or _in_words(route.id)


def _label(route: Route, parameter: str, say: Questions) -> str:
    schema = _schema(route, parameter)
    texts = [
        EXAMPLES.split(sentence, maxsplit=1)[0]
        for key in ("description", "title")
        for sentence in _sentences(schema.get(key, ""))
    ]
    return _readable([*texts, _in_words(parameter)], say) or parameter


def _schema(route: Route, parameter: str) -> Mapping[str, Any]:
    schema = route.properties.get(parameter)
    return schema if isinstance(schema, Mapping) else {}


def _readable(texts: Iterable[str], say: Questions) -> str:
    """The first in the user's language, or else the first."""
    return min(filter(None, texts), key=lambda text: language_of(text) is not say, default="")


def _worded(given: str | Mapping[str, str] | None, say: Questions) -> str:
    """The table's own wording: one for everybody, or one for each language."""
    return given.get(say.code, "") if isinstance(given, Mapping) else given or ""


def _sentences(text: str) -> list[str]:
    """A description may say the same in both languages, one after the other."""
    return [" ".join(each.split()) for each in _SENTENCE_END.split(text[:_DESCRIPTION_READ])]


def _in_words(name: str) -> str:
    return _BETWEEN_WORDS.sub(" ", name).strip().lower()


def _shown(value: Any, say: Questions) -> str:
    if isinstance(value, bool):
        return say.yes if value else say.no
    if isinstance(value, list):
        return say.comma.join(_shown(item, say) for item in value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)

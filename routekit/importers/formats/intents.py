"""From labelled requests to routes, for every format that is a list of them."""

from collections.abc import Iterable
from functools import cache

from routekit.importers.catalogue import Catalogue
from routekit.language.normalise import normalise

_NO_INTENT = ("out_of_scope", "nlu_fallback")


def intent_catalogue(labelled: Iterable[tuple[str | None, str]]) -> Catalogue:
    """Each pair is a label and a request. The label None means that it belongs to no route."""
    catalogue = Catalogue("intent")
    spellings: dict[str, str] = {}
    texts: dict[str | None, dict[str, None]] = {}
    notes: dict[str, None] = {}
    for label, text in labelled:
        if label is not None:
            typed, label = label, spellings.setdefault(_spelling(label), label)
            if _spelling(label).partition("/")[0] in _NO_INTENT:  # Rasa's out_of_scope/other.
                notes[f"the examples of `{label}` are under `out_of_scope:`, not a route"] = None
                label = None
            elif typed != label:
                notes[f"`{typed}` is read as `{label}`"] = None
        texts.setdefault(label, {})[text] = None
    catalogue.out_of_scope = list(texts.pop(None, ()))
    catalogue.routes = [{"id": label, "examples": list(own)} for label, own in texts.items()]
    catalogue.notes = list(notes)
    return catalogue


@cache
def _spelling(label: str) -> str:
    return normalise(label).rstrip(".。") or label

"""`memory`: notes of one user or session. They reach a run only as the result of a `recall`."""

from collections.abc import Callable, Mapping
from functools import partial

from routekit.matching.encoder.choice import EncoderChoice
from routekit.orchestration.handlers.call import (
    Call,
    Prepared,
    RefusedError,
    Result,
    failed,
    returned,
    signature,
)
from routekit.store import memory
from routekit.store.database import StoreError
from routekit.table.templates import as_text

Shelf = tuple[str, str]


def prepare(call: Call, handler: Mapping[str, str], encoder: EncoderChoice | None) -> Prepared:
    action, scope, caller = handler["action"], handler.get("scope", "user"), call.caller
    if scope == "session" and caller.session is None:
        raise RefusedError("this memory belongs to a session, and the run has none")
    if not (text := as_text(call.arguments.get("text", "")).strip()):
        raise RefusedError("`text` is empty")
    shelf = (caller.owner, as_text([caller.user, caller.session if scope == "session" else None]))
    if action == "forget":  # Found now, so that the preview shows which note will go.
        found = _recall(shelf, text, encoder)
        if found.status != "ok":
            raise RefusedError(found.error or "no note matches")
        text = found.value[0]
    work = {
        "recall": partial(_recall, shelf, text, encoder),
        "remember": partial(_change, memory.add_note, shelf, text, "remembered"),
        "forget": partial(_change, memory.remove_note, shelf, text, "forgotten"),
    }
    return Prepared(f"{signature(action, {'text': text})} in this {scope}'s memory", work[action])


def _recall(shelf: Shelf, text: str, encoder: EncoderChoice | None) -> Result:
    from routekit.orchestration.handlers.recall import closest

    try:
        return returned(closest(text, shelf, encoder))
    except StoreError as error:
        return failed(str(error))


def _change(write: Callable[[str, str, str], None], shelf: Shelf, note: str, done: str) -> Result:
    try:
        write(*shelf, note)
    except StoreError as error:
        return failed(str(error))
    return returned({done: note})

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
from routekit.store.memory import Shelf
from routekit.store.privacy.masking import mask, secret_values
from routekit.store.sql.database import StoreError
from routekit.table.fields.templates import as_text


def prepare(call: Call, handler: Mapping[str, str], encoder: EncoderChoice | None) -> Prepared:
    action, scope, caller = handler["action"], handler.get("scope", "user"), call.caller
    if scope == "user" and caller.shared and not caller.user:
        if not caller.session:
            raise RefusedError("this memory belongs to a user: name the `user`, or a `session`")
        scope = "session"  # All that tells this caller from the next.
    if scope == "session" and caller.session is None:
        raise RefusedError("this memory belongs to a session, and the run has none")
    if not (text := as_text(call.arguments.get("text", "")).strip()):
        raise RefusedError("`text` is empty")
    session = caller.session if scope == "session" else None
    shelf = Shelf(caller.project, caller.owner, caller.user, session)
    said = text
    if action == "remember":  # A note lasts, and goes to a model whenever it is recalled.
        text = mask(text, secret_values(call.route.parameters, call.arguments))
    if action == "forget":  # Found now, so that the preview shows which note will go.
        found = _recall(shelf, text, encoder, str)
        if found.status != "ok":
            raise RefusedError(found.error or "no note matches")
        text = found.value[0]
    shown = mask(text)  # A note that an earlier version stored may hold a secret.
    remembered = {"remembered": text}
    if text != said:
        remembered["left_out"] = "passwords, keys, and card and identity numbers are not kept"
    work = {
        "recall": partial(_recall, shelf, text, encoder, mask),
        "remember": partial(_change, memory.add_note, shelf, text, remembered),
        "forget": partial(_change, memory.remove_note, shelf, text, {"forgotten": shown}),
    }
    return Prepared(f"{signature(action, {'text': shown})} in this {scope}'s memory", work[action])


def _recall(
    shelf: Shelf, text: str, encoder: EncoderChoice | None, show: Callable[[str], str]
) -> Result:
    from routekit.orchestration.handlers.memory.recall import closest

    try:
        return returned(list(map(show, closest(text, shelf, encoder))))
    except StoreError as error:
        return failed(error.for_callers())


def _change(
    write: Callable[[Shelf, str], None], shelf: Shelf, note: str, done: dict[str, str]
) -> Result:
    try:
        write(shelf, note)
    except StoreError as error:
        return failed(error.for_callers())
    return returned(done)

"""Which texts may become examples."""

import re
from collections import Counter
from collections.abc import Iterable

from routekit.core.table import Table
from routekit.evaluation.sameness import text_key
from routekit.store.privacy.masking import MASK, extractable_secrets, has_secrets, mask
from routekit.store.privacy.personal import contact_details_in

_LONGEST = 500
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")

KNOWN = "already in the table"


def tidy(text: str) -> str:
    return _BREAKS.sub(" ", text).strip()


class Screen:
    def __init__(self, table: Table, golden: Iterable[str]) -> None:
        self._golden = set(map(text_key, golden))
        self._guarded = [route for route in table.routes if route.extract and has_secrets(route)]
        examples = (text for route in table.routes for text in route.all_examples)
        self._known = set(map(text_key, (*examples, *table.out_of_scope)))
        self.left_out: Counter[str] = Counter()
        """How many texts were turned away, by reason."""

    def admits(self, text: str) -> bool:
        if objection := self.objection(text):
            self.left_out[objection] += 1
        return not objection

    def objection(self, text: str) -> str | None:
        if len(text) > _LONGEST:
            return f"longer than {_LONGEST} characters"
        if not (key := text_key(text)):
            return "empty"
        secret = any(extractable_secrets(route, text) for route in self._guarded)
        if secret or MASK in text or mask(text) != text:
            return "masked, or with a secret"
        if any(contact_details_in(text)):
            return "with a phone number or an email address"
        if key in self._golden:
            # As an example it would pass its own test, whatever the table is worth.
            return "in the golden set"
        return KNOWN if key in self._known else None

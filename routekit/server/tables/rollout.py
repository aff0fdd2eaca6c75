"""A second table that takes a share of the traffic, or is only asked alongside."""

import hashlib
import random
from dataclasses import dataclass
from pathlib import Path

from routekit.core.errors import RoutekitError
from routekit.server.files.documents import read_document
from routekit.server.files.watch import Watched, files_state
from routekit.server.options import Options
from routekit.server.tables.served import ServedTable, Variant
from routekit.store.traces.schema import table_path

_FILE = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "table": {"type": "string", "minLength": 1},
        "share": {"type": "number", "minimum": 0, "maximum": 1},
        "shadow": {"type": "boolean"},
    },
}


@dataclass(frozen=True)
class Plan:
    table: Path | None = None
    share: float = 0
    variant: Variant = "candidate"


class Rollout:
    """The plan and its table are watched apart, so a broken table cannot hold up `share: 0`."""

    def __init__(self, file: Path, options: Options) -> None:
        self._options = options
        self.plan = Watched("roll-out file", lambda: files_state(file), lambda: read_plan(file))
        self.table = Watched("second table", self._table_state, self._load, _retire)

    def table_for(self, name: str, session: str) -> ServedTable | None:
        """The second table, if this request is in its share. A session is in or out on every
        replica alike, and stays in as the share grows."""
        plan, served = self.plan.value, self.table.value
        if served is None or (served.path, served.variant) != (plan.table, plan.variant):
            return None
        return served if _place(name, session) < plan.share else None

    def _table_state(self) -> object:
        plan = self.plan.value
        return plan.table, plan.variant, files_state(plan.table)

    def _load(self) -> ServedTable | None:
        plan = self.plan.value
        return ServedTable(plan.table, plan.variant, self._options) if plan.table else None


def _retire(served: ServedTable | None) -> None:
    if served:
        served.retire()


def _place(name: str, session: str) -> float:
    if not session:
        return random.random()
    digest = hashlib.sha256(ascii((name, session)).encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48


def read_plan(file: Path) -> Plan:
    given, place = read_document(file, _FILE)
    if not given:
        return Plan()
    if "table" not in given:
        fix = "name the second table, or empty the file to end the roll-out"
        raise RoutekitError("there is no `table`", fix, place.locate())
    table = Path(table_path(file.parent / given["table"]))
    if given.get("shadow"):
        return Plan(table, given.get("share", 1), "shadow")
    if "share" not in given:
        fix = "add `share: 0.1` for a tenth of the traffic, or `shadow: true`"
        raise RoutekitError("there is no `share`", fix, place.locate())
    return Plan(table, given["share"])

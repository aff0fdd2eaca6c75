"""Merges a source into a table's file. Where a person and the source disagree, the person wins."""

import re
from dataclasses import dataclass, field
from typing import Any

from routekit.core.table import RISK_ORDER
from routekit.importers.catalogue import Catalogue, Entry
from routekit.importers.conversion.names import one_line, unused
from routekit.importers.writing.ledger import FIELDS, Sums, checksum, join_sums, split_sums
from routekit.language.steering import steering_in
from routekit.table.checking.risks import apply_risks
from routekit.table.reader import Document

_VISIBLE = re.compile(r"[^\s\u00ad\u200b-\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Change:
    """Something that differs upstream since the last import."""

    route: str
    field: str
    ours: Any
    theirs: Any
    kept: bool = False
    """Whether ours stays."""


@dataclass
class Outcome:
    name: str
    catalogue: Catalogue
    again: bool
    added: list[Entry] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    """In the file, and no longer in the source."""
    pruned: list[str] = field(default_factory=list)
    unwanted: list[str] = field(default_factory=list)
    """In the source, and deleted from the file by a person."""
    to_review: list[str] = field(default_factory=list)
    """Changed upstream since a person lowered their risk."""
    dangerous: int = 0

    @property
    def differs(self) -> bool:
        """Whether the source is not as it was at the last import."""
        return bool(self.added or self.changes or self.gone or self.pruned)


class Merge:
    """One source into `document`, in place. `taken` is every id of the table, and `shared` the
    names that several of the sources at hand use. `risks` are the table's rules."""

    def __init__(
        self,
        document: Document,
        name: str,
        catalogue: Catalogue,
        risks: list[Entry],
        *,
        prune: bool,
    ) -> None:
        self._risks = risks
        self._document = document
        self._catalogue = catalogue
        self._prune = prune
        self._name = name
        self._outcome = Outcome(name, catalogue, again=name in document.get("imported", {}))
        self._ledger = document.setdefault("imported", {}).setdefault(name, {})

    def run(self, taken: set[str], shared: set[str]) -> Outcome:
        self._merge_server()
        self._merge_out_of_scope()
        lines = self._ledger.setdefault("routes", {})
        ours: dict[str, list[Entry]] = {}
        for route in self._document.setdefault("routes", []):
            if route.get("imported", {}).get("from") == self._name:
                ours.setdefault(str(route["imported"].get("name")), []).append(route)
        upstream = self._upstream()
        for name, theirs in upstream.items():
            if name in ours:
                # A person may have copied the route, and each copy starts from the same line.
                updated = [self._update(r, theirs, lines.get(name, "")) for r in ours[name]]
                lines[name] = str(updated[0])
            elif name in lines:
                self._outcome.unwanted.append(name)
            else:
                self._add(theirs, self._free_id(name, taken, shared, upstream))
                lines[name] = str(_sums(theirs))
        for name in ours:
            if name not in upstream and name not in self._catalogue.unread:
                self._retire(name, ours[name])
        mine = [*self._outcome.added, *(r for name in upstream for r in ours.get(name, ()))]
        self._outcome.dangerous = sum(self._risk(route) == "dangerous" for route in mine)
        return self._outcome

    def _upstream(self) -> dict[str, Entry]:
        routes: dict[str, Entry] = {}
        for given in self._catalogue.routes:
            name = unused(one_line(given["id"]), routes)
            if name != given["id"]:
                self._note(f"`{given['id']}` is repeated or not a valid id, so it is `{name}`")
            route: Entry = given | {"id": name, "examples": _texts(given.get("examples", []))}
            if route.get("kind") == "tool":
                route["group"] = one_line(route.get("group") or self._name)
            if self._catalogue.server:
                route["handler"] = {"mcp": {"server": self._name, "tool": given["id"]}}
            if not route["examples"] and not _VISIBLE.search(route.get("description", "")):
                self._note(f"{name} has no description and no examples: write some")
                route["description"] = name.replace("_", " ").strip() or name
            if found := steering_in(route.get("description", "")):
                self._note(f"the description of {name} {found[0]}: `routekit lint` shows where")
            order = ("id", "kind", "group", "description", "examples", *FIELDS)
            routes[name] = {key: route[key] for key in order if route.get(key)}
        return routes

    def _free_id(
        self, name: str, taken: set[str], shared: set[str], upstream: dict[str, Entry]
    ) -> str:
        chosen = name
        if name in taken or name in shared:
            chosen = unused(one_line(f"{self._name}_{name}"), taken, upstream)
            self._note(f"another route is called `{name}`, so this one is `{chosen}`")
        taken.add(chosen)
        return chosen

    def _add(self, theirs: Entry, route_id: str) -> None:
        route = theirs | {"id": route_id, "imported": {"from": self._name, "name": theirs["id"]}}
        self._document["routes"].append(route)
        self._outcome.added.append(route | {"risk": self._risk(route)})

    def _update(self, route: Entry, theirs: Entry, line: str) -> Sums:
        sums, earlier = Sums.parse(line), len(self._outcome.changes)
        for key in FIELDS:
            known = sums.fields.get(key, checksum(None))
            sums.fields[key] = self._take(route, key, theirs.get(key), known, route["id"])
        lowered = RISK_ORDER[self._risk(route)] < RISK_ORDER[theirs.get("risk", "read")]
        if lowered and len(self._outcome.changes) > earlier:
            self._outcome.to_review.append(route["id"])
        examples = theirs.get("examples", [])
        sums.texts = self._take_texts(route, "examples", examples, sums.texts, route["id"])
        return sums

    def _take(self, holder: dict[str, Any], key: str, theirs: Any, known: str, owner: str) -> str:
        """Returns the checksum to remember."""
        ours = holder.get(key)
        # An edit that upstream has come to agree with is still an edit, so `known` stays.
        if checksum(theirs) == known or ours == theirs:
            return known
        edited = checksum(ours) != known
        self._outcome.changes.append(Change(owner, key, ours, theirs, kept=edited))
        if not edited:
            _put(holder, key, theirs)
        return checksum(theirs)

    def _take_texts(
        self, holder: dict[str, Any], key: str, theirs: list[str], known: set[str], owner: str
    ) -> set[str]:
        ours = holder.get(key, [])
        present, upstream = set(ours), {checksum(text): text for text in theirs}
        new = [text for sum_, text in upstream.items() if sum_ not in known and text not in present]
        withdrawn = known - upstream.keys()
        gone = {text: None for text in ours if withdrawn and checksum(text) in withdrawn}
        if self._outcome.again:
            self._outcome.changes += [Change(owner, key, None, text) for text in new]
        self._outcome.changes += [Change(owner, key, text, None, not self._prune) for text in gone]
        if new or (gone and self._prune):
            kept = [text for text in ours if not (self._prune and text in gone)]
            _put(holder, key, kept + new or None)
        return {*upstream, *(() if self._prune else map(checksum, gone))}

    def _retire(self, name: str, routes: list[Entry]) -> None:
        lines = self._ledger["routes"]
        for route in routes:
            # Drafts are no edit, and would keep a tool that has gone on offer.
            untouched = route.keys() <= {"id", "examples", "model_examples", "imported", *FIELDS}
            if self._prune and untouched and str(_sums(route)) == lines.get(name):
                self._document["routes"].remove(route)
                self._outcome.pruned.append(route["id"])
                del lines[name]
            else:
                self._outcome.gone.append(route["id"])

    def _merge_server(self) -> None:
        if not (theirs := self._catalogue.server):
            return
        servers = self._document.setdefault("servers", {})
        if "server" in self._ledger:
            known = str(self._ledger["server"])
            self._ledger["server"] = self._take(servers, self._name, theirs, known, "servers")
        else:
            servers[self._name], self._ledger["server"] = theirs, checksum(theirs)
        if not servers:
            del self._document["servers"]

    def _merge_out_of_scope(self) -> None:
        key, theirs = "out_of_scope", _texts(self._catalogue.out_of_scope)
        known = split_sums(self._ledger.get(key, ""))
        sums = self._take_texts(self._document, key, theirs, known, "the table")
        _put(self._ledger, key, join_sums(sums) or None)

    def _risk(self, route: Entry) -> str:
        apply_risks(self._risks, [ruled := dict(route)])
        return str(ruled.get("risk", "read"))

    def _note(self, note: str) -> None:
        self._catalogue.notes.append(note)


def _texts(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(" ".join(text.split()) for text in texts if _VISIBLE.search(text)))


def _sums(route: Entry) -> Sums:
    fields = {key: checksum(route.get(key)) for key in FIELDS}
    return Sums(fields, set(map(checksum, route.get("examples", ()))))


def _put(holder: dict[str, Any], key: str, value: Any) -> None:
    if value is None:
        holder.pop(key, None)
    else:
        holder[key] = value

"""A CSV or JSON Lines file of requests and their labels."""

from collections.abc import Iterator
from pathlib import Path

from routekit.cases.labels import Labelled, read_labelled_rows
from routekit.importers.catalogue import Catalogue
from routekit.importers.formats.intents import intent_catalogue


def read_labelled(path: Path) -> Catalogue:
    left_out: list[Labelled] = []

    def pairs() -> Iterator[tuple[str | None, str]]:
        for row in read_labelled_rows(path):
            if row.label == "" or not row.text or row.fields.get("history"):
                left_out.append(row)
            else:
                yield row.label, row.text

    catalogue = intent_catalogue(pairs())
    if left_out:
        catalogue.notes.append(
            f"left out {len(left_out)} row(s) with no text, no label or a `history`, "
            f"first at {left_out[0].location}"
        )
    return catalogue

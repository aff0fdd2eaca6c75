"""The cases of an evaluation, checked against the table that they are for."""

import json
import logging
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from routekit.cases import CASE_SUFFIXES, read_cases
from routekit.cases.rows import WORKBOOK_SUFFIXES
from routekit.core.cases import Case
from routekit.core.errors import Location, RoutekitError, TableError
from routekit.core.table import Table
from routekit.system.files import find_files
from routekit.table.suggestions import suggest

logger = logging.getLogger(__name__)

DEFAULT_CASES = Path("evals")
_RUN_SCHEMA = Path(__file__).with_name("run_schema.json")
_MOST_FAULTS = 20


def load_suite(paths: Sequence[Path] | None, table: Table) -> list[Case]:
    """The cases of these files and folders, each of which must have some."""
    cases: dict[Path, list[Case]] = {}
    for path in paths or [DEFAULT_CASES]:
        if not path.exists():
            fix = "name a case file or folder, or write starter cases with `routekit init`"
            raise RoutekitError(
                "there are no cases here: it does not exist", fix, Location(str(path))
            )
        _mention_unread(path)
        files = {file.resolve(): file for file in find_files(path, CASE_SUFFIXES)}
        cases |= {real: read_cases(file) for real, file in files.items() if real not in cases}
        if not any(cases[real] for real in files):
            fix = f"add some, in a file that ends in {', '.join(CASE_SUFFIXES)}"
            raise RoutekitError("there are no cases here", fix, Location(str(path)))
    suite = [case for of_file in cases.values() for case in of_file]
    if faults := list(islice(_faults(suite, table), _MOST_FAULTS)):
        raise TableError(faults)
    return suite


def _mention_unread(folder: Path) -> None:
    """These may well be cases, or else reports and notes."""
    for file in sorted(folder.glob("[!.]*")):
        if file.suffix.lower() in (".json", ".txt", *WORKBOOK_SUFFIXES):
            logger.warning("%s is not read: case files end in %s", file, ", ".join(CASE_SUFFIXES))


def _faults(cases: Sequence[Case], table: Table) -> Iterator[RoutekitError]:
    for case in cases:
        # Recorded traffic may well have passed through a route that has since been removed.
        for name in () if case.fuzzy else case.named_routes:
            if name not in table.by_id:
                fix = suggest(
                    name, table.by_id, "name a route of the table, or write null for none"
                )
                yield RoutekitError(f"unknown route `{name}`", fix, case.location)
        if case.run is not None:
            from routekit.table.checking.validation import violations

            for _, cause, fix in violations(case.run, json.loads(_RUN_SCHEMA.read_bytes())):
                cause = cause.replace("the top level", "it")
                yield RoutekitError(f"in `run`, {cause}", fix, case.location)

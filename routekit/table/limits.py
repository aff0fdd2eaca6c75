"""The limits on what is read, all far above real use. docs/tables.md states them."""

from routekit.core.errors import Location, RoutekitError

MAX_LINE_CHARACTERS = 1_000_000
MAX_DEPTH = 64
MAX_VALUES = 2_000_000
"""In one file, with its aliases expanded."""
MAX_ALIASED_CHARACTERS = 16_000_000
MAX_ROUTES = 100_000
MAX_PATTERN_INSTRUCTIONS = 2_000_000
"""For all of a table's patterns, as RE2 compiles them."""
MAX_FAULTS = 1000
"""Reported for one file."""


def too_deep(where: Location | None) -> RoutekitError:
    return RoutekitError(f"nested more than {MAX_DEPTH} levels deep", "flatten it", where)


def too_many_values(where: Location | None) -> RoutekitError:
    return RoutekitError(f"more than {MAX_VALUES:,} values in one file", "split it", where)


def too_many_routes(where: Location) -> RoutekitError:
    return RoutekitError(f"more than {MAX_ROUTES:,} routes", "make several tables", where)


def too_many_faults(where: Location) -> RoutekitError:
    return RoutekitError(f"stopped after {MAX_FAULTS:,} faults", "mend those first", where)

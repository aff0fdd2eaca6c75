"""The starter table and cases that `routekit init` writes."""

from pathlib import Path

from routekit.cases import CASE_SUFFIXES
from routekit.core.errors import Location, RoutekitError
from routekit.system.files import find_files, writing
from routekit.table.source import TABLE_SUFFIXES

_PACKAGE = Path(__file__).parent.parent


def write_starter(folder: Path) -> dict[Path, bool]:
    """Each starter file's path in `folder`, and whether it had to be written."""
    # A wheel carries the files inside the package; a checkout has them beside it.
    origin = _PACKAGE / "starter" if (_PACKAGE / "starter").is_dir() else _PACKAGE.parent
    files = {folder / file.relative_to(origin): file for file in _starter_files(origin)}
    _refuse_other_table(folder, set(files))
    return {path: _create(path, file.read_bytes()) for path, file in files.items()}


def _starter_files(origin: Path) -> list[Path]:
    table = [
        path
        for path in origin.glob("routes/**/*")
        if not any(part.startswith((".", "__pycache__")) for part in path.relative_to(origin).parts)
    ]
    cases = [path for path in origin.glob("evals/*") if path.suffix in CASE_SUFFIXES]
    return [path for path in sorted(table) + sorted(cases) if path.is_file()]


def _refuse_other_table(folder: Path, starter: set[Path]) -> None:
    """The files of a folder make one table, so starter routes would take its requests."""
    routes = folder / "routes"
    present = set(find_files(routes, TABLE_SUFFIXES)) if routes.is_dir() else set()
    if present and not present & starter:
        cause = "there is a table here already, which the starter routes would become part of"
        raise RoutekitError(cause, "name another folder", Location(str(routes)))


def _create(path: Path, data: bytes) -> bool:
    if path.exists() or path.is_symlink():
        return False
    with writing(path), path.open("xb") as file:
        file.write(data)
    return True

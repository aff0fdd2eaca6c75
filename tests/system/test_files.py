import resource
from contextlib import contextmanager

import pytest

from routekit.cases.writer import save_case
from routekit.core.errors import RoutekitError
from routekit.system.files import private_file

KEPT = '{"text": "hi", "route": null}'


@pytest.fixture
def path(tmp_path):
    (tmp_path / "cases.jsonl").write_text(KEPT)
    return tmp_path / "cases.jsonl"


@contextmanager
def full_disk():
    """A file may grow to 50 bytes, and a write past that is cut short as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(RoutekitError, match="make room"):  # noqa: PT012
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_case_is_saved_whole_or_not_at_all(path):
    with full_disk():
        save_case(path, {"text": "where is my parcel", "route": "track"})
    assert path.read_text() == KEPT


def test_a_failed_export_leaves_the_old_file(path):
    with full_disk(), private_file(path, replace=True) as file:
        file.write("x" * 100)
    assert (path.read_text(), list(path.parent.iterdir())) == (KEPT, [path])


def test_an_export_over_a_readable_file_is_private(path):
    path.chmod(0o644)
    with private_file(path, replace=True) as file:
        file.write("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)

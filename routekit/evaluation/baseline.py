"""The table to compare with: at a path, or read out of git with nothing checked out."""

import io
import os
import subprocess
from dataclasses import replace
from pathlib import Path, PurePosixPath

from routekit.core.errors import RoutekitError
from routekit.system.cache import cache_key
from routekit.system.files import SourceFile
from routekit.table.source import TABLE_SUFFIXES, TableSource, read_source

_LINK, _SUBMODULE = b"120000", b"160000"
_BY_PATH = "check that version out elsewhere and give its table's path"


def read_baseline(against: str, current: TableSource) -> TableSource:
    """`against` is a table's path, or a git ref at which to read the path of `current`."""
    table = Path(current.name).resolve()
    commit = _commit(against, table)
    if against and os.path.lexists(against):
        if commit:
            fix = f"write ./{against} for the path, or {against}~0 for the ref"
            raise RoutekitError(f"`{against}` is both a path and a git ref", fix)
        return read_source(against)
    if not commit:
        fix = f"check that git tracks {current.name}; a shallow clone must fetch the ref first"
        raise RoutekitError(f"`{against}` is neither a path nor a git ref", fix)
    root = Path(os.fsdecode(_git(_folder_of(table), "rev-parse", "--show-toplevel").rstrip(b"\n")))
    files = _files_at(root, commit, PurePosixPath(table.relative_to(root).as_posix()))
    if not files:
        raise RoutekitError(f"there is no {current.name} at `{against}`", _BY_PATH)
    return replace(
        current,
        name=f"{against}:{current.name}",
        files=tuple(SourceFile(f"{against}:{file.name}", file.data) for file in files),
        digest=cache_key(commit, str(table.relative_to(root))),
    )


def _commit(ref: str, table: Path) -> str | None:
    if ref.startswith("-"):  # No ref begins so, and git must never read it as an option.
        return None
    try:
        named = _git(_folder_of(table), "rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
    except RoutekitError:
        if os.path.lexists(ref):
            return None
        raise
    commit = named.decode().strip()
    return commit if commit.isalnum() else None


def _files_at(root: Path, commit: str, table: PurePosixPath) -> list[SourceFile]:
    """The same files as `read_source` would find in a checkout."""
    wanted = []
    for entry in _git(root, "ls-tree", "-r", "-z", commit, "--", str(table)).split(b"\0")[:-1]:
        details, _, name = entry.partition(b"\t")
        path = PurePosixPath(os.fsdecode(name))
        if not any(part.startswith(".") for part in path.relative_to(table).parts):
            in_table = path == table or path.suffix.lower() in TABLE_SUFFIXES
            if in_table or details.startswith((_LINK, _SUBMODULE)):
                wanted.append((path, in_table))
    asked = b"".join(os.fsencode(f"{commit}:{path}\0") for path, _ in wanted)
    replies = io.BytesIO(_git(root, "cat-file", "--batch", "--follow-symlinks", "-z", given=asked))
    files = []
    for path, in_table in wanted:
        header = replies.readline().split()
        if header[1:2] != [b"blob"]:
            raise RoutekitError(f"{path} is a link or submodule that git cannot follow", _BY_PATH)
        data = replies.read(int(header[2]) + 1)[:-1]
        if in_table:
            files.append(SourceFile(str(path), data))
    return files


def _folder_of(table: Path) -> Path:
    return table if table.is_dir() else table.parent


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    # A git hook sets these for its own working directory, which is not `folder`.
    environment = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE")}
    command = ["git", "--literal-pathspecs", *arguments]
    try:
        done = subprocess.run(
            command, input=given, cwd=folder, env=environment, capture_output=True, check=False
        )
    except OSError as error:
        raise RoutekitError(f"git cannot be run ({error.strerror})", "install it") from None
    if done.returncode and (complaint := done.stderr.decode(errors="replace").splitlines()):
        fix = "give --against an existing path, or a ref of the repository that holds the table"
        raise RoutekitError(f"git says: {complaint[0]}", fix)
    return done.stdout

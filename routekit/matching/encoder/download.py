"""Fetches a model's files into the hub's own cache. The one owner of huggingface_hub.

Its `hf_hub_download` starts again after an interruption, backs off for half a minute on a 503, and
leaves a mirror for Xet storage. So files come by a plain GET on its session, with no token, which
would go to whichever mirror HF_ENDPOINT names.
"""

import hashlib
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import constants, get_session, hf_hub_url, try_to_load_from_cache

from routekit.core.errors import BAD_PROXY, EncoderUnavailableError
from routekit.matching.encoder.source import HubModel
from routekit.system.files import write_atomically

logger = logging.getLogger(__name__)

_COMMIT = re.compile(r"[0-9a-f]{40}")
_FILE_NAME = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)*")
"""A model's own files name others, which must stay within its folder."""
_MOST_RESUMPTIONS = 10


class _HubError(EncoderUnavailableError):
    def __init__(self, repository: str, why: str, status: int = 0) -> None:
        super().__init__(f"cannot download {repository} ({why})")
        self.status = status


def fetch(model: HubModel, name: str) -> Path | None:
    """The file's place in the cache, or None if the model has no such file."""
    if not _FILE_NAME.fullmatch(name):
        return None
    commit = _commit(model.repository, model.revision)
    path = _folder(model.repository) / "snapshots" / commit / name
    cached = try_to_load_from_cache(model.repository, name, revision=commit)
    if cached is not None and not isinstance(cached, str):  # Known not to exist.
        return None
    try:
        if not cached:
            _download(model.repository, commit, name, path)
    except _HubError as error:
        if error.status != 404 or name == "config.json" or model.sha256:
            raise
        absent = _folder(model.repository) / ".no_exist" / commit / name  # For use offline.
        absent.parent.mkdir(parents=True, exist_ok=True)
        absent.touch()
        return None
    if name in model.sha256:
        with path.open("rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == model.sha256[name]
        if not intact:
            path.resolve().unlink()
            raise EncoderUnavailableError(f"{name} of {model.repository} has the wrong checksum")
    return path


def _folder(repository: str) -> Path:
    return Path(constants.HF_HUB_CACHE, "models--" + repository.replace("/", "--"))


@cache
def _commit(repository: str, revision: str) -> str:
    """Asked once, so that all the files are of one version."""
    if _COMMIT.fullmatch(revision):
        return revision
    reference = _folder(repository) / "refs" / revision
    try:
        with _request("HEAD", repository, revision, "config.json") as response:
            commit = _commit_of(response)
    except _HubError:
        if not reference.is_file():
            raise
        return reference.read_text().strip()
    reference.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(reference, commit)
    return commit


def _download(repository: str, commit: str, name: str, path: Path) -> None:
    partial = _folder(repository) / "partial" / commit / name
    for folder in (partial.parent, path.parent):
        folder.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{partial}.lock"):
        if path.exists():  # Another process has finished it meanwhile.
            return
        partial.touch()
        for left in reversed(range(_MOST_RESUMPTIONS)):
            had = partial.stat().st_size
            try:
                _append(repository, commit, name, partial)
                break
            except _HubError as error:
                if error.status == 416:  # What is kept does not fit the file.
                    partial.write_bytes(b"")
                if not left or partial.stat().st_size == had:
                    raise
        partial.replace(path)


def _append(repository: str, commit: str, name: str, partial: Path) -> None:
    had = partial.stat().st_size
    wanted = {"Range": f"bytes={had}-"} if had else {}
    with partial.open("r+b") as file, _request("GET", repository, commit, name, wanted) as response:
        done = had if response.status_code == 206 else 0
        total, shown = done + int(response.headers.get("Content-Length", 0)), -1
        file.seek(done)
        file.truncate()
        for chunk in response.iter_bytes():
            if name.endswith(".safetensors") and (tenth := total and 10 * done // total) > shown:
                shown, size = tenth, f": {10 * tenth}% of {total / 1e6:.0f} MB" if total else ""
                logger.info("downloading the encoder %s (first use only)%s", repository, size)
            done += file.write(chunk)


@contextmanager
def _request(
    method: str, repository: str, revision: str, name: str, headers: dict[str, str] | None = None
) -> Iterator[Any]:
    if constants.HF_HUB_OFFLINE:
        raise _HubError(repository, "HF_HUB_OFFLINE is set")
    try:
        session = get_session()
    except ValueError:
        raise _HubError(repository, BAD_PROXY) from None
    try:
        with session.stream(
            method,
            hf_hub_url(repository, name, revision=revision),
            headers={"Accept-Encoding": "identity", **(headers or {})},
            follow_redirects=True,
            timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT,
        ) as response:
            if (status := response.status_code) not in (200, 206):
                absent = ": it does not exist, or is private" if status in (401, 404) else ""
                raise _HubError(repository, f"HTTP {status}{absent}", status)
            # A network's sign-in page, say. Some mirrors name the commit only for a HEAD.
            is_page = response.headers.get("Content-Type", "").startswith("text/html")
            if not _commit_of(response) and (is_page or method == "HEAD"):
                raise _HubError(repository, "what answers is not the hub or a mirror of it")
            yield response
    except (_HubError, OSError):  # The second is the disk's.
        raise
    except Exception as error:  # Which HTTP library the session is of depends on its version.
        raise _HubError(repository, "the hub cannot be reached") from error


def _commit_of(response: Any) -> str:
    """The hub names it before it redirects to its storage."""
    named = (hop.headers.get("X-Repo-Commit", "") for hop in (*response.history, response))
    return next(filter(_COMMIT.fullmatch, named), "")

"""Fetches a model's files from the hub. The one owner of huggingface_hub."""

import hashlib
import logging
import os
from pathlib import Path

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

from routekit.core.errors import EncoderUnavailableError
from routekit.matching.encoder.choice import HubModel

logger = logging.getLogger(__name__)

# The hub client logs each retry; a failure is reported once, by the caller.
logging.getLogger("huggingface_hub").setLevel(logging.ERROR)


def fetch(model: HubModel, name: str) -> Path | None:
    """The file's place in the hub's own cache, or None if the model has no such file."""
    cached = try_to_load_from_cache(model.repository, name, revision=model.revision)
    if name.endswith(".safetensors") and not cached:
        logger.info("downloading the encoder %s (first use only)", model.repository)
    try:
        # No token: it would go to whichever mirror HF_ENDPOINT names.
        path = Path(hf_hub_download(model.repository, name, revision=model.revision, token=False))
    except Exception as error:  # The client lets its HTTP library's own errors through.
        # A mirror's 404 lacks the hub's error code, and arrives as the cause of another error.
        failure = error.__cause__ if isinstance(error, LocalEntryNotFoundError) else error
        status = failure.response.status_code if isinstance(failure, HfHubHTTPError) else None
        if status == 404 and name != "config.json" and not model.sha256:
            return None
        cause = f"HTTP {status}" if status else "the hub cannot be reached"
        raise EncoderUnavailableError(f"cannot download {model.repository} ({cause})") from error
    if name in model.sha256:
        with path.open("rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == model.sha256[name]
        if not intact:
            path.resolve().unlink()
            raise EncoderUnavailableError(f"{name} of {model.repository} has the wrong checksum")
    return path

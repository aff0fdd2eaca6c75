"""Whether traces also go out over OTLP. The SDK is imported only if they do."""

import logging
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from routekit.store.traces.otlp import Exporter

log = logging.getLogger(__name__)


def _setting(name: str) -> str:
    """OTEL_EXPORTER_OTLP_<name>, of which the form for traces wins."""
    forms = (f"OTEL_EXPORTER_OTLP_TRACES_{name}", f"OTEL_EXPORTER_OTLP_{name}")
    return next(filter(None, map(os.environ.get, forms)), "")


def open_exporter() -> "Exporter | None":
    named = os.environ.get("OTEL_TRACES_EXPORTER", "").lower()
    wanted = "otlp" in named if named else _setting("ENDPOINT")
    if not wanted or os.environ.get("OTEL_SDK_DISABLED", "").lower() == "true":
        return None
    try:
        from routekit.store.traces.otlp import Exporter

        protocol = _setting("PROTOCOL") or "http/protobuf"
        return Exporter(protocol, timeout_is_set=bool(_setting("TIMEOUT")))
    except ImportError:
        fix = "in routekit's source folder, run: pip install '.[otel]'"
        log.warning("spans are not being sent: that needs the otel extra: %s", fix)
    except Exception as error:  # A bad OTEL_* value must not stop routing.
        log.warning("spans are not being sent: %s: check the OTEL_* variables", error)
    return None

"""Gives each decision of one table a trace."""

import os
from dataclasses import replace

from routekit.core.decision import Decision
from routekit.core.request import Request
from routekit.routing.compiling.compiled import CompiledTable
from routekit.store.project import folder_name
from routekit.store.traces.entries import NO_ORIGIN, Entries, Origin
from routekit.store.traces.runs import RunTrace
from routekit.store.traces.schema import TableVersion, table_path
from routekit.store.traces.writer import Entry, trace_writer

__all__ = ["NO_ORIGIN", "Origin", "Recorder", "RunTrace", "process_origin"]


class Recorder:
    """Safe to share between threads. It never raises: a failure is counted and logged.

    Traces are written within a fraction of a second, and before the process ends.
    """

    def __init__(self, compiled: CompiledTable, *, variant: str = "") -> None:
        """`variant` labels a table that is being rolled out, or that runs in shadow."""
        table, source = compiled.table, compiled.source
        name = f"{source.name} {table.fingerprint}" if source.is_dict else source.name
        routes = tuple(table.by_id)
        self._version = TableVersion(
            table_path(name),
            table.fingerprint,
            variant,
            routes,
            table.settings.traces,
            _working_folder(),
        )
        self._entries = Entries(table, self._version.id)
        self._writer = trace_writer()

    def record(self, request: Request, decision: Decision, origin: Origin = NO_ORIGIN) -> Decision:
        """Gives a newly made decision its `trace_id`, and returns it."""
        # In place, because a copy would cost as much as the rest of recording.
        object.__setattr__(decision, "trace_id", self._writer.new_id())
        try:
            row = self._entries.row("decision", request, decision, origin)
            self._writer.add(Entry(self._version, row))
        except Exception as error:
            self._writer.report(error)
        return decision

    def run(self, task: str, origin: Origin = NO_ORIGIN, *, resume: str | None = None) -> RunTrace:
        """Starts a run's trace, or with `resume` goes on with the trace of that id."""
        # Approving another project's call does not make its table this folder's.
        version = replace(self._version, folder="") if resume else self._version
        return RunTrace(self._writer, version, self._entries, task, origin, resume)

    def flush(self) -> bool:
        """Writes the process's waiting traces now, and says whether that worked."""
        return self._writer.flush()


def _working_folder() -> str:
    try:
        return folder_name(".")
    except OSError:  # A release has removed it from under a server.
        return ""


def process_origin(session: str | None = None) -> Origin:
    """For a command: the trace context is that of the program that started it."""
    context = (os.environ.get(name, "") for name in ("TRACEPARENT", "TRACESTATE"))
    return Origin("", session or "", *context)

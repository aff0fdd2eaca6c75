"""Tells a run whose process is alive from one whose process has died, on any machine."""

import os
import threading
import time
from contextlib import suppress

from routekit.store.runs.rows import runs_database
from routekit.store.sql.database import Database, StoreError

_BEAT_SECONDS = 1.0
_SILENT_SECONDS = 4.0
_FORGOTTEN_SECONDS = 3600


class Pulses:
    """One thread beats for all of the process's runs. A call that is quick costs no write."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._live: dict[object, tuple[Database, str]] = {}
        self._lock = threading.Lock()
        self._beating = False

    def start(self, holder: object, run_id: str) -> None:
        with self._lock:
            self._live[holder] = (runs_database(), run_id)
            if not self._beating:
                self._beating = True
                threading.Thread(target=self._beat, daemon=True).start()

    def stop(self, holder: object) -> None:
        with self._lock:
            self._live.pop(holder, None)

    def _beat(self) -> None:
        while True:
            time.sleep(_BEAT_SECONDS)
            with self._lock:
                live = list(self._live.values())
                if not live:
                    self._beating = False
                    return
            for database in {database for database, _ in live}:
                with suppress(StoreError):  # The run reports it at its next write.
                    _mark(database, {run_id for its, run_id in live if its is database})


pulses = Pulses()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pulses.reset)


def is_alive(run_id: str) -> bool:
    """Listens for a beat, which needs no two clocks to agree. Silence takes a few seconds."""

    def signs() -> object:
        sql = "SELECT revision, beat FROM runs LEFT JOIN run_pulses ON run = id WHERE id = ?"
        return runs_database().row(sql, (run_id,))

    first, deadline = signs(), time.monotonic() + _SILENT_SECONDS
    while time.monotonic() < deadline:
        time.sleep(_BEAT_SECONDS / 10)
        if signs() != first:
            return True
    return False


def _mark(database: Database, run_ids: set[str]) -> None:
    now = time.time()
    with database.transaction():
        database.execute("DELETE FROM run_pulses WHERE beat < ?", (now - _FORGOTTEN_SECONDS,))
        for run_id in run_ids:
            database.execute(
                "INSERT INTO run_pulses VALUES (?, ?)"
                " ON CONFLICT (run) DO UPDATE SET beat = excluded.beat",
                (run_id, now),
            )

"""Wall time, CPU time and peak memory of a whole process. Linux and macOS."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROUTEKIT = [str(Path(sys.executable).with_name("routekit"))]


@dataclass(frozen=True, order=True)
class Measured:
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s of CPU), {self.megabytes:.0f} MB"


def measured(
    command: list[object],
    env: dict[str, str] | None = None,
    *,
    cwd: Path | None = None,
    status: int = 0,
) -> Measured:
    """Runs the command and discards its stdout. It must exit with `status`."""
    # A forked child starts out with its parent's peak memory, so a small process starts it.
    starter = [sys.executable, "-S", Path(__file__).resolve(), str(status), *map(str, command)]
    output = subprocess.check_output(starter, env={**os.environ, **(env or {})}, cwd=cwd)
    return Measured(*map(float, output.split()))


def median(command: list[object], runs: int, env: dict[str, str] | None = None) -> Measured:
    return sorted(measured(command, env) for _ in range(runs))[runs // 2]


if __name__ == "__main__":
    import resource

    started = time.perf_counter()
    if (status := subprocess.call(sys.argv[2:], stdout=subprocess.DEVNULL)) != int(sys.argv[1]):
        sys.exit(f"the command exited with status {status}")
    seconds = time.perf_counter() - started
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(seconds, usage.ru_utime + usage.ru_stime, megabytes)

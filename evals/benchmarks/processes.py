"""Wall time and peak memory of a whole process. Linux and macOS."""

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
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measured(command: list[str], env: dict[str, str] | None = None) -> Measured:
    # A forked child starts out with its parent's peak memory, so a small process starts it.
    starter = [sys.executable, "-S", __file__, *command]
    output = subprocess.check_output(starter, env={**os.environ, **(env or {})})
    return Measured(*map(float, output.split()))


def median(command: list[str], runs: int, env: dict[str, str] | None = None) -> Measured:
    return sorted(measured(command, env) for _ in range(runs))[runs // 2]


if __name__ == "__main__":
    import resource

    started = time.perf_counter()
    subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(time.perf_counter() - started, peak / (2**20 if sys.platform == "darwin" else 2**10))

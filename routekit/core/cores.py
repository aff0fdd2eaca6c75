"""How many threads it pays to keep busy."""

import os


def usable_cores() -> int:
    """Those that the process may run on. OMP_NUM_THREADS lowers that, as it does for numpy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(min(cores or 1, int(asked)) if asked.isdecimal() else cores or 1, 1)

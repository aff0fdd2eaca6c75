"""A script that stands between routekit and a handler's process, and leaves nothing behind.

    guard.py LIFELINE_FD MAX_BYTES PROGRAM [ARGUMENT...]

The handler is killed when the lifeline is written to or closes, as it does if routekit is killed.
It starts for every command, so it imports as little as it can.
"""

import _thread
import os
import resource
import signal
import sys
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """Descendants that lose their parent become this process's children, and not init's."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def become(command: list[str], max_bytes: int) -> None:
    try:
        os.setpgid(0, 0)
        adopt_orphans()
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        # Not RLIMIT_AS: Go, Java and Node reserve far more address space than they use.
        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, max_bytes))
        os.execv(command[0], command)
    except OSError as error:
        print(f"cannot start {command[0]} ({error.strerror})", file=sys.stderr, flush=True)
    finally:
        os._exit(127)


def kill_group(leader: int) -> None:
    for target in (-leader, leader):
        with suppress(OSError):
            os.kill(target, signal.SIGKILL)


def kill_when_cut(lifeline: int, leader: int) -> None:
    os.read(lifeline, 1)
    kill_group(leader)


def kill_adopted() -> None:
    """Catches what left the process group, such as a daemon."""
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            for pid in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
                with suppress(OSError), open(f"/proc/{pid}/stat", "rb") as stat:  # noqa: PTH123
                    if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                        kill_group(int(pid))


def main(lifeline: str, max_bytes: str, *command: str) -> int:
    os.set_inheritable(int(lifeline), False)
    adopt_orphans()
    if not (child := os.fork()):
        become(list(command), int(max_bytes))
    _thread.start_new_thread(kill_when_cut, (int(lifeline), child))
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with suppress(OSError):
        os.killpg(child, signal.SIGKILL)
    kill_adopted()
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    os._exit(main(*sys.argv[1:]))

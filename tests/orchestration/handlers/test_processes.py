import asyncio
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from routekit import RoutekitError
from tests.orchestration.support import is_gone, tool

CODE = """
import asyncio, dataclasses, datetime, decimal, os, subprocess, sys, time

@dataclasses.dataclass
class Order:
    day: datetime.date
    total: decimal.Decimal

def echo(text=None):
    print("noise")
    return text
async def later(text):
    await asyncio.sleep(0)
    return text.upper()
def order(): return Order(datetime.date(2026, 1, 2), decimal.Decimal("1.50"))
def pid(): return os.getpid()
def environment(): return sorted(os.environ)
def fail(): raise KeyError("sku")
def crash(): os._exit(3)
def nan(): return float("nan")
def hog(): return len(bytearray(400 * 2**20))
def flood(): return "x" * 5000
def ask(): return input()
def spawn(hang=None):
    pids = [os.getpid()]
    for new_session in (False, True):
        pids.append(subprocess.Popen(["/bin/sleep", "60"], start_new_session=new_session).pid)
    open("pids", "w").write(" ".join(map(str, pids)))
    time.sleep(60 if hang else 0)
    return "left"
"""
ECHO = [sys.executable, "-IS", "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"]


def python(name, **fields):
    return tool(name, {"python": f"tools:{name}"}, **fields)


def step(router, name, **arguments):
    return router.call(name, arguments).steps[0]


def test_python_results(load, tmp_path):
    router = load(
        python("echo", takes="text"), python("later", takes="text"), python("order"), code=CODE
    )
    long = "订单\n" * 50_000
    assert step(router, "echo", text=long).result == long
    assert step(router, "echo").status == "empty"
    assert step(router, "later", text="a").result == "A"
    assert step(router, "order").result == {"day": "2026-01-02", "total": "1.50"}
    assert not (tmp_path / "__pycache__").exists()


def test_python_failures_and_limits(load):
    errors = {
        "fail": "KeyError: 'sku'",
        "crash": "died with exit status 3",
        "nan": "not JSON",
        "hog": "MemoryError",
        "flood": "limit of 1 KB",
        "ask": "EOFError",
        "absent": "has no attribute 'absent'",
    }
    limits = {"max_memory_megabytes": 200, "max_output_kilobytes": 1}
    router = load(*(python(name, **limits) for name in errors), code=CODE)
    for name, error in errors.items():
        made = step(router, name)
        assert (made.status, error in made.error) == ("failed", True), made


def test_workers_are_kept_warm_shared_safely_and_closed(load):
    router = load(python("pid"), python("echo", takes="text"), code=CODE)
    worker = step(router, "pid").result
    assert step(router, "pid").result == worker != os.getpid()
    texts = [str(number) for number in range(24)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda text: step(router, "echo", text=text).result, texts)) == texts
    router.close()
    assert is_gone(worker)


def test_only_listed_variables_are_passed(load, monkeypatch):
    monkeypatch.setenv("LISTED", "1")
    monkeypatch.setenv("UNLISTED", "1")
    router = load(
        python("environment", env=["LISTED"]),
        tool("bare", {"python": "tools:environment"}),
        tool("env", {"command": ["env"]}, env=["LISTED"]),
        code=CODE,
    )
    assert step(router, "environment").result == ["LC_CTYPE", "LISTED"]
    assert step(router, "bare").result == ["LC_CTYPE"]
    assert sorted(step(router, "env").result.split()) == ["LC_CTYPE=C.UTF-8", "LISTED=1"]


@pytest.mark.parametrize(("arguments", "status"), [({"hang": "y"}, "timed_out"), ({}, "ok")])
def test_nothing_that_a_handler_started_outlives_it(load, tmp_path, arguments, status):
    router = load(python("spawn", takes="hang", timeout=1.5), code=CODE)
    assert step(router, "spawn", **arguments).status == status
    assert [is_gone(pid) for pid in (tmp_path / "pids").read_text().split()] == [True] * 3


def test_a_command_that_hangs_is_killed_with_its_children(load, tmp_path):
    script = "sleep 60 & echo $! $$ > pids; trap '' TERM; sleep 60"
    router = load(tool("hang", {"command": ["sh", "-c", script]}, timeout=0.7))
    assert step(router, "hang").status == "timed_out"
    assert [is_gone(pid) for pid in (tmp_path / "pids").read_text().split()] == [True] * 2


def test_a_value_is_one_argument_and_never_an_option(load):
    router = load(
        tool("say", {"command": [*ECHO, "--to={b}", "{a}"]}, takes="a! b"),
        tool("after", {"command": [*ECHO, "x", "--", "{a}"]}, takes="a!"),
        tool("gap", {"command": [*ECHO, "-n", "{b}", "{a}"]}, takes="a! b"),
    )
    text = "一 b; $(id) `id` '{b}' ${HOME}\n*"
    assert step(router, "say", a=text, b="-x").result == ["--to=-x", text]
    assert step(router, "say", a="x").result == ["x"]
    assert "could be an option" in step(router, "say", a="--help").error
    assert "NUL" in step(router, "say", a="a\0b").error
    assert step(router, "after", a="-5").result == ["x", "--", "-5"]
    assert "needs `b`" in step(router, "gap", a="x").error


def test_command_outcomes(load):
    commands = {
        "text": ["echo", "007"],
        "nothing": ["echo"],
        "fails": ["sh", "-c", "echo broken >&2; exit 4"],
        "endless": ["yes"],
        "absent": ["no-such-program"],
    }
    router = load(*(tool(name, {"command": words}) for name, words in commands.items()))
    assert step(router, "text").result == "007"
    assert step(router, "nothing").status == "empty"
    assert step(router, "fails").error == "exit status 4: broken"
    assert "larger than the limit" in step(router, "endless").error
    assert "not an executable" in step(router, "absent").error


def test_a_path_stays_inside_its_folder(load, tmp_path):
    docs = tmp_path / "docs"
    docs.mkdir()
    (docs / "a.txt").write_text("inside")
    (tmp_path / "docs-private").write_text("outside")
    (docs / "out").symlink_to(tmp_path / "docs-private")
    (docs / "in").symlink_to(docs / "a.txt")
    (docs / "loop").symlink_to(docs / "loop")
    router = load(tool("read", {"command": ["cat", "{f}"]}, takes="f!", paths={"f": "docs"}))
    for path in ("a.txt", "in", "../docs/a.txt", str(docs / "a.txt")):
        assert step(router, "read", f=path).result == "inside"
    for path in ("../docs-private", "out", str(tmp_path / "docs-private"), "loop/../out", "a\0"):
        assert step(router, "read", f=path).invalid, path


def test_bound_functions(load):
    router = load(tool("here"), tool("slow", timeout=0.05), {"id": "vague", "keywords": ["vague"]})
    release = threading.Event()
    router.handler("slow")(release.wait)

    @router.handler("here")
    async def here():
        return id(asyncio.get_running_loop())

    async def main():
        return (await router.arun("here")).answer == id(asyncio.get_running_loop())

    assert asyncio.run(main())
    assert router.run("here").status == "done"
    assert step(router, "slow").status == "timed_out"
    release.set()
    with pytest.raises(RoutekitError, match="has no `risk`"):
        router.handler("vague")


def test_what_a_handler_prints_is_logged_without_secrets(load, caplog, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "walnut")
    code = "import os\ndef f(pin): print('got', pin, os.environ['SHOP_TOKEN']); return 1"
    router = load(tool("f", {"python": "tools:f"}, takes="pin", env=["SHOP_TOKEN"]), code=code)
    with caplog.at_level("INFO", "routekit"):
        assert router.call("f", {"pin": "acorn"}).answer == 1
    assert caplog.messages == ["f printed: got [masked] [masked]"]


def test_each_call_starts_in_the_folder_that_was_previewed(load, tmp_path):
    code = "import os\ndef f(): here = os.getcwd(); os.chdir('/'); return here"
    router = load(tool("f", {"python": "tools:f"}), code=code)
    assert [router.call("f").answer for _ in range(2)] == [str(tmp_path)] * 2


def test_what_is_not_found_says_where_it_was_sought(load, tmp_path):
    script = {"command": ["sh", "-c", "no-such-program"]}
    router = load(tool("f", {"python": "absent:f"}), tool("g", script))
    assert f"'absent' in {tmp_path} or" in router.call("f").reason
    assert "list it under the route's `env`" in router.call("g").reason


def test_a_key_from_env_is_hidden_in_results_and_errors(load, monkeypatch):
    monkeypatch.setenv("GITHUB_PAT", "walnut-tree")
    monkeypatch.setenv("REGION", "eu-west-1")
    code = "import os\ndef f(): raise ValueError('refused ' + os.environ['GITHUB_PAT'])"
    listed = ["GITHUB_PAT", "REGION"]
    router = load(
        tool("f", {"python": "tools:f"}, env=listed),
        tool("g", {"command": ["printenv", *listed]}, env=listed),
        code=code,
    )
    assert "refused ${GITHUB_PAT}" in router.call("f").reason
    assert router.call("g").answer == "${GITHUB_PAT}\neu-west-1"


def test_owners_share_no_python_globals(load):
    code = "seen = []\ndef f(word): seen.append(word); return seen"
    router = load(tool("f", {"python": "tools:f"}, takes="word"), code=code)
    calls = [("ann", "a"), ("bob", "b"), ("ann", "c")]
    answers = [router.call("f", {"word": word}, owner=owner).answer for owner, word in calls]
    assert answers == [["a"], ["b"], ["a", "c"]]


def test_a_value_inside_a_script_stays_text_or_is_refused(load):
    router = load(
        tool("inside", {"command": ["sh", "-e", "-c", "echo hi {word}"]}, takes="word"),
        tool("after", {"command": ["sh", "-c", 'echo "$1"', "sh", "{word}"]}, takes="word"),
    )
    assert router.call("inside", {"word": "北京-1"}).answer == "hi 北京-1"
    assert "could run as code" in router.call("inside", {"word": "a; echo b"}).reason
    assert router.call("after", {"word": "a; echo b"}).answer == "a; echo b"

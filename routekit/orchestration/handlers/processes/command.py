"""`command`: a program and its arguments, with no shell."""

import re
import shlex
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

from routekit.orchestration.handlers.call import (
    Call,
    Prepared,
    RefusedError,
    Result,
    failed,
    from_output,
    returned,
    timed_out,
    too_large,
)
from routekit.orchestration.handlers.processes.child import (
    Child,
    child_arguments,
    file_name,
    listed_environment,
    without_environment,
)
from routekit.table.fields.templates import ABSENT, Filler, as_text

_NOT_FOUND = 127
_KILLED_BY_SIGNAL = 128
_INTERPRETER = re.compile(r"(?:ba|da|z|k|a|fi)?sh|python[\d.]*|node|perl|ruby")
_SCRIPT_FLAG = re.compile(r"-[a-zA-Z]*[ce]|--eval|--command")
_INERT = re.compile(r"[\w@%+=:,./-]*")


def prepare(call: Call, template: list[str]) -> Prepared:
    program = _program(call, template[0])
    shown = shlex.join([program, *_arguments(call, template[1:])])
    words = _arguments(replace(call, arguments=child_arguments(call)), template[1:])
    _check_script(call, template)
    command = [file_name(program), *words]
    return Prepared(
        f"{shown} in {call.base}", lambda: without_environment(call, _run(call, command))
    )


def _program(call: Call, name: str) -> str:
    if found := shutil.which(call.base / name if "/" in name else name):
        return str(call.base / found)
    raise RefusedError(f"`{name}` is not an executable program")


def _arguments(call: Call, template: list[str]) -> list[str]:
    filler, words = Filler(call.arguments, call.route.properties), []
    for place, item in enumerate(template):
        if (value := filler.fill(item)) is ABSENT:
            # Leaving a word out would hand the next one to the option before it.
            if not item.startswith("-") and place < len(template) - 1:
                raise RefusedError(f"the command needs `{filler.lacking(item)[0]}`")
            continue
        word = as_text(value)
        if word.startswith("-") and not item.startswith("-") and "--" not in template[:place]:
            raise RefusedError(f"the value for {item} starts with `-`, so it could be an option")
        if "\0" in word:
            raise RefusedError(f"the value for {item} holds a NUL character")
        words.append(word)
    return words


def _check_script(call: Call, template: list[str]) -> None:
    """Inside the script of `sh -c` and the like, a value is code. One that is the whole script is
    meant to be."""
    interpreted = False
    for flag, script in pairwise(template):
        if interpreted and _SCRIPT_FLAG.fullmatch(flag) and not script.startswith("-"):
            for name, value in call.arguments.items():
                inside = f"{{{name}}}" in script and script != f"{{{name}}}"
                if inside and not _INERT.fullmatch(as_text(value)):
                    raise RefusedError(
                        f"the value for {{{name}}} could run as code in the script after `{flag}`:"
                        ' pass it after the script, and read it there as "$1" or the like'
                    )
            return
        interpreted = interpreted or bool(_INTERPRETER.fullmatch(PurePath(flag).name))


def _run(call: Call, command: list[str]) -> Result:
    try:
        child = Child(command, call, listed_environment(call))
    except OSError as error:
        return failed(f"cannot start {command[0]} ({error.strerror})")
    try:
        ending, output = child.exchange(call)
    finally:
        status = child.end()
    if ending != "exit" or not status:
        child.log_printed(call)
    if ending != "exit":
        return timed_out(call) if ending == "timeout" else too_large(call)
    if status:
        words = child.exit_message(call, status)
        if status == _NOT_FOUND and "PATH" not in call.route.env:
            words += " (to pass PATH on, list it under the route's `env`)"
        return failed(words, cut_short=status > _KILLED_BY_SIGNAL)
    return returned(from_output(output.decode(errors="replace")))

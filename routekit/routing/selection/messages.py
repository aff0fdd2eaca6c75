"""A conversation as agents hold it: OpenAI's or Anthropic's messages, as dicts or SDK objects."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, Self

from routekit.core.errors import RequestError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Turn
from routekit.language.reading import read

Messages = Sequence[Any]

_FIX = 'pass a text, or a list such as [{"role": "user", "content": "…"}]'
_CALLS = ("tool_use", "function_call", "custom_tool_call")
_MOST_READ = 2_000_000
_OF_A_DOCUMENT = 4_000
_TURNS_BACK = 2


@dataclass(frozen=True, slots=True)
class Chat:
    text: str
    """The user's last request, short enough to route."""
    earlier: tuple[str, ...] = ()
    """The requests before it, latest first."""
    reply: str = ""
    """What the assistant said just before it."""
    served: bool = False
    """Whether a tool was called for the request before it."""
    called_before: tuple[str, ...] = ()
    called_since: tuple[str, ...] = ()
    """The names of the tools called before that request and after it, oldest first."""

    def after(self, history: Sequence[Turn]) -> Self:
        earlier = (_shortened(turn.text) for turn in reversed(history[-_TURNS_BACK:]))
        return replace(self, earlier=(*self.earlier, *earlier)[:_TURNS_BACK])


def read_chat(given: str | Messages) -> Chat:
    if isinstance(given, str):
        return Chat(_shortened(given))
    if not isinstance(given, list | tuple):
        raise RequestError(f"the request is {type(given).__name__}, not text or messages", _FIX)
    for number, message in enumerate(given, 1):
        # The Responses API's calls and results have a type in place of a role.
        if not (field(message, "role") or field(message, "type")):
            raise RequestError(f"message {number} has no `role`", _FIX)
    if given and not any(field(message, "role") for message in given):
        raise RequestError("no message has a `role`", "convert them to OpenAI's form first")
    requests = _requests(given, "user")
    # An agent that works alone has only its instructions.
    last, text = next(chain(requests, _requests(given, "system", "developer")), (0, ""))
    earlier = list(islice(requests, _TURNS_BACK))
    between = given[earlier[0][0] if earlier else 0 : last]
    replies = (_text(each) for each in reversed(between) if field(each, "role") == "assistant")
    return Chat(
        text,
        tuple(text for _, text in earlier),
        next(filter(None, replies), ""),
        any(name for message in between for name in _called(message)),
        tuple(name for message in given[:last] for name in _called(message)),
        tuple(name for message in given[last:] for name in _called(message)),
    )


def field(holder: Any, name: str) -> Any:
    is_mapping = isinstance(holder, dict) or isinstance(holder, Mapping)  # noqa: SIM101 (quicker)
    return holder.get(name) if is_mapping else getattr(holder, name, None)


def _requests(messages: Messages, *roles: str) -> Iterator[tuple[int, str]]:
    """Latest first. Tool results and a harness's own blocks come under the user's role too."""
    for place in reversed(range(len(messages))):
        if field(messages[place], "role") in roles:
            text = _shortened(_text(messages[place]))
            if text.strip() and ("<" not in text or read(text).passage().text):
                yield place, text


def _text(message: Any) -> str:
    if isinstance(content := field(message, "content"), str):
        return content
    if not isinstance(content, list | tuple | None):
        raise RequestError("a message's `content` is neither text nor a list of parts", _FIX)
    texts = (part if isinstance(part, str) else field(part, "text") for part in content or ())
    return "\n".join(text for text in texts if isinstance(text, str))


def _shortened(text: str) -> str:
    """People put their request before or after a document, and a harness's blocks around both."""
    if len(text) <= MAX_REQUEST_CHARACTERS:
        return text
    reading = read(_ends(text, _MOST_READ))
    return _ends(reading.passage().text, _OF_A_DOCUMENT)


def _ends(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}\n{text[-most // 2 :]}"


def _called(message: Any) -> Iterator[str]:
    content = field(message, "content")
    parts = [message, *content] if isinstance(content, list | tuple) else [message]
    calls = [part for part in parts if field(part, "type") in _CALLS]
    for call in field(message, "tool_calls") or ():
        calls.append(field(call, "function") or field(call, "custom") or call)
    for call in calls:
        if isinstance(name := field(call, "name"), str):
            yield _through_gateway(call) or name if name.endswith("call_tool") else name


def _through_gateway(call: Any) -> str | None:
    """The tool that the MCP server's `call_tool` was asked for."""
    arguments = field(call, "input") or field(call, "arguments")
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments)
    return name if isinstance(name := field(arguments, "name"), str) else None

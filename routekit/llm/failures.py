"""Why a call failed, in our own words: a provider's message may quote the key.

Providers disagree on statuses (an empty account is a 400, a 402 or a 429), so their words count.
"""

import re
from typing import Literal

import aiohttp

from routekit.core.errors import RoutekitError

Refused = Literal["temperature", "thinking", "schema", "request", "content"]

_KEY_FIX = (
    "set the provider's own key variable, or ROUTEKIT_LLM_API_KEY (for an encoder, "
    "ROUTEKIT_ENCODER_API_KEY), which is sent only with its API_BASE or to a model that you name "
    "yourself"
)
_NO_KEY = re.compile(r"Missing credentials|Missing \w+ API Key")
_WRONG_KEY = re.compile(r"API key not valid|API_KEY_INVALID|Incorrect API key", re.I)
_NO_QUOTA = re.compile(
    r"insufficient[_ ](?:quota|balance|credits)|credit balance is too low|Arrearage"
    r"|in good standing|exceeded your current quota",
    re.I,
)
_PASSING_QUOTA = re.compile(r"PerMinute|retry in \d|#token-limit")
"""Gemini and DashScope call their limits for a minute a quota too."""
_NO_MODEL = re.compile(
    r"model[_ ]not[_ ](?:found|exist)|invalid[_ ]model|not a valid model|unknown model", re.I
)
_FILTERED = re.compile(
    r"content[_ ]?(?:filter|policy|management policy|exists risk)|data_?inspection_?failed"
    r"|inappropriate content",
    re.I,
)
_THIS_SCHEMA = re.compile(r"(?:invalid|empty) schema|schemas? (?:contains|is too)|\.schema:", re.I)


class CallError(RoutekitError):
    def __init__(
        self, cause: str, fix: str = "", *, refused: Refused | None = None, busy: bool = False
    ) -> None:
        super().__init__(cause, fix)
        self.refused = refused
        """What was refused, if it was something in the request."""
        self.busy = busy
        """Whether the same call may succeed after a wait."""


def explained(error: Exception) -> CallError:
    chain: list[BaseException] = [error]
    while (earlier := chain[-1].__cause__ or chain[-1].__context__) and earlier not in chain:
        chain.append(earlier)
    if ours := next((link for link in chain if isinstance(link, CallError)), None):
        return ours
    if isinstance(error, TimeoutError):
        return CallError("it did not answer in time", "allow more time, or use a faster model")
    if _NO_KEY.search(str(error)):  # litellm reports this as the server's own error.
        return CallError("no key is set", _KEY_FIX)
    if any(isinstance(link, OSError | aiohttp.ClientError) for link in chain):
        return CallError("it cannot be reached", "check the endpoint's address and any proxy")
    kind, status = type(error).__name__, getattr(error, "status_code", 0)
    said = " ".join(map(str, chain))
    return _of_the_account(status, said) or _of_the_request(kind, status, said)


def _of_the_account(status: int, said: str) -> CallError | None:
    if status == 402 or (_NO_QUOTA.search(said) and not _PASSING_QUOTA.search(said)):
        return CallError("its quota or credit is used up", "check the account's plan and billing")
    if status == 401 or _WRONG_KEY.search(said):
        return CallError("the key is wrong", _KEY_FIX)
    if status == 404 or _NO_MODEL.search(said):
        fix = "check the model's name and the endpoint's path"
        return CallError("the endpoint does not know this model", fix)
    if status == 403:
        return CallError("the key may not use it", "check the key's permissions and region")
    if status == 429:
        fix = "try later, lower `llm.concurrency`, or have the limit raised"
        return CallError("its rate limit is reached", fix, busy=True)
    if status in (503, 529) or "overloaded_error" in said:
        return CallError("it is overloaded or down", "try later", busy=True)
    return None


def _of_the_request(kind: str, status: int, said: str) -> CallError:
    if kind == "ContentPolicyViolationError" or (status == 400 and _FILTERED.search(said)):
        return filtered()
    if kind == "ContextWindowExceededError":
        fix = "shorten it, or use a model with a longer context"
        return CallError("this request is too long for it", fix, refused="content")
    if status not in (400, 413, 422, 501) and "response_format" not in said:
        return CallError(f"it failed ({kind})", "check the endpoint, and the provider's status")
    refused: Refused = "request"
    if "enable_thinking" in said:
        refused = "thinking"
    elif _THIS_SCHEMA.search(said):
        refused = "schema"
    elif "temperature" in said:
        refused = "temperature"
    fix = "check the model's name and any provider parameters"
    return CallError(f"it refused the call ({kind})", fix, refused=refused)


def filtered() -> CallError:
    fix = "reword the request, or change the provider's filter"
    return CallError("its content filter refused this request", fix, refused="content")

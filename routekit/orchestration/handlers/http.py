"""`http`: one request. Values are encoded, and neither they nor a redirect can change the host."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any
from urllib.parse import quote, urlencode

import httpx2

from routekit.core.background import Background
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
from routekit.orchestration.handlers.variables import Variables
from routekit.table.templates import ABSENT, Filler, as_text

_MOST_REDIRECTS = 5
_GATEWAY_LOST_TRACK = (502, 504)


class Requests:
    def __init__(self) -> None:
        self._background = Background("routekit-http")
        # A cookie that one caller earned must not be sent for the next.
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        self._client = httpx2.AsyncClient(cookies=no_cookies, timeout=None)

    def prepare(self, call: Call, template: Mapping[str, Any]) -> Prepared:
        variables = Variables()
        parts = _parts(template, Filler(call.arguments, call.route.properties, variables.read))
        try:
            request = self._client.build_request(**parts)
        except (httpx2.InvalidURL, ValueError):
            raise RefusedError("the values do not make a valid request") from None
        if not _same_origin(request.url, _host_alone(template["url"], variables)):
            raise RefusedError("a value would change the request's host")
        shown = _parts(template, Filler(call.arguments, call.route.properties))
        preview = f"{shown.pop('method')} {shown.pop('url')}"
        shown["headers"] = {name: value.decode() for name, value in shown["headers"].items()}
        preview += "".join(f" {name}={as_text(part)}" for name, part in shown.items() if part != {})
        empty = template.get("empty_statuses", ())
        return Prepared(
            preview, lambda: self._background.wait(self._send(call, request, empty, variables))
        )

    def close(self) -> None:
        self._background.wait(self._client.aclose())
        self._background.close()

    async def _send(
        self, call: Call, request: httpx2.Request, empty: list[int], variables: Variables
    ) -> Result:
        answered = False
        try:
            async with asyncio.timeout(call.route.timeout):
                for _ in range(_MOST_REDIRECTS + 1):
                    async with aclosing(await self._client.send(request, stream=True)) as response:
                        answered = True
                        if response.next_request is None:
                            return await _read(call, response, empty, variables)
                    if not _same_origin(response.next_request.url, request.url):
                        return failed("a redirect to another host was refused", cut_short=True)
                    request = response.next_request
                return failed("too many redirects", cut_short=True)
        except TimeoutError:
            return timed_out(call)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            unsent = isinstance(error, httpx2.ConnectError | httpx2.LocalProtocolError)
            cause = f"the request failed ({type(error).__name__})"  # Its text may quote a header.
            return failed(cause, cut_short=answered or not unsent)


async def _read(
    call: Call, response: httpx2.Response, empty: list[int], variables: Variables
) -> Result:
    if (status := response.status_code) in empty:
        return returned(None)
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > call.max_bytes:
            return too_large(call)
    text = body.decode(response.encoding or "utf-8", "replace")
    text = variables.hide(text, in_result=response.is_success)
    if response.is_success:
        return returned(from_output(text))
    cause = f"HTTP {status}: {text}".removesuffix(": ")
    return failed(cause, cut_short=status in _GATEWAY_LOST_TRACK)


def _parts(template: Mapping[str, Any], filler: Filler) -> dict[str, Any]:
    if (url := filler.fill(template["url"], _url_part)) is ABSENT:
        raise RefusedError(f"the URL needs `{filler.lacking(template['url'])[0]}`")
    if query := urlencode(_fields(filler.fill(template.get("query", {}))), doseq=True):
        url += ("&" if "?" in url else "?") + query
    headers = filler.fill(template.get("headers", {}))
    parts = {
        "method": template.get("method", "GET"),
        "url": url,
        "headers": {name: _header(name, v) for name, v in headers.items() if v is not None},
    }
    if (body := filler.fill(template.get("json", ABSENT))) is not ABSENT:
        parts["json"] = body
    if "form" in template:
        parts["data"] = _fields(filler.fill(template["form"]))
    return parts


def _url_part(value: Any) -> str:
    if (text := as_text(value)) in ("", ".", ".."):
        raise RefusedError(f"`{text}` in a URL would lead to another path")
    return quote(text, safe="")


def _fields(values: Mapping[str, Any]) -> dict[str, str | list[str]]:
    return {
        name: [as_text(item) for item in value] if isinstance(value, list) else as_text(value)
        for name, value in values.items()
        if value is not None
    }


def _header(name: str, value: Any) -> bytes:
    if not (text := as_text(value).strip()).isprintable():
        raise RefusedError(f"the header {name} would hold a control character")
    return text.encode()


def _host_alone(url: str, variables: Variables) -> httpx2.URL:
    """Where the template points before any value is put in."""
    try:
        return httpx2.URL(Filler({}, variable=variables.read).fill(url))
    except httpx2.InvalidURL:
        raise RefusedError("the URL is not valid") from None


def _same_origin(one: httpx2.URL, other: httpx2.URL) -> bool:
    return (one.scheme, one.host, one.port) == (other.scheme, other.host, other.port)

"""`http`: one request. Values are encoded, and neither they nor a redirect can change the host."""

import asyncio
import base64
from collections.abc import Iterator, Mapping
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any
from urllib.parse import quote

import httpx2

from routekit.core.background import Background
from routekit.core.errors import BAD_PROXY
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
from routekit.orchestration.handlers.http.styles import Encode, Style, fields, segment
from routekit.orchestration.handlers.variables import Variables
from routekit.table.fields.templates import ABSENT, PLACEHOLDER, VARIABLE, Filler, as_text

_MOST_REDIRECTS = 5
_GATEWAY_LOST_TRACK = (502, 504)
_FIT_FOR_A_COOKIE = "!#$%&'()*+/:<=>?@[]^`{|}"


class Requests:
    def __init__(self) -> None:
        # A cookie that one caller earned must not be sent for the next.
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        try:
            self._client = httpx2.AsyncClient(cookies=no_cookies, timeout=None)
        except ValueError:
            raise RefusedError(BAD_PROXY) from None
        self._background = Background("routekit-http")

    def prepare(self, call: Call, template: Mapping[str, Any]) -> Prepared:
        variables = Variables()
        parts = _parts(template, Filler(call.arguments, call.route.properties, variables.read))
        _encode_login(parts["headers"], variables)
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
    url = _url(template, filler)
    if query := "&".join(map("=".join, _pairs(template, "query", filler, _quoted))):
        url += ("&" if "?" in url else "?") + query
    headers = {entry[0]: segment(*entry) for entry in _entries(template, "headers", filler)}
    if cookies := _pairs(template, "cookies", filler, partial(quote, safe=_FIT_FOR_A_COOKIE)):
        texts = [headers.get("Cookie"), *map("=".join, cookies)]
        headers["Cookie"] = "; ".join(filter(None, texts))
    keyword, body = _body(template, filler)
    has_body = body is not ABSENT and (body or not template.get("optional_body"))
    return {
        "method": template.get("method", "GET"),
        "url": url,
        "headers": {name: _header(name, text) for name, text in headers.items()},
        **({keyword: body} if has_body else {}),
    }


def _body(template: Mapping[str, Any], filler: Filler) -> tuple[str, Any]:
    """As the client's keyword and its value."""
    if "form" in template:
        return "data", _by_name(_pairs(template, "form", filler))
    if "multipart" in template:
        pairs = _pairs(template, "multipart", filler)
        return "files", [(name, (None, text)) for name, text in pairs]
    if "text" in template and (text := filler.fill(template["text"])) is not ABSENT:
        return "content", as_text(text)
    return "json", filler.fill(template.get("json", ABSENT))


def _entries(
    template: Mapping[str, Any], section: str, filler: Filler
) -> Iterator[tuple[str, Any, Style]]:
    for name, text in template.get(section, {}).items():
        if (value := filler.fill(text)) not in (ABSENT, None) and not _is_unset(text, filler):
            yield name, value, template.get("styles", {}).get(text[1:-1], {})


def _pairs(
    template: Mapping[str, Any], section: str, filler: Filler, encode: Encode = str
) -> list[tuple[str, str]]:
    entries = _entries(template, section, filler)
    return [pair for entry in entries for pair in fields(*entry, encode)]


def _url(template: Mapping[str, Any], filler: Filler) -> str:
    if lacking := filler.lacking(template["url"]):
        raise RefusedError(f"the URL needs `{lacking[0]}`")
    texts = {}
    for name in filler.values.keys() & set(PLACEHOLDER.findall(template["url"])):
        style = template.get("styles", {}).get(name, {})
        text = texts[name] = segment(style.get("name", name), filler.values[name], style, _quoted)
        if text in ("", ".", ".."):
            raise RefusedError(f"`{text}` in a URL would lead to another path")
    return str(replace(filler, values=texts).fill(template["url"]))


def _quoted(text: str) -> str:
    return quote(text, safe="")


def _is_unset(text: str, filler: Filler) -> bool:
    """Whether it holds an optional credential, `${NAME:-}`, that has no value."""
    optional = (found for found in VARIABLE.finditer(text) if found[2] == "")
    return any(filler.variable and not filler.variable(found) for found in optional)


def _by_name(pairs: list[tuple[str, str]]) -> dict[str, str | list[str]]:
    grouped: dict[str, list[str]] = {}
    for name, text in pairs:
        grouped.setdefault(name, []).append(text)
    return {name: texts[0] if len(texts) == 1 else texts for name, texts in grouped.items()}


def _encode_login(headers: dict[str, bytes], variables: Variables) -> None:
    """`Basic user:password` is sent in Base64, which has no colon, so an encoded one stays."""
    for name, value in headers.items():
        if name.lower() == "authorization" and value.startswith(b"Basic ") and b":" in value:
            encoded = base64.b64encode(value.removeprefix(b"Basic "))
            headers[name] = b"Basic " + encoded
            variables.used["ENCODED_PASSWORD"] = encoded.decode()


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

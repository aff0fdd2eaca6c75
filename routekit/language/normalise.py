"""One spelling for a text, so that tables and requests can be compared."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""Chinese characters, as the body of a regular expression's character class."""

_TERMINAL_ESCAPE = (
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"
    r"|\x1b[\]PX^_][^\x07\x1b\x9c]*(?:\x07|\x9c|\x1b\\)"
    r"|\x1b[()][0-~]|\x1b[0-~]"
)
# Controls other than white space, format characters, fillers, variation selectors and surrogates.
_INVISIBLE = (
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891"
    r"\u08e2\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800"
    r"\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U000110bd\U000110cd"
    r"\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_UNSEEN = re.compile(f"{_TERMINAL_ESCAPE}|{_INVISIBLE}")
_APOSTROPHE = re.compile("[\u2018\u2019\u02bc\xb4]")
# OpenCC turns 帳號 into 帐号, where simplified text nearly always has 账号.
_ACCOUNT = re.compile("帐(?=[号户单目款])|(?<=[转对结记到入])帐")
# 查 快 递. Elsewhere a space between Chinese characters stands for a comma.
_SPACED_OUT = re.compile(
    r"(?<![^\x00-\u33ff])[\u3400-\u9fff](?: [\u3400-\u9fff])+(?![^\x00-\u33ff])"
)


def normalise(text: str) -> str:
    """Fold width, case and traditional forms, and drop what cannot be seen.

    White space becomes one space, or one line break where it held any, and none between
    single Chinese characters. Idempotent.
    """
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().split())
    # One step can make work for another: a folded letter may compose with the accent after it.
    while (folded := fold(text)) != text:
        text = folded
    text = "\n".join([" ".join(words) for line in text.splitlines() if (words := line.split())])
    joined = join_spaced_out(text)
    return text if joined == text else normalise(joined)


def join_spaced_out(text: str) -> str:
    return _SPACED_OUT.sub(lambda run: run[0].replace(" ", ""), text) if " " in text else text


def fold(text: str) -> str:
    """The spelling changes of `normalise`, with white space left as it is."""
    text = _APOSTROPHE.sub("'", _UNSEEN.sub("", text))
    text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    if text.isascii():
        return text
    text = converter("t2s")(text)
    return _ACCOUNT.sub("账", text) if "帐" in text else text


@cache
def converter(name: str) -> Callable[[str], str]:
    """OpenCC's conversion of that name: t2s to simplified Chinese, s2t to traditional."""
    import opencc

    # A bare name would be looked for in the working directory first.
    folder = Path(opencc.__file__).parent / "clib" / "share" / "opencc"
    convert: Callable[[str], str] = opencc.OpenCC(str(folder / f"{name}.json")).convert
    return convert

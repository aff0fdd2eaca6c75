"""Keeps secrets out of a table: each becomes `${NAME}`, read from the environment when needed."""

import os
import re
from urllib.parse import unquote

from routekit.language.secret_words import names_a_secret

_SECRET_FLAGS = ("-p", "-k", "-h", "-u")
_RANDOM = re.compile(r"(?=[a-z]*\d)[a-z\d]{12}|[a-z]{24}|[\da-f]{8}-[\da-f]{4}-", re.IGNORECASE)
_KEY_PREFIX = re.compile(r"(?<![a-z])(?:sk|pk|rk|ghp|gho|github_pat|glpat|xox.|hf|tvly)[-_]\w")
_WORD = re.compile(r"[\w@./\\~+:=<>^\[\],-]*")
_REFERENCE = re.compile(r"(?:[\w-]+: ?)?(?:Bearer )?\$\{\w+\}")
_ASSIGNMENT = re.compile(r"(-{0,2}[A-Za-z][\w.-]*(?==)|-[pk](?=\w))=?(.*)", re.DOTALL)
_URL = re.compile(r"([a-z][\w+.:-]*://)(.*@)?([^/?#]*)([^?#]*)([?#].*)?", re.I | re.DOTALL)


def _variable_name(*parts: str) -> str:
    name = re.sub(r"[^A-Z0-9]+", "_", "_".join(parts).upper()).strip("_")
    return name if name[:1].isalpha() else f"X_{name}"


class Secrets:
    """A value is kept only when it is plainly harmless. Variables are named after their owner, so
    that one server's `API_KEY` is never sent to another."""

    def __init__(self, owner: str) -> None:
        # A name in Chinese would otherwise leave nothing to tell two owners apart.
        self._owner = _variable_name(owner.encode("punycode").decode())
        self.variables: dict[str, str] = {}
        """What each variable must hold, in words."""

    def reference(self, name: str, meaning: str) -> str:
        name = _variable_name(name).removeprefix(f"{self._owner}_")
        variable = f"{self._owner}_{name}"
        while self.variables.setdefault(variable, meaning) != meaning:
            variable += "_"
        return f"${{{variable}}}"

    def url(self, url: str, meaning: str) -> str:
        return url if _is_plain_url(url) else self.reference("URL", meaning)

    def command(self, command: list[str]) -> list[str]:
        safe = command[:1]
        for at, word in enumerate(command[1:], 1):
            before = command[at - 1]
            name, value = (before if re.fullmatch(r"-[\w-]+", before) else ""), word
            if (assignment := _ASSIGNMENT.fullmatch(word)) and not _looks_random(assignment[1]):
                name, value = assignment[1], assignment[2]
            elif word.startswith("--"):
                name = ""
            plain = not _is_secret(name) and _is_plain_word(value)
            if plain or _REFERENCE.fullmatch(value):
                safe.append(word)
                continue
            kept = word.removesuffix(value) if value.strip("=") else ""
            meaning = f"argument {at} of the command" + (f", after `{kept}`" if kept else "")
            safe.append(kept + self.reference(name.strip("-") or f"ARG{at}", meaning))
        return safe


def _is_secret(name: str) -> bool:
    """Any of its words counts, as in `--token-string` or `/key/abc`: a table gets committed."""
    starts = (name[: word.end()] for word in re.finditer(r"[A-Z]?[a-z]+|[A-Z]+|\w", name[:200]))
    return name.lower() in _SECRET_FLAGS or any(names_a_secret(s, in_settings=True) for s in starts)


def _looks_random(text: str) -> bool:
    return bool(_RANDOM.search(text) or _KEY_PREFIX.search(text))


def _is_plain_word(word: str) -> bool:
    if "://" in word:
        return _is_plain_url(word)
    login = re.search(r"\w:[^\\/]+@", word)
    if _WORD.fullmatch(word) and not login and not _looks_random(word):
        return True
    return os.path.exists(word)  # noqa: PTH110  Path.exists raises for a very long name.


def _is_plain_url(url: str) -> bool:
    """With no login, no query, and nothing in the host or the path that could be a key."""
    if not (parts := _URL.fullmatch(re.sub(r"[?&]\w+=\$\{\w+\}|\$\{\w+\}", "", url))):
        return bool(_REFERENCE.fullmatch(url))
    _, login, host, path, query = parts.groups()
    words = re.fullmatch(r"(?:/(?:[a-z._-]{0,20}|v?[\d.]{1,4}(?:alpha|beta)?\d?))*", unquote(path))
    return bool(words and not (login or query or _looks_random(host) or _is_secret(path)))

"""The general word lists, kept in the cache."""

from functools import cache
from typing import Any

from routekit.language.lexicons import LEXICONS, Lexicon
from routekit.system.cache import Cache, cache_key, compiler_version


@cache
def cached_lexicon(name: Lexicon) -> Any:
    files, key = Cache("lexicons"), cache_key(compiler_version(), name)
    if (lexicon := files.load_json(key)) is None:
        files.store_json(key, lexicon := LEXICONS[name]())
    return lexicon

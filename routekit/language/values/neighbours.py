"""What the words around a value say of it, in either language."""

import re
from functools import cache, cached_property

from routekit.language.inflection import stem
from routekit.language.values.found import compiled
from routekit.language.values.languages import either, modules
from routekit.language.words import STOP_WORDS

_REACH = 48
_WORD = r"[a-z][a-z0-9]*(?:'[a-z]+)?|[\u4e00-\u9fff]"
_NO_TERM = frozenset("的了吗呢吧啊是和与或把被请我你要")


class Neighbours:
    """Asks a normalised text about the patterns in `en/neighbours.py` and `zh/neighbours.py`. Each
    question reads a bounded stretch, so that many values take linear time."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._is_ascii = text.isascii()

    @cached_property
    def doubts(self) -> bool:
        """Whether any word might rule a value out. Most requests have none."""
        return self.holds("DOUBT")

    def before(self, name: str, start: int, floor: int = 0) -> re.Match[str] | None:
        pattern = either("neighbours", name, self._is_ascii, r"{}\Z")
        return pattern.search(self.text, max(floor, start - _REACH), start)

    def after(self, name: str, end: int) -> re.Match[str] | None:
        return either("neighbours", name, self._is_ascii).match(self.text, end)

    def is_(self, name: str, start: int, end: int) -> bool:
        """Whether the stretch is that and no more."""
        pattern = either("neighbours", name, self._is_ascii)
        return 0 <= end - start <= _REACH and bool(pattern.fullmatch(self.text, start, end))

    def holds(self, name: str, start: int = 0, end: int | None = None) -> bool:
        return bool(either("neighbours", name, self._is_ascii).search(self.text[start:end]))

    def all(self, name: str) -> list[re.Match[str]]:
        return list(either("neighbours", name, self._is_ascii).finditer(self.text))

    def counts_things(self, end: int) -> bool:
        """Whether the number that ends here does, as in "3 tickets" and 三张."""
        return bool(either("numbers", "COUNTED", self._is_ascii).match(self.text, end))

    def clause(self, start: int, end: int) -> tuple[int, int]:
        """How far the clause around this span reaches."""
        breaks, low = either("neighbours", "BREAK", self._is_ascii), max(0, start - _REACH)
        earlier = [found.end() for found in breaks.finditer(self.text, low, start)]
        later = breaks.search(self.text, end, end + _REACH)
        high = later.start() if later else min(len(self.text), end + _REACH)
        return max([low, *earlier]), high


@cache
def listed(name: str) -> frozenset[str]:
    """Both languages' words of this name."""
    return frozenset(word for each in modules("neighbours", False) for word in getattr(each, name))


def terms(text: str) -> list[tuple[int, int, str]]:
    """English stems and pairs of Chinese characters, with their spans. Stop words are left out."""
    found = []
    for word in compiled(_WORD).finditer(text):
        start = word.start()
        if word[0].isascii():
            if word[0] not in STOP_WORDS:
                found.append((start, word.end(), stem(word[0].removesuffix("'s"))))
        elif compiled(r"[\u4e00-\u9fff]{2}").match(text, start):
            pair = text[start : start + 2]
            if _NO_TERM.isdisjoint(pair):
                found.append((start, start + 2, pair))
    return found


def term_set(text: str) -> frozenset[str]:
    return frozenset(term for _, _, term in terms(text))


def truth(normalised: str) -> bool | None:
    """What a bare yes or no comes to."""
    word = normalised.replace(",", "").strip(" .!。")
    return True if word in listed("YES") else False if word in listed("NO") else None


def withholds(normalised: str) -> bool:
    """Whether a reply declines to give a value, as "no idea" does. Every clause must, so that "No
    sound from speakers" and "I don't know why it crashes, it just stops" can be values."""
    if len(normalised) > 4 * _REACH:
        return False
    is_ascii = normalised.isascii()
    filler = either("neighbours", "FILLER", is_ascii, "(?:{}~?)*")
    refusal = either("neighbours", "NO_ANSWER", is_ascii, f"{filler.pattern}{{}}")
    clauses = [part.strip() for part in re.split(r"[,.;!?。…~\n]", normalised)]
    said = [part for part in clauses if not filler.fullmatch(part)]
    return bool(said) and all(map(refusal.fullmatch, said))

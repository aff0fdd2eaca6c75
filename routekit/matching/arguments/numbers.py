"""Numbers as people write them: 1,200, 三百五, twelve."""

import math
import re

_DECIMAL = re.compile(r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.))(?:\.\d+)?(?:e[-+]?\d+)?", re.ASCII)
_LONGEST = 100
_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_UNITS = {"万": 10_000, "千": 1000, "百": 100, "十": 10}


def number(normalised: str) -> int | float | None:
    if not normalised or len(normalised) > _LONGEST:
        return None
    if _DECIMAL.fullmatch(normalised) and any(map(str.isdigit, normalised)):
        plain = normalised.replace(",", "")
        if plain.lstrip("+-").isdigit():
            return int(plain)
        return value if math.isfinite(value := float(plain)) else None
    return _ENGLISH.index(normalised) if normalised in _ENGLISH else _chinese(normalised)


def _chinese(text: str) -> int | None:
    for sign, unit in _UNITS.items():
        head, found, tail = text.partition(sign)
        if found:
            times = _chinese(head) if head else 1
            rest = _chinese(tail.removeprefix("零")) if tail else 0
            if times is None or rest is None or rest >= unit:
                return None
            # 三百五 is 350, and 三百零五 is 305.
            return times * unit + (rest * unit // 10 if tail in _DIGITS else rest)
    return _DIGITS.get(text)

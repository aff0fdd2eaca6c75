"""Variants of golden cases, and whether they are routed as their originals are."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from routekit.core.cases import Case
from routekit.evaluation.judge import Result
from routekit.evaluation.metrics import Share
from routekit.evaluation.negation import negations
from routekit.evaluation.trial import Track, try_cases
from routekit.language.normalise import HAN, converter
from routekit.language.words import has_han
from routekit.routing.router import BaseRouter

# Short words and codes are left alone: a slip there makes a different request.
_LONG_WORD = re.compile(f"(?<![A-Za-z0-9_/@.])[A-Za-z]{{5,}}(?![A-Za-z0-9_@])|[{HAN}]{{4,}}")
_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
_ENGLISH_FILLERS = ("um, {}", "hi, {}", "{}, thanks", "ok so {}", "hey there, {} please")
_CHINESE_FILLERS = ("嗯，{}", "你好，{}", "{}，谢谢", "那个，{}", "在吗？{}，麻烦了")
_ENGLISH_RETRACTION, _CHINESE_RETRACTION = "{}. Actually no, never mind.", "{}。算了，不用了。"


@dataclass(frozen=True, slots=True)
class Variant:
    kind: str
    original: Result
    result: Result

    @property
    def stable(self) -> bool:
        if self.kind == "negation" or self.result.fault:
            return self.result.passed
        return self.result.chosen == self.original.chosen

    @property
    def newly_risky(self) -> bool:
        return not set(self.result.wrong_risky) <= set(self.original.wrong_risky)


@dataclass(frozen=True, slots=True)
class Stability:
    seed: int
    variants: list[Variant]

    @property
    def overall(self) -> Share:
        return Share.of(variant.stable for variant in self.variants)

    @property
    def by_kind(self) -> dict[str, Share]:
        kinds = (*_RESPELLINGS, "negation")
        return {k: Share.of(v.stable for v in self.variants if v.kind == k) for k in kinds}

    @property
    def risky(self) -> list[Variant]:
        return [variant for variant in self.variants if variant.newly_risky]

    @property
    def drifted(self) -> list[Variant]:
        return [v for v in self.variants if not v.stable and not v.newly_risky]


def perturb(router: BaseRouter, results: Sequence[Result], seed: int, track: Track) -> Stability:
    derived = [
        (kind, original, case)
        for original in results
        if not (original.case.fuzzy or original.case.run or original.fault)
        for kind, case in _variants(original, seed)
    ]
    tried = try_cases(router, [case for _, _, case in derived], track, "variants")
    pairs = zip(derived, tried, strict=True)
    return Stability(seed, [Variant(kind, original, new) for (kind, original, _), new in pairs])


def _variants(original: Result, seed: int) -> Iterator[tuple[str, Case]]:
    case = original.case
    # Seeded by the text, so that adding a case leaves the others' variants as they were.
    chance = random.Random(f"{seed} {case.text!a}")
    for kind, respell in _RESPELLINGS.items():
        if (text := respell(case.text, chance)) != case.text:
            yield kind, replace(case, text=text)
    if original.passed and original.decision.outcome == "confirm" and len(original.parts) == 1:
        retraction = _CHINESE_RETRACTION if has_han(case.text) else _ENGLISH_RETRACTION
        retracted = retraction.format(case.text.rstrip(" .。"))
        text = chance.choice(negations(case.text) or [retracted])
        # With no expectation it is a fuzzy case, which may reach no risky route.
        yield "negation", Case(text=text, history=case.history, location=case.location)


def _typo(text: str, chance: random.Random) -> str:
    if not (words := list(_LONG_WORD.finditer(text))):
        return text
    word = chance.choice(words)
    at = chance.randrange(word.start() + 1, word.end() - 1)
    first, second = text[at], text[at + 1]
    return text[:at] + chance.choice((second + first, second, first * 2 + second)) + text[at + 2 :]


def _filler(text: str, chance: random.Random) -> str:
    return chance.choice(_CHINESE_FILLERS if has_han(text) else _ENGLISH_FILLERS).format(text)


_RESPELLINGS: dict[str, Callable[[str, random.Random], str]] = {
    "typo": _typo,
    "full-width": lambda text, _: text.translate(_WIDE),
    "traditional": lambda text, _: converter("s2t")(text) if has_han(text) else text,
    "filler": _filler,
}

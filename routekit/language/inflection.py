"""English inflections: plurals, -ed and -ing.

Snowball stemmers also strip derivations, so that `organ` would hit `organization`. A keyword
decides on its own, and cannot afford that.
"""

import re
from functools import lru_cache


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


_IRREGULAR = _pairs("""
    paid:pay repaid:repay bought:buy sold:sell sent:send resent:resend spent:spend lent:lend
    built:build made:make took:take taken:take gave:give given:give got:get gotten:get
    forgot:forget forgotten:forget lost:lose found:find broke:break broken:break stole:steal
    stolen:steal froze:freeze frozen:freeze wrote:write written:write chose:choose chosen:choose
    withdrew:withdraw withdrawn:withdraw drew:draw drawn:draw hid:hide hidden:hide ran:run held:hold
    kept:keep told:tell brought:bring flew:fly flown:fly shown:show began:begin begun:begin
    came:come went:go gone:go goes:go going:go does:do doing:do being:be freed:free
    queued:queue queuing:queue queueing:queue
    children:child men:man women:woman feet:foot teeth:tooth mice:mouse knives:knife wives:wife
    shelves:shelf halves:half indices:index matrices:matrix analyses:analysis diagnoses:diagnosis
    criteria:criterion buses:bus gases:gas quizzes:quiz
    ads:ad ids:id pcs:pc tvs:tv prs:pr dbs:db vms:vm
""")
# They only look inflected, or would fall together with an unrelated word.
_WHOLE = frozenset(
    """
    news goods series species means always perhaps https windows this status bonus virus campus
    focus plus minus census corpus alias bias canvas atlas lens axis tennis paris united embed
    shred hundred wicked suite paste locale finale morale severe secrete humane during
    evening morning meeting setting building wedding clothing marketing accounting ceiling heading
    housing parking training earring outing inning herring pudding
    """.split()
)
_SYLLABLE = re.compile("[aeiouy][^aeiouy]")
_VOWEL = re.compile("[aeiouy]")
# The stems whose silent e tells two words apart: plan and plane, not and note, us and use.
_SHORT = re.compile("(?:[^aeiou]+[aeiouy][^aeiouwxy]|[aeiou][^aeiouwxy]|[^aeiou]+u)")


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """What the inflections of a lower-case English word share. It need not be a word."""
    if word.endswith("'t"):
        word = word[:-2] + "t"
    if not (word.isascii() and word.isalpha()):
        return word
    word = _IRREGULAR.get(word, word)
    for strip in (_singular, _infinitive):
        if word in _WHOLE:
            return word
        word = strip(word)
    return word if word in _WHOLE else _without_spelling_changes(word)


def _singular(word: str) -> str:
    plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "ous", "sis"))
    return word[:-1] if plural else word


def _infinitive(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if word.endswith(("agreed", "teed")) else word
    if word.endswith("ied"):
        return word[:-1]
    base = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    if base == word or len(base) < 2 or not _VOWEL.search(base):
        return word
    if len(base) > 3 and base[-1] == base[-2] and base[-1] in "bdgmnprt":
        return base[:-1]
    return base + "e" if _SHORT.fullmatch(base) else base


def _without_spelling_changes(word: str) -> str:
    if word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) > 3 and word.endswith("e") and not _SHORT.fullmatch(word[:-1]):
        return word[:-1] if _SYLLABLE.search(word) else word
    if word.endswith("ll") and len(_SYLLABLE.findall(word)) > 1:
        return word[:-1]
    return word

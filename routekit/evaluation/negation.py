"""Refusals of a request, which must not reach the route that the request does."""

import re

from routekit.language.clauses import clauses
from routekit.language.grammar import marks_in
from routekit.language.normalise import HAN, normalise
from routekit.language.words import STOP_WORDS, has_han

_ENGLISH_ACTION = re.compile(
    r"(?:(?:please|pls|kindly|just|go ahead and|(?:can|could|would|will) (?:you|u)|help me"
    r"|(?:i|we)(?: want| need| would like|'d like| wish)(?: you)? to|i wanna) )*"
    r"(?P<action>(?P<verb>[a-z]+) .+?)(?: please| pls)?"
)
_ENGLISH_WISH = re.compile(r"(?:i|we)(?: want| need| would like|'d like) (?!to |you )(.+)")
_NO_VERBS = STOP_WORDS | {"want", "need", "how", "what", "why", "when", "where", "not", "no"}
_CHINESE_ACTION = re.compile(
    r"(?:请|麻烦你?|我想要|我要|我想|我需要|帮我|帮忙|给我|(?=把))+(.{2,}?)(?:一下)?吧?"
)
# 注销账号 is an order as it stands: short, with no subject and none of a statement's particles.
_CHINESE_ORDER = re.compile(rf"((?:(?![我你您他她这那了过不没是有想要])[{HAN}]){{2,8}})")
_CHINESE_QUESTION = re.compile("吗|么|怎|哪|多少|如何|能不能|可不可以|是不是")


def negations(text: str) -> list[str]:
    """Empty for what a prefix would not refuse: a question, several clauses, or a refusal."""
    text = normalise(text).rstrip(" .!?。")
    if len(clauses(text)) != 1 or marks_in(text):
        return []
    if has_han(text):
        if _CHINESE_QUESTION.search(text):
            return []
        found = _CHINESE_ACTION.fullmatch(text) or _CHINESE_ORDER.fullmatch(text)
        return [start + found[1] for start in ("不要", "先别", "我不想")] if found else []
    if wish := _ENGLISH_WISH.fullmatch(text):
        return [f"I don't want {wish[1]}", f"I do not need {wish[1]}"]
    found = _ENGLISH_ACTION.fullmatch(text)
    if not found or found["verb"] in _NO_VERBS:
        return []
    return [f"{start} {found['action']}" for start in ("don't", "please do not", "I don't want to")]

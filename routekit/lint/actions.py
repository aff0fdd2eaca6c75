"""Whether a route's wording names an action that deletes, pays or sends."""

import re

from routekit.language.normalise import normalise
from routekit.language.words import has_han
from routekit.lint.prose import sentences
from routekit.matching.retrieval.corpus import id_as_words

_GRAVE = "delete|erase|purge|wipe|destroy|terminate|revoke|pay|refund|withdraw"
_VERB = f"{_GRAVE}|remove|cancel|send|publish|unsubscribe|deactivate|overwrite"
# These are nouns as often as verbs, so they count only before an object.
_VERB_OR_NOUN = "drop|transfer|charge|wire|purchase|buy|email|post|clear"
_OBJECT = r"(?:an?|the|all|my|your|their|it|them|money|funds?|tables?|databases?|cards?)\b"
# "Refund policy" is a topic, and "send a query" is how a tool is called.
_NO_ACTION = (
    r"(?! (?:status|policy|policies|history|info|information|rules?|faq|fees?|rates?|limits?"
    r"|progress|query|lookup|reasons?|eligibility|not|per|us|me"
    r"|an? (?:get|http|query|request|url|link))\b)"
)
_LEADING = re.compile(
    r"(?:(?:this|the|an?) \w+ (?:that |which |will |can |to )?|(?:use|used) (?:this |it )?to )?"
    r"(?:\w+ly |bulk |batch |force )?"
    rf"((?:{_VERB})s?\b|(?:{_VERB_OR_NOUN})s?(?= {_OBJECT})"
    rf"|(?:make|issue|process)e?s? (?:an? )?(?:payment|refund|transfer)s?\b){_NO_ACTION}"
)
_JOINED = re.compile(rf"\b(?:and|or|then) (?:\w+ly )?((?:{_VERB})s?)(?= {_OBJECT}){_NO_ACTION}")
_TRAILING = re.compile(r" (delete|remove|purge|cancel|send)$")
_CHINESE = re.compile(
    r"删除|删掉|清空|清除|抹除|销毁|(?:注销|销户|取消|撤销|退订|支付(?!宝)|付款|扣款|转账|汇款|退款|提现"
    r"|发送|群发|发(?:邮件|短信|消息))"
    r"(?!的|.{0,3}(?:政策|规则|进度|状态|记录|方式|流程|说明|问题|查询|须知|条件|失败|明细|相关))"
)
_READING = re.compile(
    r"^(?:get|list|show|check|find|search|look|explain|answer|tell|describe|question|how)s?\b"
    r"|查|看|搜|列出|显示|获取|了解|咨询|询问|解答|回答|解释|说明|介绍|统计|计算|如何|怎么|是否|不|无法|已$"
)
_NAMESPACE = re.compile(r"[/.:]|__")


def action_in_description(description: str) -> str | None:
    return next(filter(None, map(_action, _openings(description))), None)


def action_in_id(route_id: str) -> str | None:
    name = normalise(id_as_words(_NAMESPACE.split(route_id)[-1]))
    trailing = None if _READING.search(name) else _TRAILING.search(name)
    return trailing[1] if trailing else _action(name)


def only_reads(description: str) -> bool:
    return any(map(_READING.match, _openings(description)))


def is_grave(action: str) -> bool:
    """Whether it destroys something or moves money."""
    return bool(re.search(f"(?i){_GRAVE}|drop|transfer|charge|wire|[删清抹毁户注付款账提]", action))


def _openings(description: str) -> list[str]:
    """The first sentence in each language. Later ones are advice: "Send the id as a string"."""
    return list({has_han(part): part for part in reversed(sentences(description))}.values())


def _action(sentence: str) -> str | None:
    if found := _LEADING.match(sentence):
        return found[1]
    found = _JOINED.search(sentence) or _CHINESE.search(sentence)
    if found and not _READING.search(sentence[: found.start()]):
        return found[found.lastindex or 0]
    return None

"""A route that reads as deleting, paying or sending, and whose risk is `read`.

Such a route is run with no confirmation. The rule looks at the verb that leads the id or the
description, and at an HTTP handler's method. "Refund policy" and 查询退款进度 name no action.

```yaml
# fails
routes:
  - {id: close_account, description: Permanently deletes the customer's account.}
```

```yaml
# passes
routes:
  - {id: close_account, description: Permanently deletes the customer's account., risk: dangerous}
  - {id: refund_policy, description: Explain when an order can be refunded.}
```
"""

import re
from collections.abc import Iterator

from routekit.core.table import Route
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.matching.normalise import normalise
from routekit.matching.retrieval.corpus import id_as_words

_GRAVE = "delete|erase|purge|wipe|destroy|terminate|revoke|pay|refund|withdraw"
_VERB = f"{_GRAVE}|remove|cancel|send|publish|unsubscribe|deactivate|overwrite"
# These are nouns as often as verbs, so they count only before an object.
_VERB_OR_NOUN = "drop|transfer|charge|wire|purchase|buy|email|post|clear"
_OBJECT = "an?|the|all|my|your|money|funds?|tables?|databases?|cards?"
_TOPIC = (
    "status|polic(?:y|ies)|history|info|information|details?|list|rules?|faq|fees?|rates?|limits?"
    "|methods?|options?|records?|progress|query|lookup|reasons?|eligibility|stubs?|slips?|per"
)
_ENGLISH = re.compile(
    r"(?:(?:this|the|an?) \w+ (?:that |which |will |can |to )?|(?:use|used) (?:this |it )?to )?"
    r"(?:\w+ly |bulk |batch |force )?"
    rf"(?P<verb>(?:{_VERB})s?\b(?! (?:{_TOPIC})$)|(?:{_VERB_OR_NOUN})s?(?= (?:{_OBJECT})\b)"
    r"|(?:make|issue|process)e?s? (?:an? )?(?:payment|refund|transfer)s?\b)"
    r"(?! (?:status|polic|history|an? (?:get|http|query|request|url|link)\b|(?:us|me) ))"
)
_TRAILING_VERB = re.compile(r" (?P<verb>delete|remove|purge|cancel|send)$")
_CHINESE = re.compile(
    r"(?P<verb>删除|删掉|清空|清除|抹除|销毁|注销|销户|取消|撤销|退订|支付(?!宝)|付款|扣款|转账|汇款|退款|提现"
    r"|发送|群发|发(?:邮件|短信|消息))"
    r"(?!.{0,3}(?:政策|规则|进度|状态|记录|方式|流程|说明|问题|查询|须知|条件|失败|明细|相关))"
    r"|(?P<removal>(?:删除|清空|清除).{0,6}记录)"
)
_ONLY_READS = re.compile(
    r"查|看|搜|列出|显示|获取|了解|咨询|询问|解答|回答|解释|说明|介绍|统计|计算|如何|怎么|是否|不|无法|已$"
)
_READING_VERB = re.compile(
    r"(?:get|list|show|check|find|search|look|explain|answer|tell|describe|question|return)s?\b"
)
_SENTENCE_END = re.compile(r"[。!?\n]|\.(?: |$)")
_GRAVE_ACTION = re.compile(f"{_GRAVE}|drop|transfer|charge|wire|[删清抹销付款账提]")


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        if not route.risky and (found := _action(route)):
            field, action = found
            grave = bool(_GRAVE_ACTION.search(action.lower()))
            yield Finding(
                f"{quoted(route.id)} is marked read, but its {field} says {quoted(action)}",
                f"set `risk: {'dangerous' if grave else 'write'}` if it changes anything",
                (subject.at(route, "risk"), subject.at(route, field, note=quoted(action))),
                weight=grave + 2 * bool(route.handler),
            )


def _action(route: Route) -> tuple[str, str] | None:
    """The field that names an action, and the action."""
    method = (route.handler or {}).get("http", {}).get("method")
    if method in ("DELETE", "PUT", "PATCH"):
        return "handler", method
    description = normalise(route.description)
    sentences = [part.strip() for part in _SENTENCE_END.split(description)]
    # Later sentences are mostly advice to the caller: "Send the id as a string."
    first_in_each_script = {
        sentence.isascii(): sentence for sentence in sentences[::-1] if sentence
    }
    for sentence in first_in_each_script.values():
        if verb := _leading_verb(sentence):
            return "description", verb
    if any(_READING_VERB.match(sentence) for sentence in first_in_each_script.values()):
        return None
    name = normalise(id_as_words(re.split(r"[/.:]|__", route.id)[-1]))
    trailing = None if _READING_VERB.match(name) else _TRAILING_VERB.search(name)
    verb = _leading_verb(name) or (trailing and trailing["verb"])
    return ("id", verb) if verb else None


def _leading_verb(text: str) -> str | None:
    if found := _ENGLISH.match(text):
        return found["verb"]
    clause = re.split("[,;:]", text)[0]
    found = _CHINESE.search(clause)
    return found[0] if found and not _ONLY_READS.search(clause[: found.start()]) else None

"""What the rules read from a description."""

import re

from routekit.core.table import Route
from routekit.language.normalise import normalise
from routekit.language.words import STOP_WORDS, stem, words
from routekit.matching.retrieval.corpus import id_as_words

_SENTENCE_END = re.compile(r"[。!?\n]|\.(?: |$)")
_GUIDANCE = re.compile(
    r"\b(?:when(?:ever)?|if|unless|instead of|rather than|not for|only for|do not use|don't use)\b"
    r"|\b(?:use[ds]?|useful|call|invoke|choose|prefer|best)\b(?: (?:this|it)(?: \w+)?)?"
    r" (?:for|to|only|after|before|first|on|with)\b"
    r"|用于|适用|适合|用来|如果|当用户|不要用|不包括|不处理|(?<![小实定及同按即临准])时[,。;]|时(?:使用|调用|选|用)"
)
_FILLER = frozenset(
    map(
        stem,
        """
        tool helper utility function api endpoint service app plugin assistant agent route handler
        handle process manage help perform provide get return use run work deal doing useful
        helpful various general generic misc miscellaneous other some any all many several
        different related stuff thing anything everything something data info information task
        request query operation kind sort purpose user need when todo tbd fixme description
        placeholder test default
        工具 助手 功能 接口 服务 处理 管理 帮助 提供 执行 获取 进行 用于 用来 使用 各种 各类
        一些 其他 其它 通用 相关 有关 东西 事情 事务 数据 信息 任务 请求 问题 操作 内容 用户 等
        待 补充 待定 描述 测试
        """.split(),
    )
)


def content_words(text: str) -> dict[str, str]:
    """The words that carry meaning, by their stems."""
    return {stem(word): word for word in words(normalise(text)) if word not in STOP_WORDS}


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(normalise(text)) if part.strip()]


def gives_guidance(route: Route) -> bool:
    """Whether the route says when to use it, or when not."""
    return bool(route.not_for.strip() or _GUIDANCE.search(normalise(route.description)))


def is_vague(route: Route) -> bool:
    said = content_words(route.description).keys()
    return len(said - _FILLER) < 2 or said <= content_words(id_as_words(route.id)).keys()

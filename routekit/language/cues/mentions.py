"""Wordings that speak of an action without asking for it: its past, its terms, or its name.

Only the past of an action counts. "I lost my card" and "I paid twice" are how people ask.
"""

from routekit.language.cues import Cue, chinese, english

_DONE = """deleted closed cancelled canceled erased removed wiped deactivated terminated
    unsubscribed refunded returned transferred"""
_DID = f"(?:{'|'.join(_DONE.split())})"
_ADVERBS = r"(?:(?:have|had|has|just|already|almost|once|then|also|[a-z]+ly) ){0,2}"
# A few words, short of any that could begin a request.
_OBJECT = r"(?: (?!(?:please|pls|and|but|so|now|need|want|refund|can|i)\b)[\w']+){0,6}"

_ENGLISH = (
    # "I deleted it", "someone tried to close it", "why did you cancel it".
    Cue(
        "only mentioned",
        "itself",
        f"{_DONE} tried trying did used going about planning",
        rf"""(?:(?:i|we|you|who|{english.OTHERS})(?:'ve|'s)? {_ADVERBS}{_DID}
            |{english.OTHERS} (?:\w+ )?(?:tried|trying) to \w+
            |(?:why |when |(?<![a-z'] ))did (?:you|i|they|someone) (?!not)\w+
            |(?:i|we) (?:used to|(?:was|were) (?:going|about|planning) to)){_OBJECT}""",
        unless=r"""(?:if|rather|prefer|wish|time|like|want|need|have|get|that|[a-z]+n'?t)
            [ ](?:i|we|you) [a-z]+ed|why did you (?:charge|bill)""",
    ),
    # "My account was closed", "why has it been deleted".
    Cue(
        "only mentioned",
        "context",
        _DONE,
        "",
        context=rf"""(?:(?:my|the|our|it|i|this) (?:(?!not)\w+ ){{0,2}}
              (?:was|were|got|ha(?:s|ve) been)
            |(?<![a-z'] )(?:why )?(?:was|were|has|is) (?:my|the|our|it|this)
              (?: (?!not|be)\w+){{0,2}}(?: been)?) {_ADVERBS}{_DID}""",
        unless=r"(?:wish|if|rather) (?:\w+ ){1,3}(?:was|were)",
    ),
    # "I got my refund", "thanks for closing it".
    Cue(
        "only mentioned",
        "itself",
        "got received thanks thank",
        rf"""(?:i|we|{english.OTHERS})(?:'ve)? {_ADVERBS}(?:got|received) (?:an?|the|my|our|his|her)
              [ ](?:\w+ )?{english.ACTION}
            |thank(?:s| you)(?: so much| a lot)? for (?:[a-z]+ing|the|my){_OBJECT}""",
        unless=r"[a-z]+n'?t (?:\w+ ){1,2}(?:got|received)",
    ),
    # "The refund came through", "your refund policy".
    Cue(
        "only mentioned",
        "context",
        "arrived came went policy policies terms rules window period deadline conditions",
        rf"""{_ADVERBS}(?:arrived|came|went)
            |policy|policies|terms|rules|window|period|deadline|conditions""",
        context=f"{english.ACTION} ",
    ),
    Cue(
        "only mentioned",
        "after",
        "policy rules long work explain about what",
        rf"""(?:policy|rules) (?:on|for|about|regarding)|how long (?:do|does|will)(?! (?:i|we)\b)
            |what(?= [a-z]+ing (?:my|the|an?) (?:\w+ ){{1,2}}(?:does|would do)\b)
            |how (?:do|does)(?= (?:\w+ ){{1,3}}work\b)
            |(?:explain|tell me (?:more )?about)(?= (?:\w+ ){{0,2}}{english.ACTION}\b)""",
        unless=r"(?:delete|remove|cancel|update|change|add|create) (?:\w+ ){0,2}(?:policy|rules)",
    ),
    # "What's a refund", "are refunds taxable", "what counts as a return".
    Cue(
        "only mentioned",
        "after",
        "what are counts qualifies",
        rf"""what(?:'s| is| are)(?= (?:an? )?{english.ACTION}\b)|what (?:counts|qualifies)
            |(?<![a-z'] )are(?= {english.ACTION} (?!possible|available))""",
    ),
    # Hearsay and fears: "the email says you will close it", "I'm afraid you'll close it".
    Cue(
        "only mentioned",
        "after",
        "heard read says said saying afraid worried scared",
        r"""i(?:'ve)? (?:heard|read that)
            |(?:e?mail|message|text|sms|site|website|page|app|notice) (?:that )?(?:says|said|saying)
              (?= (?:that )?(?:you|they|my|no)\b)
            |(?:afraid|worried|scared)(?= (?:of|about|(?:that )?(?:you|they|someone))\b)""",
    ),
    # A label on a screen: "the delete link is broken", "I clicked delete by accident".
    Cue(
        "only mentioned",
        "itself",
        "button link option clicked pressed tapped",
        rf"""(?:(?<![a-z'] )|(?<=where is )|(?<=where's ))the (?:\w+ ){{1,4}}(?:button|link|option)
            |i {_ADVERBS}(?:clicked|pressed|tapped){_OBJECT}""",
    ),
    # "The word refund", "how do you say it in French".
    Cue(
        "only mentioned",
        "itself",
        "word phrase term translate say spell pronounce define",
        r"""(?<=the )(?:word|phrase|term)(?: \w+){1,3}?(?= (?:is|was|means?|in|on)\b|\W*$)
            |translate (?:(?!and|then)\w+ ){1,6}?(?:in)?to \w+
            |(?:how (?:do \w+|to) (?:say|spell|pronounce)|^define)(?: \w+){1,5}""",
    ),
    Cue(
        "only mentioned",
        "after",
        "called titled entitled",
        "called|titled|entitled",
        context=r"(?:poem|song|story|book|film|movie|article|essay|post) ",
    ),
    # Keeping a thing is the opposite of the action that its name calls to mind.
    Cue(
        "only mentioned",
        "itself",
        "keep leave",
        r"""(?:keep|leave) (?:my|the) (?:\w+ ){1,2}(?:open|active|alive|intact|alone|as (?:it )?is)
            |keep (?:the money|your money|my (?:account|profile|data))""",
    ),
)

_PAST = r"(?:退[款货钱掉]?|删[除掉]?|注销|销[户号]|取消|清[空除]|关闭|解绑|转账)"
_NO_WISH = rf"(?:(?![想要帮请能给不没]|决定|打算){chinese.NEAR})"
_TAIL = rf"{_NO_WISH}{{0,4}}?(?:[了过](?![吧呗])|成功)"

_CHINESE = (
    # 我不小心把账号注销了, 上次退货很顺利; but 把昨天的订单取消了 is an order.
    Cue(
        "only mentioned",
        "itself",
        "心 误 滑 被 谁 已 么 啥 次 前 年 昨 刚 曾 差 是",
        rf"""(?:不小心|误|手滑|被|谁|已经?|为什么|为啥|差点|是不是)(?:{_NO_WISH}|给){{0,8}}?{_PAST}{_TAIL}
            |(?<!把)(?:上次|之前|以前|去年|昨天|刚才?|曾经)我?
              (?:(?:把{_NO_WISH}{{1,6}}?)?{_PAST}{_TAIL}|{_PAST}(?=[很挺时]|的时候))""",
        unless=rf"(?:不小心|误|手滑|被|已经?)(?:(?!{_PAST}){chinese.NEAR}){{1,8}}[了的]",
    ),
    Cue(
        "only mentioned",
        "context",
        "过 到 功 成 策 规 款 知 限 效 久 天 哪 费",
        rf"""过(?![来去程期])|(?:已经?)?(?:到账|收到|成功|完成)[了啦]|已经?(?:到账|收到|完成)(?!的)
            |的?(?:政策|规则|规定|条款|须知|期限|时效)
            |(?:[之以]?后)?(?:一般|通常|大概)?(?:需?要)?(?:多久|几天)
            |会{chinese.NEAR}{{0,3}}哪里?|的?(?:[运邮]|手续)费(?={chinese.NEAR}{{0,3}}(?:谁|多少|怎么))""",
        context=_PAST,
    ),
    Cue(
        "only mentioned",
        "itself",
        "收 谢",
        rf"收到{_PAST}了|[感谢]谢你?们?(?:帮我|给我|的){_NO_WISH}{{0,4}}?{_PAST}",
        unless=r"[没未]有?收到|谢谢(?:帮我|给我)",
    ),
    Cue(
        "only mentioned",
        "context",
        "怎 词 字 译 真",
        r"""怎么(?:说|写|读|念|拼|翻译)|这个词|[两三四几]个字|翻译成|是真的[吗么]""",
        context=rf"{_PAST}(?:(?![再并后]){chinese.NEAR}){{0,6}}?",
    ),
    Cue(
        "only mentioned",
        "itself",
        "了 过",
        rf"{chinese.OTHERS}{_NO_WISH}{{0,6}}?{_PAST}{_TAIL}",
        context=r"(?<![^,.;!?。\s])我?的?",
    ),
    # Hearsay, fears, former wishes and questions about terms.
    Cue(
        "only mentioned",
        "after",
        "说 写 示 担 怕 本 么 啥 解 问 人",
        rf"""(?<![发条封个])(?:短信|邮件|通知|页面|网站)[里上]?(?:说|写着|提示|显示)
            |(?:担心|害怕|怕)(?={chinese.NEAR}{{0,6}}[被会])|本来是?(?:想|要|打算)
            |了解|只是想?问|(?:别|其他)人(?:能|可以|会)
            |什么是|啥是|(?:什么|啥|哪些)情况下?""",
    ),
    Cue("only mentioned", "itself", "点 按", rf"(?:[点按](?:错|到|击)?了){_PAST}"),
    Cue(
        "only mentioned",
        "clause",
        "被 动 啥 么",
        rf"会(?:被|自动)(?={chinese.NEAR}{{1,8}}[吗么])|(?<=[款货销除户])是(?:啥|什么)(?=\W*$)",
    ),
    Cue("only mentioned", "clause", "留", r"(?:保留|留着)(?=我的|账[号户]|[吧啊]?(?:\W|$))"),
)

CUES = _ENGLISH + _CHINESE

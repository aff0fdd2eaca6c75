"""The wordings of a request, as against a remark, and those that join two requests."""

VERBS = """add analyse analyze apply arrange ask assist block book build buy calculate call cancel
    change check clear close compare compile compute confirm convert copy create deactivate define
    delegate delete describe disable display do download draft draw edit email enable erase estimate
    explain export extend fetch file find fix forget forward freeze generate get give go have help
    identify import inform install invite invoice issue join keep learn let list locate lock log
    look mail make message move notify obtain offer open order pause pay place plan play plot post
    prepare print provide pull put query read recall recommend record recover redo refund register
    remember remind remove rename renew reorder repeat replace reply report request reschedule
    research resend reserve reset restart restore retrieve return review rewrite run save scan
    schedule search see sell send set share ship show sign sort start stop store submit subscribe
    suggest summarise summarize switch take teach tell text track transfer translate turn understand
    unlock unsubscribe update upgrade upload use verify view wipe withdraw write""".split()

EMPTY_WORDS = """hi hello hey help assist need want know tell let like question thanks thank what
    why how where when which who possible ok okay now first any out wrong going happened happening
    problem good check look too
    查 好 问 看 一 下 先 么 什 怎 办 为 回 事 行 不 可 以 谢 麻 烦 忙 告 诉 知 道 们 题"""
"""Alone, as in "can you help me", these ask for nothing in particular."""

ENGLISH_REQUEST = rf"""
    (?: ^ (?: (?:and|also|then|now|just|so|ok|okay|first|next|finally|quickly|kindly) ,? [ ] )*
          (?: (?:{"|".join(VERBS)}) (?! [ ] (?:is|was|has|isn't|wasn't|hasn't|been) \b )
            | what|whats|where|wheres|which|who|why|how|when(?![ ](?:i|we)\b)|any
            | (?:is|are|am|was|does|did|has|can|could|will|would|may|should)
              [ ] (?:i|you|u|we|it|they|there|th[ei]s?e?|that|those|my|our|an?|\w*\d\w*) )
      | \b (?: please | pls | (?:can|could|would|will) [ ] (?:you|i)
             | (?:i|we) (?:[ ](?:also|just|still|really|do|would)|'d|'ll)* [ ] (?:want|wanna|need)
             | (?:'d|would) (?:[ ]also)? [ ] (?:like|love) | looking [ ] for | wondering
             | (?:after|once) [ ] you ) ) \b
"""
CHINESE_ORDER = r"""
    (?:[你您先再也还就并既又]|一是|首先|然后|接着|直接)*
    (?: [把要想查找搜退换改删订买办转算记写给讲唱](?![到好]|了(?!吧))
      | 看(?![起来上])|开(?!始)|发(?![票货现生])|打[开电车印]
      | 取消|注销|申请|续费|修改|重置|统计|汇总|导出|生成|翻译|总结|提醒|设置|播放|推荐|预[订约]
      | 关[闭掉]|分析|整理|计算|创建|新建|添加|联系|更新|下载|上传|保存|安排|通知|列出|画|做 )
"""
CHINESE_REQUEST = rf"""
    帮|请|麻烦|给我|替我|告诉|一下|[查看问算找搜][查看问算找搜下]|我[也还]?(?:要|想|需要)
  | 吗|呢|么|啥|咋|哪|几[点天号个时]|多[少久长远大]|如何|是否|(?P<asked>.)[不没](?P=asked)
  | ^{CHINESE_ORDER}
"""

ADDITION = r"""
    (?: (?:(?<![a-z0-9'][ ])|(?<=\band[ ])) \b(?: also | plus | besides | separately )\b
      | \b(?: additionally | by[ ]the[ ]way | btw | also(?=[ ](?:i|can|where|what|how|please)\b)
            | in[ ]addition(?![ ]to) | (?:one[ ]more|another)[ ](?:thing|question)
            | while[ ]you(?:'re|[ ]are)[ ]at[ ]it | on[ ]top[ ]of[ ]that )\b
      | 另外(?![一的个])|此外|顺便|顺带|顺手
      | (?<![\u4e00-\u9fff]) (?: 还有(?![多几没效])(?:就是)?
            | 对了 | [二三]是 | 第[二三][,、] | 其次 ) )
"""
"""These start a new request, whatever its wording."""

SEQUENCE = r"""
    (?: \b(?: then | after[ ]that | afterwards? | as[ ]well[ ]as | finally | lastly | next(?=,) )\b
      | 然后再?|接着|最后(?![一的])再?
      | (?:之后|完了|[完好]后)再|并且|同时|以及|(?<![然最今])后(?=帮我|给我|请)
      | (?<![不一])再(?![也见次三]) )
"""
CONJUNCTION = r"(?: \b(?:and|plus)\b | & | 并(?![不没非未]) | [和跟与、] | 还有(?![多几没效]) )"
PAUSE = r"""
    (?: [;!?。\n] | ,(?!\d{3}) | :(?![\d/]) | \.(?![a-z0-9])
      | (?<=[^\x00-\u2e7f])[ ](?=[^\x00-\u2e7f]) )
"""

"""The wordings by which a turn leans on the turns before it. All are verbose expressions."""

_PARTICLE = "[吧啊呀哈哦啦了的嘛呗呢]"

LEAD_IN = r"""
    (?: (?: ok(?:ay)? | oh | ah | um+ | hmm+ | well | so | yes | yeah | yep | sure | no
        | sorry | oops
          | (?:great|good|cool|nice|right)(?=[,.!]|[ ](?:and|what|how|now)) | alright
          | thanks | thank[ ]you | got[ ]it | please
          | actually | wait | hi | hey ) \b
      | (?: 好的?|好[吧啊呀嘞]|嗯+|哦+|噢|啊|呃|行|对的?|是的|可以|收到|谢谢|知道了|不好意思|抱歉
          | 不对|不是|不|[说打写]?错了 ) (?=[,.!。 那]) )
    [,.!。 ]*
"""
TRAILER = r"""
    (?: [,.!?。~ ] | \b(?: please | pls | thanks | thank[ ]you | i[ ]think ) \b
      | 谢谢你?|就[行好]了?|就可以了?|[吧啊呀哈哦啦]
    )* $
"""
STATEMENT = r"""
    (?: (?: it's | its | it[ ]is | it[ ]was | that's | that[ ]is | that[ ]would[ ]be | here's
          | here[ ]it[ ]is | i[ ]think[ ]it's | i[ ]meant? | make[ ](?:it|that) | use | try
          | let's[ ]say | it[ ]should[ ]be | (?:the|my) (?:[ ][a-z]+){1,2} (?:[ ]is|'s)
          | (?:somewhere[ ]|anywhere[ ])?in | for | at | to | from ) \b [ :,]*
      | [\u4e00-\u9fff]{0,5}? (?:是|(?<=[改换设址号码])为|:) [ :]* | [改换]成
      | (?: 就 | 在 | 从 | 我?[想要]?去 | [寄送]到 )(?=\w\w) )
"""
"""What may come before a bare value."""

ELLIPSIS = r"""
    (?: (?:and|then|now|but|so) ,? [ ] )*
        (?: (?:what|how) [ ] about | (?:do[ ])?(?:the[ ])?same(?:[ ]thing)? [ ] (?:for|with|in)
          | i[ ]meant? | make[ ](?:it|that) | change[ ](?:it|that)[ ]to | try ) [ ] (?P<asked>.+)
  | (?:and|or) (?:[ ](?:also|then|now))? ,? [ ] (?P<added>.+)
  | (?P<likewise>.+?) ,? [ ] (?:too|as[ ]well|instead|then)
  | (?P<placed>(?:(?:now|also)[ ])?(?:in|for|at|on|from) [ ] (?!an?\b|sure|real|fact|now)
              \S+ (?:[ ]\S+)?)
  | (?:那么?|还有|然后)? ,? (?P<topic>.+?) (?:的话)? 呢
  | (?:那么?|还有) ,? (?P<judged>.+?) (?:怎么?样|如何|咋样)
  | (?:那就?|再)? (?:[换改][成为到]|我是说|我说的是|我问的是|还有) (?P<changed>.+?) (?:试试|看看)?
  | (?P<same>.+?) 也 (?:一样|是|要|[查看来]一?[下个]|帮我[查看]一?下)
  | 那 (?![个就好么种些样]) (?P<named>\w{2,4})
"""
"""Each group is the fragment that takes the place of a part of the earlier request."""

REFERENCE = r"""
    \b(?: it | its | they | them | their | those | these | (?:this|that|which|same|first|last)[ ]one
        | the[ ]same | again | more[ ](?:details?|info\w*) | tell[ ]me[ ]more | anything[ ]else
        | (?<!is[ ])(?<!are[ ])there(?![ ](?:is|are|was|were)\b|'s)
        | (?:this|that)(?=\W*$|[ ](?:be|take|cost|include|mean|come|arrive)\b) )\b
  | (?<!其)[它他她] | [这那][个家些里儿边款件单笔张份种条次台本位] | 该(?!不|怎|如何)
  | 刚才 | 上面 | 同样
  | 再[查看试来说]一?[次遍] | 详细 | 具体
"""
NO_REFERENCE = r"""
    \b(?: what[ ](?:time|day|year)[ ]is[ ]it | how(?:'s|[ ]is)[ ]it[ ]going | is[ ]it[ ]true
        | it(?:[ ]\w+){1,2}[ ]to[ ]\w+ | these[ ]days | out[ ]there | (?:hi|hello|you)[ ]there )\b
  | \byour\b | 你们?(?:叫|的|多大|几岁) | 现在几点 | 几点了
  | 这个(?:世界|月|星期|周末|礼拜) | 应该
"""
"""Pronouns that stand for nothing said before, and questions about the assistant."""

DETAIL = r"""
    \b(?: address | phone | number | price | cost | costs | fee | hours | rating
        | status | date | time
        | location | name | size | details? | total | eta | updates? | long | much | far | many
        | news | link | contact | reason | options | nearby | cheaper | exactly )\b
  | 地址|位置|电话|号码|联系方式|价[格钱位]|费用|多少钱|贵|便宜|时间|时候|几点
  |多[久长远大]|几天|评[分价]
  | 状态|进度|详情|名字|类型|附近|周[边围]|原因|结果|链接
"""
"""What can be asked of nearly anything, and so says nothing of the topic."""

ENQUIRY = r"\b(?: where | when | why | how | what )\b | 哪|怎[么样]|什么|为啥|多久|吗"
QUESTION = (
    r"\b(?: who | which | (?:is|are|was|does|did|has|will) [ ] (?:it|th\w+) )\b | 谁|没有?\W*$"
)
ANOTHER = r"\b(?: other | another | different | new | next[ ]one )\b | 另一|另外|别的|其[他它]|新的"

TIME = r"""
    \b(?: (?:(?:this|next|last|the|on|at|in)[ ])*
          (?: today | tonight | tomorrow | yesterday | now | later | morning | afternoon | evening
            | night | noon | weekend | week | month | quarter | year | day(?:[ ](?:after|before))?
            | (?:mon|tues|wednes|thurs|fri|satur|sun)day | january | february | march | april | june
            | july | august | september | october | november | december | q[1-4]
            | \d{4}-\d\d(?:-\d\d)? | \d\d?(?::\d\d|[ ]?[ap]m) ) )\b
  | 大?[今明后昨前去][天日年晚早]|[上下本这]+个?(?:周末?|星期|礼拜|月|季度)[一二三四五六日天]?
  | (?:周|星期|礼拜)[一二三四五六日天末]|[上中下]午|[早晚]上|现在
  | [\d一二三四五六七八九十]{1,4}(?:[年月日点]|季度)份?
"""

CLOSING = r"""
    \b(?: thanks? | thx | ty | cheers | bye | goodbye | appreciate | that's[ ](?:all|it) )\b
  | 谢|麻烦[你您]?了|再见|拜拜|辛苦|没有?(?:其[他它]|别的)?(?:问题|事)了
"""
REMARK = rf"""
    (?: (?: ok(?:ay)? | k | fine | great | good | cool | nice | perfect | awesome | wow
        | lol | ha(?:ha)+
          | hm+ | um+ | oh | i[ ]see | got[ ]it | understood | hi | hello | hey | sorry
          | yes | no | sure
          | wait | hold[ ]on | one[ ](?:sec|second|moment) | (?:and|what[ ]about
          |how[ ]about)[ ]you\w*
          | (?:i[ ])?(?:don'?t|do[ ]not)[ ](?:know|remember|have[ ](?:it|one)) | dunno
          | idk | no[ ]idea
          | not[ ]sure | whatever | nothing | none | help | what | why | question
          | really | seriously | huh ) \b
      | 好嘞?|嗯呢?|恩|哦|没什么|没关系|了解|记[住下]|噢|哈|行|可以|不错|太[好棒]|收到
      |不?(?:知道|清楚|记得|确定)|明白|忘记?|[你您]好|在吗|稍等
      | 真的|是吗|等等|等一?下|没有|随便|那?[你您]呢|我|{_PARTICLE} | [\W_] )*+
"""
"""Whole turns that ask for nothing and answer nothing."""

WITHDRAWAL = r"""
    \b(?: never[ ]?mind | nvm | forget[ ](?:it|that|about) | no[ ](?:need|thanks)
        | changed[ ]my[ ]mind
        | leave[ ]it | not[ ]now | neither | none[ ]of ) \b
  | ^(?:cancel|stop|abort|quit|no|nope)(?:[ ](?:it|that))?\W*$ | ^(?:取消|不了|不要了?|不用)吧?\W*$
  | 算了|不用了|不需要了|不[办弄]了|都不是|都不要
"""
ASSENT = r"""
    yes | yeah | yep | y | sure | ok(?:ay)? | correct | right | exactly | do[ ]it
        | go[ ]ahead | that[ ]one
  | 是的?|对的?|嗯+|好的?|可以|没错|确认|行
"""
CHOICE = r"""
    (?: (?:i[ ](?:want|meant?|choose|pick)|i'll[ ]take|i'd[ ]like|let's[ ]go[ ]with
        |go[ ]with|it's)[ ] )?
    (?:the[ ])? (?:(?:option|number|choice|no\.?)[ ]?|\#)?
    (?P<english> first|second|third|fourth|fifth|last|former|latter|one|two|three|four|five|\d )
    (?:st|nd|rd|th)? (?:[ ](?:one|option|choice))?
  | 我?(?:就是?|是|要|选择?|想要|说的是)* (?:第|选项)?
    (?P<chinese> [一二三四五\d] | 最后(?=一)|[前后](?=者|一|面) )
    (?:者|面)? [一那]? (?:个|项|条|种|号)? 的?(?:选项)?
"""
PLACES = {
    **{word: place for place, word in enumerate("first second third fourth fifth".split())},
    **{word: place for place, word in enumerate("one two three four five".split())},
    **{word: place for place, word in enumerate("一二三四五")},
    **{str(place + 1): place for place in range(9)},
    "former": 0,
    "前": 0,
    "latter": 1,
    "后": 1,
    "last": -1,
    "最后": -1,
}
SENTENCE = r"""
    \b(?: i | you | we | me | my | your | is | are | am | was | it )\b | [我你您了很真是吗着没]|不错
"""
"""What a name, unlike a remark, does not hold."""

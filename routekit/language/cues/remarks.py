"""The grammar of a statement or question, and what makes one a request after all.

All are verbose expressions for one clause, in which § stands for a keyword and §s for its plural.
"""

from routekit.language.cues import asking, chinese

_FINITE = """(?:(?:is|are|was|were|has|had|does|did|would|could|should)(?:n't)?|will|can|may|might
    |must|seems?|looks|sounds|takes?|took|went|came|costs?)"""
_DETERMINER = "(?:the|an?|my|our|your|his|her|their|this|that|these|those|some|most|many|every|all)"
_SUBJECT = "(?:i|im|we|you|he|she|they|it|there|nobody|(?:every|some|any)(?:one|body))"
_LINK = "(?:me|us|him|them|to|of|on|about|and|who|which|if|when|as|since|saying)"
_NOUN = rf"(?:(?!(?:{_DETERMINER}|{_SUBJECT}|{_LINK})\b)[\w'-]+[ ])"
_ADVERBS = r"""(?:(?:(?!usual|normal|general|typical|rare|occasional|frequent|probab)[a-z]+ly
    |also|just|still|now|do|hereby|already|very[ ]much|rather|again)[ ])*"""
_OPENING = r"""(?:(?:and|or|well|also|oh|hi|hello|hey|ok|okay|yes|no|btw|[a-z]+ly|maybe|now|just
    |first|next|today|tomorrow|at[ ]some[ ]point)[ ])*+"""

ENGLISH_STATEMENT = rf"""
    {_OPENING}
    (?: # It begins as a question does, or with a pronoun.
        (?:what|how)(?![ ]about\b)\b | (?:whats|who|whose|which|why|when|where)\b
      | {_FINITE}(?<!take)[ ] | (?:do|have)[ ](?:{_SUBJECT}|people|(?:\w+[ ])?\w+s)[ ]
      | {_SUBJECT}\b | th(?:is|at)'s
        # The keyword is the subject.
      | (?:{_DETERMINER}[ ])?{_NOUN}{{0,2}} §s?[ ] {_NOUN}{{0,3}} {_FINITE}\b
      | {_DETERMINER}[ ]{_NOUN}{{0,2}} §s?[ ] {_NOUN}? [a-z]+(?:ed|[^s]s)[ ]\w
      | §s[ ](?!for|from){_NOUN}\w
        # The keyword is a topic: "a joke about §".
      | (?!(?:what|how|see|ask|call)\w*[ ]|tell[ ](?!me|us)|about)[^§]*\babout[ ](?:\w+[ ]){{0,3}}§
        # The keyword comes late, and the first word is no order: "John got a §".
      | (?!(?:{"|".join(asking.VERBS)}|what|how)\b) [^ §]++ (?![ ](?:me|us|it|{_DETERMINER})\b)
        (?=[^§]*+§) [^§]*? (?<!\bfor)[ ](?:{_DETERMINER}|{_SUBJECT}|who|me|{_FINITE})\b
      | [a-z]+[ ][a-z]+ed[ ]to[ ]§
      | [a-z]+s[ ][a-z]+[ ](?:[a-z]+ing[ ])?§s
        # Another noun is the subject.
      | {_DETERMINER}[ ]{_NOUN}{{1,3}}
        (?: {_FINITE} | have | gave | got | sent | said | made
          | [a-z]+(?:ed|s)(?=[ ](?:{_DETERMINER}|me|how|where|for[ ]an?|§)) )\b )
"""

_ENGLISH_WISH = rf"""
    \b(?: please | pls | plz | kindly | asap | help | let's | let[ ]me
      | (?:i|we|im|id)(?:'[a-z]+)?[ ]{_ADVERBS}(?:(?:am|are|have|would|will|been)[ ]{_ADVERBS})*
        (?: wanted | demand | require | expect | deserve | insist | wish | hope | request | ask
          | choose | opt | prefer | decided | agree | authori[sz]e | must | should | gotta | gonna
          | (?:have|got|going|trying|writing|calling|emailing|reaching[ ]out)[ ]to
          | (?:want|request|ask|look|hop|wonder|seek|return|expect|demand|search|apply|fil)ing
          | here | ready | entitled | owed | due | after | interested
          | was[ ](?:hoping|wondering) | could[ ]use )
      | (?<!who[ ])(?<!one[ ])(?<!people[ ])(?<!they[ ])(?<!ers[ ])
        (?:needs?|wants?|wanna|requires|requests|is[ ](?:asking|requesting))
      | (?:and|or)[ ](?:have[ ]to|must) | (?:i'm|i[ ]am)[ ](?:\S+[ ]){{1,4}}for[ ]an?(?=[ ]§)
      | (?:id|would|d)[ ]{_ADVERBS}(?:like|love|appreciate|prefer|rather)
      | (?:would[ ]be|d[ ]be|is|are|seems)[ ]{_ADVERBS}
        (?: needed | required | due | owed | in[ ]order | (?:what|all)[ ](?:i|we) | the[ ]only
          | fair | fine | ok | best | appreciated | necessary )
      | (?:would|d)[ ]be[ ](?:\w+[ ]){{0,2}}(?:great|nice|good|ideal|helpful|perfect|happy|grateful)
      | (?:ll|will)[ ](?:just[ ])?(?:take|have|accept|be[ ]needing|go[ ]with|do)
      | you(?:'d|'ve)?[ ]{_ADVERBS}(?:owe|must|should|better|(?:had|have|got)[ ](?:to|better))
      | (?:should|must|ha(?:s|ve)[ ]to|is[ ]to)[ ](?:be|get)[ ](?:[a-z]+(?:ed|nt|id|en))
      | (?:is|s|its)[ ]time | ^time | this[ ]is[ ](?:\S+[ ]){{1,4}}request )\b
  | \b(?:(?:should|must|can|(?:has|have|is|are)[ ]to)[ ](?:be|get)|is[ ]to|have[ ](?:it|them))[ ]§
  | ^you[ ](?:can|may|will)[ ](?:now[ ]|just[ ])?(?:§|go[ ]ahead)
    # An order that follows with no comma: "it broke § me".
  | (?<!\bto)(?<!\bme)(?<!can)(?<!will)(?<!uld)(?<!ways)(?<!bly)[ ]§[ ](?:me|it|them|this)\b
"""
_ENGLISH_HOW = r"""
    \b(?: (?:can|could|may|might|would|will)[ ](?:i|we|you|u|some(?:one|body))
      | (?:can|could)[ ](?:\S+[ ]){1,4}be | (?:if|way)[ ](?:i|we|you)[ ](?:can|could)
      | (?:how|where|what)[ ](?:\w+[ ]){0,2}(?:do|should)[ ](?:i|we) | ^(?:how|where)[ ]to
      | how[ ](?:do[ ]you|does[ ]one) | (?:steps?|process|procedure|method|way)[ ](?:to|for)
      | possible | any[ ]chance | (?:i|you)[ ]able[ ]to | ok(?:ay)?[ ](?:for[ ]\w+[ ])?to
      | eligible )\b
"""
_ENGLISH_COMPLAINT = rf"""
    ^{_OPENING}(?:\w+[ ](?=i\b))?
    (?=(?:i|im|we|my|our|it|its|this|that|the|there|you|why|an?|can|wo)\b|§).*?
    (?: (?:(?<!\bis)n't|\bnot|\bcannot|\bcant|\bwont|\bunable|\bnever)[ ] | \bisn't[ ][a-z]+ing\b
      | \b(?:forgot(?:ten)?|lost|stolen?|wrong|broken?|expired|locked|failed|fails|waiting|missing
          |damaged|faulty|defective|hacked|compromised|stopped|incorrect|invalid
          |(?:charged|billed|paid)[ ](?:me[ ])?twice|still|no[ ]longer|yet
          |(?:trouble|problems?|issues?)(?=[ ](?:with|[a-z]+ing)))\b )
    # The keyword names the trouble itself: "I §", "my card was §".
  | ^(?:(?:\w+[ ])?i|we|it|this|(?:my|our|the)(?:[ ]\w+){{1,2}}(?=[ ](?:is|was|are|were|has|got)))
    (?:'[a-z]+)?[ ](?:(?:am|is|are|was|were|ha(?:ve|s)|been|got|think[ ]i(?:'ve)?)[ ]){{0,3}}
    {_ADVERBS}§
"""
ENGLISH_ASKING = "|".join([_ENGLISH_WISH, _ENGLISH_HOW, _ENGLISH_COMPLAINT])

_NEAR = chinese.NEAR
_PEOPLE = rf"""(?:{chinese.OTHERS}|客服|顾客|用户|大家|邻居|领导|隔壁|别的?家|人家|你们家|有些|很多
    |[多少数的]人|谁|[老小][王李张刘陈杨黄赵吴周]|我们(?:公司|店|部门)|很少)"""
_OTHER_TIME = """(?:昨天|前天|上次|上回|那次|以前|之前|去年|当时|曾经|刚才|上个?(?:周|月|星期)
    |小时候|(?:以后|将来|回头|下次)(?=[^§]*[再会我])|到时候?|哪天|有机会|说不定
    |平时|一般|通常|经常|每次(?=.*都))"""
# The rest of a noun that the keyword begins, as 流程 in 退款流程. An object begins otherwise.
_COMPOUND = rf"""(?:(?![我你他她这那给到掉成为把吧说]|一[下个]|所有|全部|内容|[主标]题|抬头)
    {_NEAR}){{0,5}}?"""
_PREDICATE = rf"""
    (?: 是 | 有(?![关效]) | (?<![开社机年聚约])会(?![议员计场话]) | 都 | 比(?![赛例]) | 属于
      | 包[含括] | 了[^的吧啊呀哈] | [不没倒] | 已经 | [很太真挺超蛮好](?![友评阳实时级市过了])
      | 非常 | 特别 | 越来越 | 一直 | 为什么 | 怎么 | 谁 | 哪 | 多[少久] | (?<=\w\w)在
      | (?<=\w{{4}})了$ )
    (?! (?<!是){_NEAR}{{0,5}} 的[^吧啊呀嘛\W] )  # In 很旧的文件 it only describes an object.
"""

CHINESE_STATEMENT = rf"""
    # It is about other people or another time.
    [^§]{{0,6}}? (?: {_PEOPLE}(?![的a-z\d]) | {_OTHER_TIME}(?!{_NEAR}{{0,3}}[的那]) )
    # The keyword is seen, spoken of or judged.
  | [^§]*? (?: 提到|提起|聊到|[梦看听]见|看到|发现|觉得|(?<!不)喜欢|讨厌|为什么|为啥
             | (?<![我接])说§ | 有(?:一?[个笔条项次]|过){_NEAR}{{0,3}}§
             | [^现正][在对]§{_NEAR}{{2}} | [你他她]们的§ )
  | [这那][个些张篇节本条部份段](?!订?单)\w{{1,3}}?(?:是|讲|[说写]的|\w了)[^§]*§{_NEAR}{{2}}
    # The keyword is the subject.
  | [^§]* § (?: 的(?!话) | 这(?:个功能|种|件事|事) | [和跟与]{_NEAR}{{1,8}}?[是有哪]
              | 对{_NEAR}{{1,6}}有 | {_COMPOUND} {_PREDICATE}
              | (?![我给]) {_NEAR}{{2,10}}[吗么嘛]$
              | (?![我给]) {_NEAR}{{0,8}}?(?P<asked>\w)不(?P=asked) )
    # With no keyword to go by, a question of fact.
  | [^§]*? (?:是谁|什么时候|哪些|多少人|有什么) [^§]*$
"""

_CHINESE_ORDER = rf"""
    ^(?![^§]*(?:关于|有关)§的) (?!讲)
    (?: {asking.CHINESE_ORDER} | [向替定跟帮]|用(?!户)|通过|告诉|回复|设定|预定 )
    (?! [过了] | {_NEAR}{{0,6}}(?:的人|功能|是什么) )
  | §(?:[吧呗不]|好了|算了)$
"""
_CHINESE_WISH = rf"""
    ^(?![^§]*?(?:(?:关于|有关)§的|谁|{_PEOPLE}\w?(?:都|也|就|非|不|公司))) [^§]*?
    (?: 帮[我忙他她]|(?<![申邀])请(?!问)|(?<![很太挺真好])麻烦(?![了啊]|$)|给我|替我|必须|赶紧|赶快
      | 马上|立[刻即]|尽快|决定|希望|要求|诉求|办法|[你您](?:能|可以)
      | (?:客户|顾客|用户|买家|[他她])(?:想|要|需要)
      | 我们?[也还就现在只都]*(?:想|要|需要|得|申请|打算|准备|是来)
      | (?:(?<!功)能(?:不能|否)?|可以|需要|怎[么样]|如何|哪[里儿]?) (?:才能|可以|申请|办理|去)? § )
  | § {_COMPOUND} (?: 怎么(?:弄|办|操作|申请|走|搞|开) | 在哪 | 能不能办 | 就[行好] )
  | (?:可以|行|好)(?:[吗么]|不[行好]?)$
"""
_CHINESE_COMPLAINT = rf"""
    ^(?!.*(?:上次|上回|以前|去年)).*?
    (?: 不(?:[了上到进对]|成功)|[忘丢坏]了|错{_NEAR}{{0,2}}了|忘记|被[盗偷锁]|失败|过期|还[没不]
      | 没有?(?:收到|到|处理|成功)|一直[没不]|有问题|怎么办 )
"""
CHINESE_ASKING = "|".join([_CHINESE_ORDER, _CHINESE_WISH, _CHINESE_COMPLAINT])

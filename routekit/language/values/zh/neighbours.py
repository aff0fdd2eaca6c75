"""The Chinese words that say what a value is to a request. Patterns that end a name in BEFORE are
matched up to the value, and those in AFTER from its end."""

_HAN = r"[\u4e00-\u9fff]"
_ENDS = r"(?=$|[^\u4e00-\u9fff]|[了吧啊的])"

BREAK = r"[。,;!?]|但是|不过|然后|因为"
LISTED = rf"~?{_HAN}{{0,2}}?[,、]?~?(?:[、和与跟及]|以及|还有)~?"
AGAIN = r".{0,12}(?:再|还有|顺便|另外).{0,20}"
BARE_RANGE = r"~?(?:[到至]|\x7e|—+)~?"
ALTERNATIVE = r"~?(?:或者?|还是)~?"
BARE_COMMA = "~?,~?"
LIST_GOES_ON = r"[a-z0-9-]+(?:,[a-z0-9-]+){0,8}[和与及]"
CLAUSE_ENDS = r"[。吧就不]"
BESIDE = r"[,的~]?(?:[早晚夜][上里晨间]?|[上中下]午|凌晨|傍晚|半夜)?从?~?"
ADJOINS = r"~?[个位名张间件份台条]?的?"
PER = "[/一](?=[天周月年])"
LEADS_TO = r"~?(?:[设调改]?[为成到是]|要|有)?~?"
RANGE = rf"~?{_HAN}{{0,5}}?~?(?:[到至去飞]|[换转译改调变][成为]|\x7e|—+)第?~?"

# Which end of a change, a journey or a range it is.
FIRST_BEFORE = r"""(?:[从由自]|原来|原本|原先|原定|之前|目前|当前|现在|至少|最少|最低|不低于|不少于
    |高于|大于|(?<!不)超过)
    (?:我的|的|(?:(?![改调设])[\u4e00-\u9fff]){0,4}是|只?有|为|才|还?剩)?第?~?"""
SECOND_BEFORE = r"""(?:[到至去飞回往成给为]|想要|新的|转入|存入|转进|最多|最高|不超过|不高于
    |(?<!不)低于|小于|截止|[改换调])
    (?:我的|是|在)?第?~?"""
FIRST_AFTER = rf"~?{_HAN}{{0,2}}?(?:出发|开始|起(?![床飞])|入住|以上|转出|里的)"
SECOND_AFTER = rf"~?{_HAN}{{0,2}}?(?:结束|为止|截止|退房|离店|返[回程]|回来|以[下内]|封顶|到期)"
FIRST_NAME = "出发|起[始点止]|^起|开始|生效|入住|转出|付款|来源|^源|原|旧|当前|最[低小少早]|下限"
SECOND_NAME = (
    "目[的标]|到达|终|结束|截止|退房|离店|返[回程]|转入|收[款件]|新|最[高大多晚]|上限|后的"
)
EARLIEST_BEFORE = "最早在?|不早于|(?<!不)晚于"
LATEST_BEFORE = "最[晚迟]在?|不[晚迟]于|(?<!不)早于"
EARLIEST_AFTER = "[之以]后"
LATEST_AFTER = "[之以]前"
OLD_NAME = "原|旧|当前"
EITHER_END_NAME = "到达|抵达|出发|离开"
STAY_NAME = "入住|抵达"
LEAVING_BEFORE = PARTICLE = SWAP_BEFORE = SWAPPED_FOR = "(?!)"
FORMER_BEFORE = r"""(?:[从由]|原来|原本|原先|原定|之前|目前|当前|现在)(?:我的|的
    |(?:(?![改调设])[\u4e00-\u9fff]){0,4}是|只?有|为|才|还?剩)?~?"""
BETWEEN_BEFORE = r"(?:介于|在)~?"
TOWARD_BEFORE = r"(?:[给往向]|[转汇打]到)~?"
PLACED_BEFORE = "[往到在去]~?"
MOVE = "[改挪换切]|调[到整成]|推[迟到]|提前|[延续][期后到长]|[升降]级"
SET = "[改调设]"
CHANGE = "[改调设换挪提降升]|推迟|延"
PAST = (
    "历史|记录|过去(?=[\\d一两三四五六七八九十半几的这])|以来|至今|昨|前天|[花用付买]了|明细|流水"
)

RECORDS = "补?[记登][记录]?(?=.{0,4}(?:时长|工时|小时|花|支出))|补[记录]"
PAST_NAME = "发生|事发|购买|消费日"
SINCE_BEFORE = "自从?~?"
SINCE_AFTER = "以来|至今|到现在|开始|起"
LENGTH_NAME = "时长|多久|持续|[几多]少?晚|晚数"
VALUE_NAME = "价值|价$"
OBJECT_BEFORE = rf"[把将]{_HAN}{{0,4}}~?"
NIGHTS = "(?<!最)[晚夜]"
LAST_DAY_NAME = "最后一天|含当天"

# A clause that gives background.
TELLS = """^[^把给帮请订买]{1,40}(?<![没所还含带])有(?![效没])
    |^(?:之前|原来|本来|以前|目前|现在[是有]|前天|上个?[月星礼])|还[剩欠]|已经"""
INTENDS = "应该|正确|[要想得需把]|这次|打算|有空|方便|就[行好]|新的|[改换调涨降][到成为]"
WANTED_BEFORE = "[想要][要个]?~?"
PRESENT = "现在|目前|当前"
FORMERLY = "上[次回周]|上个?月|去年|[以之]前|原[来本先]|平时|目前|当前"
ONSET = "[昨前上].*(?:开始|就|起)|以来|[坏断停]了"
DIRECTION = "[调提升降][高低大小]|[扩缩]容|[加减涨降]一?[点些]|翻倍|减半"

# A step, rather than where it ends.
STEP_BEFORE = r"(?:[调升提增][高大亮]|[调降][低小暗]|[上下]调|[升降]温)了?个?~?"
STEP_AFTER = r"(?!)"
MORE_BEFORE = r"(?:增加|减少|再[加减来]|[加减多少]|去掉|减掉)了?~?"
MORE_AFTER = r"(?!)"
STEP_NAME = "幅度|增加|减少|增量|步长|追加|多少"
TOTAL_NAME = "后的|目标|新的|总"
COUNT_NAME = r"数量|[个张件份次条人]数|数$|几[个张件份]"
BARE_COUNT_NAME = "^数量$"
AMOUNT_NAME = "(?!)"
EXTREME_NAME = "[上下]限|最[低高小大少多]"
BOUND_NAME = "之[前后]|早于|晚于|基准"
PROSE_NAME = "原因|理由|内容|备注|问题|标题|正文"
LABEL_NAME = "号|编码"

# A reply that changes an earlier value by so much.
UP_BEFORE = (
    "(?:再[加添]上?|加上|再来|增加|追加|(?<![最不])多(?![少久于])[一-龥]?|[调提]高|延长)个?~?"
)
DOWN_BEFORE = "(?:减[掉去少]?|去掉|(?<![最至多])少(?!于)[一-龥]?|[调降]低|缩短)个?~?"
LATER_BEFORE = "(?:推迟|延[后迟]|推后|往后[推挪延]?|(?<![今明昨傍每])晚)个?~?"
EARLIER_BEFORE = "(?:提[前早]|往前[提挪]?|(?<![今明一])早)个?~?"
UP_AFTER = DOWN_AFTER = LATER_AFTER = EARLIER_AFTER = AMENDED_BEFORE = "(?!)"
REPLACES = "不对|不是|错了|我是?说"
EXTENDS = "(?<!不)[加添]|再[来要]|还[要有]|也|另外"
REMOVES = "去掉|去了|删|取消|拿掉|减掉|算了$|(?<=[^,])[换改][成为]"
SPARES = "都|全|其[他它余]|别的|留|只"
SAME_DAY = "[当那]天|同一天|当[日晚]"
MULTIPLIED = "[翻加]一?倍|减半"

# A number that names a thing: 账户4471, 3号桌.
LABEL_BEFORE = rf"(?:(?P<zh_noun>{_HAN}?[号户码卡]|订单|工单|房间)(?:是|为|:)?|第)~?"
LABEL_AFTER = rf"~?(?P<zh_thing>号{_HAN}?|[室楼层]|版本?|房(?:间)?|的?(?:账[户号]|卡))"
BARE_LABEL = r"[就要]?[\d一二三四五六七八九十]+号吧?"
NO_NOUN: frozenset[str] = frozenset()
NOUN = rf"~?(?:(?![和与跟的]){_HAN}){{1,5}}"
OWNED_BEFORE = "(?!)"
ARTICLE_AFTER = "[个笔次]"
"""After 一, these make "a" more often than "one"."""
PRICE_BEFORE = "[价费][格用]?[是为]?~?"
PRICE_AFTER = "~?每"
AMOUNT_BEFORE = "[十百千万]~?"
HOUR_BEFORE = DAY_BEFORE = ENDING_BEFORE = HOUR_AFTER = "(?!)"
EVERY_BEFORE = "每隔?~?"
EVERY_NAME = "间隔|频率|周期|每"
HAPPENED = "^[^把给请帮]*(?:了$|就|已经|一直)"
LASTING_BEFORE = "持续~?"
WORDS_BEFORE = rf"{_HAN}{{1,4}}~?"
DAY_NAME = "几号|哪一?天|款日|账单日"
NTH = "[\\d一二三四五六七八九十]+[号日]"
YEAR_NAME = "年份"
RANKED_BEFORE = "(?<![提之以目])前~?"
PARTY_BEFORE = r"我们(?:一共)?~?"

PART_AFTER = "[个位]人?是"
COMPANY_BEFORE = r"(?:我[和跟与加]|带[着上]?)~?"
COMPANY_AFTER = rf"{_HAN}{{0,3}}[和跟加]上?我"

# A value that is not wanted.
DOUBT = "[不别除非无甭错留比于前后外没跳样似事太]"
EXCLUDED_BEFORE = rf"""(?:(?<!是)不是|除了|除去|除开|(?<![删清移解去切拆消扣免])除|排除|不含
    |不包[括含]|跳过|而非){_HAN}{{0,2}}?~?"""
NONE_BEFORE = "不[加放带]~?"
DIRECTLY_EXCLUDED = r"(?:(?<!是)不是|除了|而非|不要|别在|不在)~?"
REFUSED_BEFORE = rf"""(?:(?<![区分级类性特识告个])别(?![的人忘])|(?<!要)不要(?!忘)|不用|不必
    |不想要?|不需要|不考虑|无需|甭
    |不(?=[查看退删去选订买发动开关]))(?:(?![了就]){_HAN}){{0,4}}~?"""
EXCLUDED_AFTER = rf"""~?(?:{_HAN}{{0,2}}?(?:以外|之外|除外)|不对|不是{_ENDS}|是错的|[写打说输]?错了
    |不行|没空|有事|来不了|不方便|太[早晚多少大小贵高低长短]了?|不够
    |(?:的|那个|这个)?[就先也]?(?:不用|不要|别)(?:{_HAN}{{0,2}}{_ENDS})|不动)"""
ALSO_ACTIONS = frozenset(("跳过", "排除", "保留"))
KEPT_BEFORE = rf"(?:保留|留下|留着|只留){_HAN}{{0,2}}?~?"
KEPT_AFTER = r"~?[先要得]?(?:留着|保留|留下)"
COMPARED_BEFORE = r"(?:(?<![对相])比|早于|晚于|类似于?)(?:快照|版本)?~?"
COMPARED_AFTER = r"~?(?:[及和或]?[之以][前后]|一样|类似)"
UNWANTED_BEFORE = rf"不(?:想要|需要|要){_HAN}{{0,2}}~?"
UNWANTED_AFTER = r"~?我?不想?要了(?!.{0,40}[另别其换])"
STILL_MEANT = r"了(?!.{0,40}[另别其换])"

# Between a value and the one that takes its place.
CORRECTION = r"""(?:^|[,。!~哦啊呃噢等])(?:不对|不不+|不(?=,)|不是(?=,)|错了|等等|等下|算了|抱歉
    |不好意思)
  | [说写打记搞弄输看]错了? | 我是说 | 我的意思是 | 应该是 | 口误 | 更正
    | ,~?(?:还是|改成|改为|换成)"""
ADDITION = "还有|也|另外|顺便"
RETRACTED_AFTER = r"[,。~]*(?:不对|等等|错了)[,~]*(?:不是这|是另)"

# True and false.
DENIED_BEFORE = rf"""(?:(?<!要)不(?!错)|(?<![区分级类性特识])别|没有?|无需?|非|免|关[闭掉]|取消
    |去掉|禁[用止]){_HAN}{{0,3}}~?"""
AFFIRMED_BEFORE = "[要带含加有]上?"
DENIED_AFTER = r"~?:?(?:功能|模式)?[就先也给]?(?:不[用要需必开]|否|免了|算了|关|取消|去掉)"
ON = r"打开|开启|启用|开通|开[一了起着]|(?<![离断公避解])开(?![关始会发])"
OFF = r"关[闭掉上了一]|禁用|停[用掉止]|取消|(?<![开相有无])关(?![于系注联键])"
SWITCH_NAME = frozenset(("开关", "开启", "启用", "状态"))
NEGATIVE_NAME = frozenset(("禁用", "跳过", "不含"))
EMPTY_NAME = frozenset("是否 需要 包含 包括 使用 允许 可以 默认 可选 指定 多少 哪个 数量".split())
YES = "是 是的 要 要的 需要 对 对的 开 好 好的 可以 嗯 行".split()
NO = "否 不 不是 不要 不需要 不用 不用了 不要了 关".split()
PLACE = rf"""(?:(?<![现正实存])在|到)~?(?P<zh_place>[a-z][a-z0-9-]+|{_HAN}{{2}})
    |(?P<zh_placed>{_HAN}[上下里])的"""
QUANTIFIES = "(?!)"
NO_PLACE = frozenset("后台 今天 明天 晚上 早上 上午 下午 中午 凌晨 这里 那里 一下".split())

# A reply that withholds the value that was asked for. Each is matched against a whole clause.
_I = r"(?:这个|那个|这)?我?(?:也|还|真的?|暂时|现在|一时|先|都|就|实在|确实)*"
NO_ANSWER = rf"""
    (?:{_I}(?: 不(?:太|大|是很)?(?:知道|晓得|清楚|确定|记得|明白|懂|方便|好说|想|愿意?|能|便)(?:说
    |讲|告诉你|透露|提供|回答|填|给)?(?:.{{0,2}}(?:什么|啥|哪|怎么|多少).{{0,4}})?
         | 不(?:告诉你|说|填) | 没有?(?:想好|想过|想到|定|决定|确定|主意|考虑好|头绪
    |记住)(?:.{{0,2}}(?:什么|啥|哪|怎么).{{0,4}})? | 忘记? | 记不[得清住起]来? | 想不[起出到]来?
    | 说不[好准清上]来?
         | 随便.{{0,4}} | 随意 | 无所谓 | 都?(?:行|可以) | 保密 | 跳过 | 待定 | 再说
    | (?:让我)?再?(?:想想|想一[想下]|看看|查查|查一下|问问|考虑.{{0,2}})
         | (?:等会儿?|待会儿?|回头|晚点|以后|稍后|等下)再?(?:说|告诉你|填|给你) | 稍等.{{0,2}}
    | 等[等一]?下? )
      | 你?(?:问|要)这个?(?:干[嘛吗啥]|[干做]什么|有什么用)
    | (?:为什么|为啥|干[嘛吗]|凭什么)(?:[要问需得].{{0,8}})? | (?:一定|必须|非)[要得]?.{{1,4}}吗
      | [可能][以不].{{0,2}}(?:不[说填]|跳过)吗? | 你(?:来|帮我)?(?:定|决定|看着办|选|猜|起一?个)
    | 关你.{{1,3}}事 | 什么意思 | (?:谁|我哪|我怎么)知道 )[了啊呢吧呀哦诶的]*
"""
FILLER = "不好意思|抱歉|对不起|[嗯呃额哎]+"

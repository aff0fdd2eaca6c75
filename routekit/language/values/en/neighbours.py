"""The English words that say what a value is to a request. Patterns that end a name in BEFORE are
matched up to the value, and those in AFTER from its end."""

from routekit.language.inflection import stem

_THE = r"(?:(?:the|my|our|a|an|this|that|your|his|her|their)~)?"
_ABOUT = r"(?:(?:about|around|just|only|roughly|exactly|say)~)?"
_OF = rf"(?:(?:on|in|at|of|for|to|from|with|by|is|it's)~)?{_THE}(?:[a-z]+~)?[\#\"']?"

BREAK = r"[;!?\n]|\((?=[a-z][^)]{0,20}\d)|[,.](?!\w)|\b(?:but|then|because|so)\b"
LISTED = rf"~?(?:[,/]~?)?(?:(?:and|&|plus|as~well~as)~)?(?:also~)?{_THE}"
AGAIN = r".{0,12}\b(?:also|then)\b.{0,20}"
BARE_RANGE = r"~?(?:-|–|to|till?|until|through|and)~?"
ALTERNATIVE = rf",?~n?or~(?:maybe~)?{_THE}"
BARE_COMMA = rf"~?,~?{_THE}"
LIST_GOES_ON = r"[^ ,]+(?:,~?[^ ,]+){0,8}(?:,?~(?:and|n?or)~|,~?[^ ,]+$)"
CLAUSE_ENDS = r"$|[,.;!]|~(?:and|but|alone|as~(?:it~)?is|though|untouched|out)\b"
BESIDE = r"(?:'s)?,?~?(?:(?:morning|afternoon|evening|night),?~)?(?:(?:at|on|from|by|around|@)~)?"
ADJOINS = r"[ -]?(?:(?:more|extra|new|of~the|as|as~the|as~a|in)~)?"
PER = r"(?:~(?:an?|per|each)~|/)(?=day|week|month|year)"
LEADS_TO = r"~?(?:[:=]|to|is|of|at)?~?"
RANGE = rf"~?(?:-|–|->|→)~?|~(?:(?:up|down|over|back)~)?(?:to|into|till?|until|through|thru)~{_THE}"

# Which end of a change, a journey or a range it is.
FIRST_BEFORE = rf"""\b(?: from|since|between|out~of|off~of|currently
    |current~\w+(?:~\w+)?~(?:is|of)|was|were|now~at|at~least|above|over
    |more~than|no~less~than|min(?:imum)?|(?:start|begin|beginn|leav|depart)(?:e|s|es|ing)?
    |check(?:ing)?[ -]?in|effective|as~of|instead~of|rather~than )
    ~(?:(?:on|at|is|of)~)?{_ABOUT}{_THE}"""
SECOND_BEFORE = rf"""(?:\b(?: to|into|onto|till?|until|through|thru|under|below|at~most|less~than
    |no~more~than|max(?:imum)?|(?:end|finish|return)(?:s|es|ing)?|back|check(?:ing)?[ -]?out
    |make~(?:it|that)|should~be|want~it )~(?:(?:on|at|is|of|by)~)?{_ABOUT}{_THE}|(?:->|→)~?)"""
FIRST_AFTER = (
    r"~(?:(?:right~|at~the~)?(?:now|moment)|currently|or~(?:more|above|higher)(?!~\$?\d)|and~up)\b"
)
SECOND_AFTER = r"~(?:or~(?:less|below|lower|fewer)(?!~\$?\d)|at~most|max|tops)\b"
FIRST_NAME = r"""\b(?: from|origin|original|source|src|start(?:s|ing)?|begin(?:s|ning)?|effective
    |depart(?:ure)?
    |check~?in|pick~?up|old|current|previous|min(?:imum)?|low(?:er|est)?|since|first|earliest
    |outbound|opens|opening )\b"""
SECOND_NAME = r"""\b(?: to$|^to|dest(?:ination)?|dst|target|end(?:ing)?|arriv\w+|check~?out
    |drop~?off|new|closes|closing
    |max(?:imum)?|upper|high(?:est)?|until|last|latest|return|recipient|payee|after )\b"""
EARLIEST_BEFORE = r"\b(?:not?~(?:before|earlier~than)|(?<!not~)after|(?<!no~)later~than)\b~?"
LATEST_BEFORE = r"\b(?:not?~(?:after|later~than)|(?<!not~)before|(?<!no~)earlier~than)\b~?"
EARLIEST_AFTER = r"~or~later\b|~at~the~earliest"
LATEST_AFTER = r"~or~earlier\b|~at~the~latest"
"""These four are for days and times."""
OLD_NAME = r"\b(?:old|current|previous|original|existing)\b"
EITHER_END_NAME = r"\b(?:arriv|depart|leav)"
STAY_NAME = r"\b(?:arriv\w+|check[ -]?in)\b"
LEAVING_BEFORE = rf"\b(?:leav|depart)(?:e|s|es|ing)?~(?:(?:on|at)~)?{_THE}"
"""A journey begins by leaving, and a stay ends by it."""
PARTICLE = r"(?<=[a-z]{4})(?:up|off)\b"
"""The end of a noun such as "pickup", whose verb may stand apart from it."""
FORMER_BEFORE = rf"""\b(?:from|currently|current~\w+(?:~\w+)?~(?:is|of)|out~of|now~at|it's~at
    |off~of)~(?:(?:on|at)~)?{_ABOUT}{_THE}"""
SWAP_BEFORE = rf"\b(?:replac|swap|exchang|trad)\w*~{_THE}(?:[a-z]+~){{0,2}}"
SWAPPED_FOR = rf"~(?:out~)?(?:with|for|by)~{_THE}(?:[a-z]+~)?"
BETWEEN_BEFORE = rf"\bbetween~{_THE}"
TOWARD_BEFORE = r"\b(?:to|into)~"
PLACED_BEFORE = r"\b(?:to|into|in)~"
MOVE = r"""\b(?:mov(?:e|ed|ing)|resched\w+|push\w*|postpon\w+|extend|shift\w*|chang\w+|switch|swap
    |bring
    |(?:up|down)grade|promote)\b(?!~(?:\w+~){0,3}o(?:n|ff)\b)"""
SET = r"\b(?:set|chang\w+|rais\w+|lower|increas\w+|decreas\w+|reduc\w+|bump|up|down|make)\b"
CHANGE = r"""\b(?: set|chang\w+|mov(?:e|ing)~(?!money|funds)|resched\w+|push|postpone|shift|switch
    |rais\w+
    |lower|increas\w+|decreas\w+|reduc\w+|bump|cut|drop|up|down|updat\w+|adjust|make|cap|limit
    |bring )\b"""
PAST = r"""\b(?:(?:was|were)(?!~(?:\w+ing|told|asked)\b)|did|had|since|ago|paid|spent|bought
    |history|(?:(?<=the~)|(?<=this~)|(?<=my~)|^)past|recent|yesterday)\b"""

RECORDS = r"\b(?:log|record)\b(?!~(?:in|out|on|off))"
"""A route that is called so takes down what has happened."""
PAST_NAME = r"\b(?:happened|occurr\w+|incident|purchased?|bought|was|were|incurred)\b"
SINCE_BEFORE = r"\bsince~"
SINCE_AFTER = r"~onwards?\b"
LENGTH_NAME = r"\b(?:length|duration|long|lasts|lasting)\b|^(?:minute|hour|night)s$|of~nights"
VALUE_NAME = r"\b(?:value|worth)\b"
OBJECT_BEFORE = r"(?!)"
"""Marks what a verb acts on, where word order does not."""
NIGHTS = r"night"
LAST_DAY_NAME = r"\b(?:last|final)~day|inclusive"

# A clause that gives background.
TELLS = r"""^\w+'s~(?:at|down|up|only|been|still)\b
    |^\S+~(?:[a-z]{2,}[^e\W]ed|took|said|sent|told|wrote|got|went)\b|^[a-z]\S*\d~[a-z]+[^su\W]s~"""
INTENDS = r"""\b(?:should|must|needs?|wants?|ha(?:s|ve)~to|right|correct|new|meant?|prefer|better
    |this~time|works|suits|free|available|will|going~to|after~an?)\b|'ll\b"""
"""Worded as a statement, it still says what is wanted."""
WANTED_BEFORE = rf"\b(?:(?:want|need|like)(?:~to~[a-z]+)?|do|try|get|have)~{_ABOUT}"
PRESENT = r"\b(?:now|currently|at~the~moment)\b"
FORMERLY = r"""\b(?:last~(?:time|week|month|year)|used~to|previously|originally|usually|normally
    |current(?:ly)?)\b"""
ONSET = r"\b(?:since|started|began|broke|stopped|died|ago)\b"
DIRECTION = r"""\b(?:raise|lower|increase|decrease|reduce|double|halve|shrink|bump
    |(?:scale|turn|bring|put)~(?:\w+~){0,2}(?:up|down|back))\b"""

# A step, rather than where it ends.
STEP_BEFORE = rf"\b(?:by|(?:turn|go|bump)(?:~\w+){{0,3}}~(?:up|down))~(?:another~)?{_ABOUT}"
STEP_AFTER = r"~(?:higher|lower|warmer|cooler|colder|hotter|louder|quieter|brighter|dimmer|fewer)\b"
MORE_BEFORE = rf"\b(?:add|remove|another|extra|additional)~{_ABOUT}"
MORE_AFTER = r"~(?:more|extra|additional|less)\b"
STEP_NAME = r"""\b(?:by|delta|step|increment|decrement|add|added|extra|additional|change|much
    |amount|offset)\b"""
TOTAL_NAME = r"\b(?:new|target|after|total|desired|final)\b"
COUNT_NAME = r"\b(?:count|quantity|qty|(?:number|num|no)~of|^num|^n|how~many|size|limit|top)\b"
BARE_COUNT_NAME = r"^(?:count|quantity|qty|number)$"
AMOUNT_NAME = r"\bamount\b"
EXTREME_NAME = r"\b(?:min|max|low|high|upper)"
BOUND_NAME = r"\b(?:before|after|since|than|older|newer|cursor|base|like|similar)\b"
PROSE_NAME = r"""\b(?:reason|message|body|text|note|content|query|question|description|comment
    |subject|title|summary|task)\b"""
LABEL_NAME = r"\b(?:id|number(?!~of)|no|code|identifier|index)\b"

# A reply that changes an earlier value by so much.
UP_BEFORE = r"\b(?:(?:add~)?another|plus|(?:up|raise|increase)(?:~it|~that)?~by)~"
UP_AFTER = r"(?:~[a-z]+)?~(?:more|extra|higher|longer)\b(?!~than)"
DOWN_BEFORE = r"\b(?:take~(?:off|away)|subtract|(?:down|lower|reduce|cut)(?:~it|~that)?~by)~"
DOWN_AFTER = r"(?:~[a-z]+)?~(?:less|fewer|lower|shorter)\b(?!~than)"
LATER_BEFORE = r"\b(?:push|move|delay|postpone)(?:~it|~that)?(?:~back(?:~by)?|~by)~"
LATER_AFTER = r"~later\b"
EARLIER_BEFORE = r"\bforward(?:~by)?~"
EARLIER_AFTER = r"~(?:earlier|sooner)\b"
REPLACES = r"\b(?:instead|meant?|said)\b"
EXTENDS = r"\b(?:add|also|too|as~well|plus|throw~in)\b|^(?:(?:oh|ok|yes),?~)?and\b"
"""A reply with it adds to a list, and does not take its place."""
REMOVES = r"""\b(?:drop|remove|delete|lose|forget|scrap|scratch|cancel|minus|swap|replace|ditch
    |(?:take|leave)~(?:\w+~){0,2}(?:off|out)|get~rid|(?:change|switch)~(?!it|that|to))"""
SPARES = r"\b(?:all|every\w*|rest|others?|keep|only|just)\b"
SAME_DAY = r"\b(?:same|that)~(?:day|date|evening|night)\b"
MULTIPLIED = r"\b(?:double|triple|halve)~(?:it|that)\b"
AMENDED_BEFORE = r"\b(?:make~(?:it|that)|about|say|do|to|meant?|actually,?)~"

# A number that names a thing: "to account 4471".
LABEL_BEFORE = r"""(?:\b(?P<noun>[a-z]+)~)?(?:\#|\b(?:number|no\.|id|code
    |ending(?:~in|~with)?):?~?(?:is~)?\#?)
  | (?<!want~)(?<!need~)(?<!like~)(?<!going~)(?<!have~)(?<!\bme~)(?<!able~)(?<!trying~)(?<!time~)
    (?<!make~)
    \b(?:to|from|in|into|on|for|of|at|my|our|the|with|against)~(?P<thing>[a-z]{3,})~"""
LABEL_AFTER = BARE_LABEL = r"(?!)"
NO_NOUN = frozenset(
    """about around just only roughly exactly approximately another over under least most top first
    last next past all now than least extra additional maybe say min max remaining other full nearly
    almost like total say""".split()
)
NOUN = r"(?:[ -](?!(?:an?|and|or|with|for|to|at|in|on|of|per|each|please)\b)[a-z]+){1,2}"
OWNED_BEFORE = r"\b(?:my|our|his|her|their)~"
"""A bare number after it only describes a thing: "my 2019 Golf"."""
ARTICLE_AFTER = r"(?!)"
PRICE_BEFORE = r"\b(?:at|costs?|worth)~|@~?"
PRICE_AFTER = r"~(?:each|apiece|per|an?(?!~(?:hundred|thousand|million|dozen|grand)))\b"
AMOUNT_BEFORE = r"\d[km]?~?"
HOUR_BEFORE = r"\b(?:at|around|until|till?|before|after|(?:back|done|home)~by)~|@~?"
ENDING_BEFORE = r"\b(?:until|till?|(?:back|done|home|end|finish|clos|leav)\w*~(?:at|by))~"
DAY_BEFORE = r"(?:[a-z]day|tomorrow|tonight|morning|afternoon|evening),?~(?:at|around)~"
HOUR_AFTER = r"~(?:to(?:night|morrow|day)|this~(?:mor|aft|eve)|sharp)"
EVERY_BEFORE = r"\b(?:every|each)~"
EVERY_NAME = r"\b(?:interval|every|frequency|often|period|repeat|refresh)"
HAPPENED = r"\b(?:[a-z]{2,}[^e\W]ed|been|since|was|were|went|broke|got|ago)\b(?<!scheduled)"
LASTING_BEFORE = r"\b(?:for|lasting)~"
WORDS_BEFORE = r"\b(?:[a-z]+:?~){1,2}"
DAY_NAME = r"\bday~of~(?:the~|each~)?month|^(?:\w+~)?day$"
NTH = r"\d+(?:st|nd|rd|th)\b"
YEAR_NAME = r"\byear\b(?<!per~year)"
RANKED_BEFORE = r"\b(?:top|first|last|latest|best)~"
PARTY_BEFORE = r"\b(?:for|party~of|group~of|are|be)~"

PART_AFTER = r"~of~(?:them|whom|which|those)~(?:are|is|will|have|need|can)\b"
"""It counts only some of what was asked for."""
COMPANY_BEFORE = r"\b(?:(?:me|myself|i)~(?:and|plus|\+)|with|bringing)~(?:my~|our~)?"
COMPANY_AFTER = r"(?:~[a-z]+){0,2}~(?:and|plus)~(?:me|myself|i)\b(?!~?(?:'|want|need))"

# A value that is not wanted.
DOUBT = r"""n'?t\b|today(?:'s|~is)|\b(?:no|hold|never|but|ex[cl]|other|apart|aside|instead|than
    |without
    |skip|wrong|incorrect|typo|mistake
    |fine|ok|bad|too|stay|keep|leav|spare|preserve|retain|before|after|since|prior|similar|same|(?:un)?like
    |next|includ
    |older|newer|earlier|later|above|below|onward)"""
EXCLUDED_BEFORE = rf"""\b(?: (?:not|never)(?!~(?:more|less|over|under|later|only|receive|get|find
    |see))|except(?:ing)?|excluding|exclude|other~than|apart~from
    |aside~from|instead~of|rather~than|without|skip|(?:all|every\w*
    |any\w*)\b[^,;.]{{0,30}}~but )~{_OF}"""
NONE_BEFORE = r"\b(?:no|hold~the)~"
DIRECTLY_EXCLUDED = rf"""\b(?:not|except|excluding|other~than|instead~of|rather~than
    |(?:all|any\w*)(?:~\w+){{0,2}}~but
    |today(?:'s~date)?~is|can(?:'?t|not)~(?:do|make)(?:~it)?)
    ~(?:(?:on|in|at|for|to|from)~)?{_THE}"""
REFUSED_BEFORE = r"""\b(?:do~?n'?t|do~not|never|no~need~(?:to|for)|no~longer|shouldn't|mustn't)
    ~(?!forget|know|see|have|think|understand|remember|recogni|mind|like|get
    |let)(?:[\w']+~){0,4}\#?"""
EXCLUDED_AFTER = r"""(?<=today)(?:'s~date)?~is\b|(?:'s|~is)
    ~(?:no~good|not~(?:good|ok|possible|enough)|bad|too~\w+)\b|~isn't~enough
    |~?(?:(?:is|was)~(?:wrong|incorrect|a~typo
    |a~mistake|fine|ok|okay)|stays|excluded
    |(?:should|must|can)~(?:stay|keep|remain)|(?:doesn't|won't|does~not)~work)\b
    (?!~(?:size|colou?r|item))"""
ALSO_ACTIONS = frozenset(map(stem, "skip exclude keep leave spare preserve retain".split()))
KEPT_BEFORE = rf"\b(?:keep(?:ing)?|leav(?:e|ing)|spare|preserve|retain)~(?:only~)?{_OF}"
KEPT_AFTER = r"(?!)"
COMPARED_BEFORE = rf"""\b(?:than|before|after|since|prior~to|similar~to|same~as
    |(?:ones?|those|[a-z]+thing)~like|unlike
    |next~to|up~to~and~including)~{_THE}(?:[a-z]{{4,}}~(?<!ing~)(?<!from~)(?<!with~))?\#?"""
COMPARED_AFTER = r"~(?:and|or)~(?:older|newer|earlier|later|above|below)\b|~onwards?\b"
UNWANTED_BEFORE = r"(?:n'?t|not|no~longer)~(?:want|need)~(?:[a-z]+~)?\#?"
UNWANTED_AFTER = r"(?!)"
STILL_MEANT = r"(?!.{0,80}(?:other|different))(?:~any~?more|.{0,80}\b(?:it|that)\b)"

# Between a value and the one that takes its place.
CORRECTION = r"""\b(?: i~meant?|no,?~wait|(?:hang|hold)~on|wait,?~no|scratch~that|correction
    |make~(?:that|it)
    |my~(?:bad|mistake)
    |oops|typo|(?:on~)?second~thoughts?|or~rather|change~(?:that|it)~to|wrong~(?:one|number) )\b
  | (?:[,.;!(-]~?|^~)(?:sorry|no|nope|wait|actually|er+m?|um+|uh)\b
    (?:[,.!:~-]|\b(?:no|it's|it|is|its|that's|to|on|at|for|in|the|from|let's|do|say|use|go|with
    |just|should|be)\b)*$
  | ,~so~(?:that's~|it's~|we're~|just~)?$
  | \bactually\b"""
ADDITION = r"\b(?:also|too|as~well)\b|\band~$"
RETRACTED_AFTER = r"""[,.~-]+(?:(?:no|wait|sorry|oops|actually)[,.~]+)+(?:not~that|wrong~one
    |(?:i~meant?~)?the~other)"""

# True and false.
DENIED_BEFORE = r"""\b(?:no|not|non|without|never|do~?n'?t|\w+n't|skip|exclud\w+|disabl\w+|off|drop
    |remove|hide|stop)
    [ -](?:[\w']+~){0,3}"""
AFFIRMED_BEFORE = r"\b(?:with|includ\w+|add|want|need|have|has|as|be|plus)~(?:[a-z]+~)?"
DENIED_AFTER = r"""~?[:=]?~?(?:is~|set~to~|to~|turned~)?(?:no(?!~\w)|false|off|disabled
    |not~(?:needed|required|necessary)|isn't)\b|-free"""
ON = r"""\b(?:enabl\w+|activat\w+|(?:turn|switch|put|flip
    |set)\w*~(?:(?!off)[\w']+~){0,4}?on(?!~\w+~off|~\w+day)|back~on)\b|\bon(?=$|[,.!]|~please)"""
OFF = r"\b(?:disabl\w+|deactivat\w+|off|stop|kill|shut)\b"
SWITCH_NAME = frozenset(
    "on enable enabled active activate state status power switch value flag".split()
)
NEGATIVE_NAME = frozenset("no disable disabled skip without exclude hide off".split())
EMPTY_NAME = frozenset(
    """has is include includes including with use allow need needs want should require required
    whether true false if indicates indicate flag default optional specify specifies number
    value name set add send how many much which who what where when""".split()
)
YES = [*"true yes y yeah yep sure ok okay on 1".split(), "yes please", "please do"]
NO = [*"false no n nope nah off 0".split(), "no thanks", "no thank you"]
PLACE = rf"\b(?:in|on|to|into)~{_THE}(?P<place>[a-z][a-z0-9-]+)"
QUANTIFIES = r"(?:all|any|both)~(?:of~)?(?:the|these|those)~"
"""The word is then no value of an enum, though one may be spelt so."""
NO_PLACE = frozenset(
    """morning afternoon evening night background meantime future advance general case order time
    moment bit while minute second hour once full parallel fact total now hurry
    behalf be get make""".split()
)

# A reply that withholds the value that was asked for. Each is matched against a whole clause.
_I = (
    r"(?:i(?:'m|'d|'ll|'ve|~am|~would|~will|~have)?~)?(?:(?:really|honestly|still|just|actually)~)?"
)
_IT = r"""(?:~(?:it|that|this|one|you|any|yet|now|right~now|for~now|at~the~moment|either|anymore
    |exactly|offhand|later|to|about|of|on~me|with~me|handy|here|sorry))*"""
NO_ANSWER = rf"""
    {_I}(?: (?:have~|got~)?no~(?:idea|clue|preference|comment) | dunno | idk | n/a | unsure
    | undecided
      | (?:do~?n'?t|do~not|can'?t|cannot|won'?t|haven'?t|didn'?t|couldn'?t|not)~(?:really~|quite~
    |even~)?
        (?:know|remember|recall|care|mind|say|tell|telling|saying|sure|certain|decided?|think
    |thought|have|got|understand
          |want~to~\w+|wanna~\w+|going~to~\w+|comfortable~\w+|share|sharing|give|giving)
        (?:~(?:what|which|where|who|how)\b.*
          |(?:(?<=know)|(?<=have)|(?<=remember)|(?<=recall))~(?:the|my|a)(?:~\w+){{1,2}})?
      | (?:rather|prefer(?:~to)?)~not(?:~to)?(?:~\w+)? | forg[eo]t(?:ten)?
    (?:~(?:what|which)\b.*)? | pass | skip
      | (?:let~me|need~to|have~to|will)~(?:think|check|look|see|ask|find)\b.*
    | (?:tell|let)~you\b.* | get~back~to~you.*
      | thinking | decide ){_IT}
  | (?:why|what)~(?:do|would|should|are|does)~(?:you|i|(?:it|that)~matter)\b.* | why(?:~not)?
    | what(?:~for)?
    | huh | how~(?:should|would)~i~know
  | (?:is|does)~(?:that|it|this)~(?:really~)?(?:matter|necessary|required|needed).*
    | do~(?:you|i)~(?:really~)?(?:need|have~to)\b.*
  | (?:that's~|it's~)?(?:none~of~your\b.*|private|personal|a~secret|up~to~you|not~important)
    | (?:it~)?doesn'?t~matter | who~(?:knows|cares)
  | you~(?:choose|pick|decide|tell~me){_IT} | your~(?:call|choice) | whatever(?:~you\b.*)?
    | anything(?:~(?:is|will|works)\b.*)?
  | (?:maybe~|ask~me~)?later | not~(?:now|yet) | (?:hold|hang)~on | wait
    | (?:one|just~a|give~me~a|wait~a)~(?:sec|second|moment|minute)
  | beats~me | good~question | can~(?:i|we)~skip\b.* | leave~(?:it|that)~(?:blank|empty|out)
"""
FILLER = r"\b(?:sorry|um+|uh+|hm+|well|oh|honestly|actually|no|ok|okay|please|thanks)\b"

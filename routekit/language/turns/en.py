"""English turn-taking, as verbose expressions over normalised text. `zh` mirrors these names."""

# Yes and no.
YES = r"""
    \b(?: ye(?:s|ah|p),?[ ]that'?s[ ](?:all|everything)(?=\W*$|,) | yes,?[ ]it[ ]is(?=\W*$)
        | y | ye+s+ | y[ae]+h*(?![ ]right) | yea+h*(?![ ]right) | y[eu]+p+ | aye | sure(?:[ ]thing)?
        | ok+(?:a?y|ie)? | kk? | alright(?:y)? | all[ ]right | fine(?:[ ](?:by|with)[ ]me)?
        | correct(?![ ][a-z]) | right(?![ ](?:now|away)) | exactly | indeed | absolutely
        | definitely | certainly | affirmative | of[ ]course | for[ ]sure | by[ ]all[ ]means
        | why[ ]not | no[ ]problem | perfect | i(?:'?m|[ ]am)[ ](?:sure|certain)
        | (?:i[ ])? (?:confirm(?:ed)?(?![ ](?:the|my)\b) | approved? | agreed? | accept)
        | (?:let'?s[ ]|you[ ](?:can|may)[ ])?
          (?: go(?:[ ](?:ahead(?:[ ](?:and|with))?|on|for[ ]it))? | proceed(?:[ ]with)?
            | continue | do[ ](?:it|that|so))
        | ^i[ ]said[ ]yes | please[ ]do | all[ ](?:good|correct)
        | carry[ ]on | make[ ]it[ ](?:so|happen) | lgtm | good[ ]to[ ]go
        | (?:that[ ]|it[ ]|all[ ])?(?:sounds|looks)[ ](?:good|great|fine|right|correct|ok|perfect)
          (?:[ ]to[ ]me)?
        | that(?:'?s|[ ]is)[ ](?:right|correct|fine|good|the[ ]one|what[ ]i[ ](?:want|said|meant))
        | (?:that[ ]works|works(?=[ ]for[ ]me)) | that(?:'ll|[ ]will)[ ](?:do|work)
        | (?:run|execute|apply)[ ](?:it|that) | submit(?:[ ](?:it|that)|(?=\W*$))
        | you[ ]bet | spot[ ]on | totally | ^deal | sounds[ ]like[ ]a[ ]plan | ^that'?s[ ]it(?=\W*$)
        | (?:that(?:'?s|[ ]is)[ ]all|(?:that|it|everything)(?:'?s|[ ]is))
          [ ] (?:right|correct|fine|good|great|perfect|better(?=\W*$|,)|ok(?:ay)?)
        | (?:put|push|send)[ ]it[ ]through
        | that(?:'d|[ ]would)[ ]be[ ](?:great|good|fine|perfect|lovely)
        | ^(?:great|good|cool|lovely|brilliant|awesome|excellent)(?=\W*$|[,.!])
        | uh[ -]?huh | mhm+ )\b
  | [👍👌✅✔🆗][🏻-🏿]? | (?<!\S)\+1\b | ^please\W*$
"""
NOTED = r"\b(?: ok(?:ay)? | kk? | alright | all[ ]right | right | fine | great | good | cool )\b"
"""The kind of yes that may only mean "I have heard you"."""
URGING = r"""
    (?:(?:just|please)[ ])? (?!(?:change|move|switch|make|hold|keep|check|got|get|see)\b)
    ([a-z]+[ ](?:it|them)(?:[ ](?:up|on|off|in|out))?) (?:,?[ ](?:please|then|now))? [.!]*
"""
"""Agrees by repeating the verb alone, in its group."""
COMMITTING = r"\b(?: book | send | save | place | finali[sz]e | sign[ ]me[ ]up | lock[ ]it[ ]in )\b"
"""After a yes, it stands for any call that makes something."""
NO = r"""
    \b(?: n | no+(?![ ](?:problem|idea|clue))(?:[ ](?:need|way))? | nope | nah+ | naw | negative
        | never[ ]?mind | nvm | (?:don'?t|do[ ]not)(?![ ](?:know|remember|have|mind))(?:[ ]bother)?
        | (?:scrap|scratch|leave|forget(?:[ ]about)?)[ ](?:it|that|this)
          (?:[ ](?:alone|be|as[ ](?:it[ ])?is))? (?=\W*$|[ ]*[,.;!]|[ ](?:please|then|for[ ]now))
        | not[ ](?:now|yet|today|really|any[ ]?more|right[ ]now) | hold[ ]off | maybe[ ]later
        | (?:i'?d[ ])?(?:rather|better)[ ]not | let'?s[ ]not | (?:i(?:'?ve)?[ ])?changed[ ]my[ ]mind
        | (?:absolutely|definitely|certainly|of[ ]course)[ ]not
        | neither | none[ ]of[ ](?:them|those|these) )\b
  | [👎❌🚫][🏻-🏿]?
"""
CALL_OFF = r"\b(?: cancel | stop | abort | quit | skip | drop | undo )\b"
"""A no, unless it is what the route does."""
NEGATION = r"\b(?: not | never | no | \w+n't | dont | cant | wont )\b"
NOT_THIS = r"\b(?:no,?[ ])?not"
"""Before a value, it refuses that value and not the task."""
CONDITION = r"""
    \b(?: if | unless | once | until | when | after | before | but | except | only | first | later
        | maybe | perhaps | probably | might | should | would | could | also | too | other | all
        | both | every\w* | again | twice | back )\b
"""
"""What keeps a yes from being plain, even if the request had the same word."""
THANKS = r"""
    \b(?: thanks?(?:[ ]you)?(?:[ ](?:so|very)[ ]much|[ ]a[ ]lot)? | thx | ty | ta | cheers
        | (?:much[ ])?appreciated | i[ ]understand | understood | got[ ]it )\b
"""
COURTESY = r"""
    \b(?: please | pls | plz | oh | ah | well | great | good | cool | nice | just | then | already
        | lovely | brilliant | awesome | excellent | sir | ma'am | kindly | asap | quickly
        | (?:right[ ])?now | right[ ]away | for[ ]me | mate | man | that'?s[ ](?:it|all)
        | i[ ](?:do|am|want|need)(?=\W*$|[ ](?:to|it|that)\b) )\b
"""
"""What goes with a yes or a no and adds nothing to it."""
HESITATION = r"""
    \b(?: wait | hold[ ](?:on|up) | hang[ ]on | actually | hm+ | u[mh]+ | er+m? | sorry | oops
        | on[ ]second[ ]thoughts? | for[ ]now | after[ ]all | one[ ](?:sec|second|moment) )\b
"""
"""It may go with a no, but a yes that has it is not plain."""
ECHO = r"""
    \b(?: it | them | me | us | (?:that|this)(?:[ ]one)? | those | these | the | my
        | to | for | do )\b
"""
"""What a reply may put around the words that it repeats: "yes, renew it"."""

# Values.
LEAD_IN = r"""
    (?: ok(?:ay)? | oh | ah | um+ | hmm+ | well | so | yes | yeah | yep | sure | nope | nah
      | no(?![ ](?!it|i\b|make|wait|sorry|the\b)[a-z]) | sorry | oops | anyway
      | (?:great|good|cool|nice|right|fine)(?=[,.!]|[ ](?:and|but|what|how|now)) | alright
      | thanks | thank[ ]you | got[ ]it | please | hold[ ]on | hang[ ]on | on[ ]second[ ]thoughts?
      | actually | wait | hi | hey | but ) \b
"""
ACCEPTANCE = r"(?:[ ]is|'s|[ ]would[ ]be|[ ]will[ ]be)[ ](?:fine|ok|okay|good|great)"
"""After a value in an answer, it takes that value. In a request it would spare it."""
TRAILER = r"\b(?: please | pls | thanks | thank[ ]you | i[ ]think | i[ ]guess )\b"
STATEMENT = r"""
    (?: it's | its | it[ ]is | it[ ]was | that's | that[ ]is | that[ ]would[ ]be | here's
      | here[ ]it[ ]is | i[ ]think[ ]it's | i[ ]meant? | make[ ](?:it|that) | use | try
      | (?:call|name)[ ]it | let's[ ](?:say|do|go[ ]with) | go[ ]with | it[ ]should[ ]be
      | (?:(?:the|my|his|her|our|their)(?:[ ][a-z]+){1,2}|name) (?:[ ]is|'s)
      | (?:put[ ]it[ ])?under(?:[ ]the[ ]name)? | call[ ]me
      | (?:somewhere[ ]|anywhere[ ])?in | for | at | to | from ) \b [ :,]*
"""
"""What may come before a bare value."""
AMENDMENT = r"""
    \b(?: instead | rather | actually | but | make[ ](?:it|that) | change | switch | correction
        | i[ ](?:meant?|said) | should[ ](?:be|have[ ]been) | wrong | typo | better | sorry | oops
        | wait | on[ ]second[ ]thoughts? | no | nope | nah | not | let'?s | go[ ]with | use )\b
"""
RESETTING = r"\b(?: (?:change|set|switch) (?:[ ]\w+){0,2} [ ] to | make[ ](?:it|that) )\b"
RENAMING = r"(?: (?:call|name|make)[ ]it | i[ ]meant? | change[ ](?:it|that)[ ]to ) [ ]"
ADDITION = r"\b(?: too(?![ ](?!please)\w) | also | as[ ]well | same[ ]for | next(?=\W*$) )\b"
"""Asks for a second call, where an amendment corrects the first."""
CONTINUATION = r"^(?:and|or|plus)\b | \bwhat[ ]about\b"
"""Does so if it names another thing, and otherwise goes on with the same call."""
PADDING = r"""
    \b(?: let'?s | make | go | say | put | set | use | pick | choose | prefer | maybe | probably
        | think | guess | meant? | said | change | switch | actually | rather | better | best | fine
        | good | great | enough | works? | around | roughly | only | sure | yeah | yep | nope | nah
        | sorry | oops | wait | hm+ | u[mh]+ | oh | thanks | wrong | anyway | back | found
        | right | correct | though | wanted )\b
"""
"""What may surround a value in an answer, and names nothing."""
ELLIPSIS = (
    r"""(?: (?:and|then|now|but|so) ,? [ ] )*
        (?: (?:what|how) [ ] about | (?:do[ ])?(?:the[ ])?same(?:[ ]thing)? [ ] (?:for|with|in)
          | i[ ]meant? | make[ ](?:it|that) | change[ ](?:it|that)[ ]to | try ) [ ] (.+)""",
    r"(?:and|or) (?:[ ](?:also|then|now))? ,? [ ] (.+)",
    r"(.+?) ,? [ ] (?:too|as[ ]well|instead|then)",
    r"((?:(?:now|also)[ ])?(?:in|for|at|on|from) [ ] (?!an?\b|sure|real|fact|now) \S+ (?:[ ]\S+)?)",
)
"""Each group is the fragment that takes the place of a part of the earlier request."""
CHOICE = r"""
    (?: (?:i[ ](?:want|meant?|choose|pick)|i'll[ ]take|i'd[ ]like|let's[ ]go[ ]with
        |go[ ]with|it's)[ ] )?
    (?:the[ ])? (?:(?:option|number|choice|no\.?)[ ]?|[\#(])?
    ( first|second|third|fourth|fifth|last|former|latter|one|two|three|four|five|\d )
    (?:st|nd|rd|th|\))? (?:[ ](?:one|option|choice))?
"""
PLACES = {
    **{word: place for place, word in enumerate("first second third fourth fifth".split())},
    **{word: place for place, word in enumerate("one two three four five".split())},
    "former": 0,
    "latter": 1,
    "last": -1,
}

# References.
REFERENCE = r"""
    \b(?: it | its | they | them | their | those | these | (?:this|that|which|same|first|last)[ ]one
        | the[ ]same | again | more[ ](?:details?|info\w*) | tell[ ]me[ ]more | anything[ ]else
        | (?<!is[ ])(?<!are[ ])there(?![ ](?:is|are|was|were)\b|'s)
        | (?:this|that)(?=\W*$|[ ](?:be|take|cost|include|mean|come)\b) )\b
"""
"""Leans on the latest request."""
PRONOUN = r"""
    \b(?: it(?!'s|[ ](?:is|was|has|keeps|looks|seems)\b(?!\W*$)) | its | them | their
        | him | his | her | those | these | the[ ]same
        | (?:this|that)(?!'s|[ ](?:is|was|i|you|we|day|date|time)\b)
        | (?<!is[ ])(?<!are[ ])there(?![ ](?:is|are|was|were)\b|'s) )\b
"""
"""Stands for a thing that was named before."""
DEFINITE = r"(?<=\bthe[ ]) [a-z]+ (?=(?:[ ](?:please|then|now))?\W*$)"
"""The noun of a closing "the order", which is as good as a pronoun."""
POINTED_AT = r"(?!)"
"""The noun after an opening demonstrative, where that could also stand alone as a pronoun."""
THAT_DAY = r"\b(?: that | the[ ]same ) [ ] (?: day | date )\b"
NO_REFERENCE = r"""
    \b(?: what[ ](?:time|day|year)[ ]is[ ]it | how(?:'s|[ ]is)[ ]it[ ]going | is[ ]it[ ]true
        | (?:is[ ]it|it(?:'s|[ ]is|[ ]takes?))(?:[ ]\w+){0,2}[ ]to[ ][a-z]+
        | these[ ]days | out[ ]there | (?:hi|hello|you)[ ]there | your )\b
"""
"""Pronouns that stand for nothing said before, and questions about the assistant."""
SUBJECT = r"""
    (?:^|[,.;!][ ]?|\b(?:and|but|because|since)[ ])
    (?!(?:it|that|this|they|there|i|we|you|what|who|where|when|why|how|which|something)\b)
    (?:(?:the|my|our)[ ])? [\w-]+ (?:[ ](?!it\b)[\w-]+)?
    [ ] (?:is|are|was|were|has|keeps|seems|looks)\b
"""
"""Brings in a thing of its own, for which a later pronoun may stand."""
SEQUEL = r"^(?: (?:ok(?:ay)?|right|alright) ,? [ ] )? (?: then | now | so | in[ ]that[ ]case )\b"
"""Opens a turn that may leave out what it acts on."""
ANOTHER = r"\b(?: other | another | different | new | next[ ]one | some(?:thing|one|body) )\b"
DETAIL = r"""
    \b(?: address | phone | number | price | cost | costs | fee | hours | rating
        | status | date | time
        | location | name | size | details? | total | eta | updates? | long | much | far | many
        | news | link | contact | reason | options | nearby | cheaper | exactly )\b
"""
"""What can be asked of nearly anything, and so says nothing of the topic."""
TIME = r"""
    \b(?: (?:(?:this|next|last|the|on|at|in)[ ])*
          (?: today | tonight | tomorrow | yesterday | now | later | morning | afternoon | evening
            | night | noon | weekend | week | month | quarter | year | day(?:[ ](?:after|before))?
            | (?:mon|tues|wednes|thurs|fri|satur|sun)day | january | february | march | april | june
            | july | august | september | october | november | december | q[1-4]
            | \d{4}-\d\d(?:-\d\d)? | \d\d?(?::\d\d|[ ]?[ap]m) ) )\b
"""

# Kinds of sentence.
REQUEST = r"""
    ^ (?: (?:and|also|then|now|just|so|ok|okay) ,? [ ] )*
      (?: (?!(?:in|on|at|for|to|from|of|by|with|near|about|not|and|or|just|only)\b)
          [a-z]+ (?:[ ](?:up|at|for))? [ ] (?:me|us|my|our|the|an?|it|them|this|that|again)\b
        | (?:what|whats|where|wheres|which|who|why|how|when|any)\b
        | (?:is|are|am|was|do|does|did|has|can|could|will|would|may|should)
          [ ] (?:i|you|u|we|it|they|there|these|those|\w*\d\w*)\b )
  | \b(?: please | pls | (?:can|could|would|will) [ ] (?:you|i) | (?:'d|would) [ ] like
        | (?:i|we) (?:[ ](?:also|just|still|really))* [ ] (?:want|wanna|need) )\b
"""
"""An order, a wish or a question. A verb is known by the object that follows it."""
ENQUIRY = r"\b(?: where | when | why | how(?![ ]about) | what(?![ ]about) )\b"
QUESTION = r"\b(?: who | which | (?:is|are|was|does|did|has|will) [ ] (?:it|th\w+) )\b"
SENTENCE = r"\b(?: i | you | we | me | (?<!^)my | your | is | are | am | was | it )\b"
"""What a name, unlike a remark, does not hold."""
CLOSING = r"\b(?:thanks? | thx | ty | cheers | bye | goodbye | appreciate | that's[ ](?:all|it))\b"
REMARK = r"""
    (?: ok(?:ay)? | k | fine | great | good | cool | nice | perfect | awesome | wow | lol
      | ha(?:ha)+ | hm+ | um+ | oh | i[ ]see | got[ ]it | understood | hi | hello | hey | sorry
      | yes | no | sure | wait | hold[ ]on | one[ ](?:sec|second|moment)
      | (?:and|what[ ]about|how[ ]about)[ ]you\w*
      | (?:i[ ])?(?:don'?t|do[ ]not)[ ](?:know|remember|have[ ](?:it|one)) | dunno | idk | no[ ]idea
      | not[ ]sure | whatever | nothing | none | help | what | why | question | really | seriously
      | huh ) \b
"""
"""A turn made of these asks for nothing and answers nothing."""
WITHDRAWAL = r"""
    \b(?: never[ ]?mind | nvm | forget[ ](?:it|that|about) | no[ ](?:need|thanks)
        | changed[ ]my[ ]mind | leave[ ]it(?![ ](?:at|on|in)) | not[ ]now | neither | none[ ]of )\b
"""
FUNCTION_WORDS = """what when where which who why how whats not no t now ok okay yes too instead
    same one check tell show give know get look see find like want need let up out any going take
    yet still again number id well else""".split()

# What a parameter's name says that it takes.
PROSE_NAME = r"""reason | message | body | text | note | content | query | question | description
    | comment | subject | title | fact | task | summary"""
QUERY_NAME = r"query | question | task"
ADDRESS_NAME = r"address"
CODE_NAME = r"\b(?: id | no | number | phone | zip )$"

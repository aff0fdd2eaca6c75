"""English cues. Inability and complaint ("I can't log in", "it hasn't come") are not negation."""

from routekit.language.cues import Cue

_ADVERB = r"(?:(?:really|actually|even|ever|still|just|definitely|certainly|quite|yet|also) ){0,2}"
_I_WANT = r"(?:(?: that)? (?:i|we)(?:'d| would)? (?:want|wanted|need|needed|like))?"
_END = r"(?= ?(?:[,.;!?\n]|$))"
ACTION = r"(?:refund|return|deletion|cancell?ation|closure|removal|transfer)s?"
_SOMEONE = r"(?:i|we|one|someone|somebody|(?:a|the) (?:user|customer))"
OTHERS = r"""(?:he|she|they|someone|somebody|people|friends?|wife|husband|partner|mum|mom|dad
    |mother|father|son|daughter|brother|sister|boss|colleague|coworker|neighbou?r|scammer|guy
    |agent|rep)"""

NEGATIONS = (
    # Commands: "don't delete it", "never close my account".
    Cue(
        "negated",
        "after",
        "don dont dnt not never",
        r"don'?t|dnt|do not|never",
        unless=rf"""
            (?:i|we|they|you|it|he|she|that|which|who|why|these|those|have|has|had|was|is|were|are
              |[a-z]+'(?:ve|s)) {_ADVERB}(?:don'?t|do not|never)
            |(?:don'?t|do not|never) {_ADVERB}(?:forget|hesitate|worry|delay|wait|mind|fail|care
              |know|remember|recall|understand|recogni[sz]e|have(?! to)|see|seem|like|work|works|fit
              |match|load|appear|receive|get(?! me (?!wrong))
              |got|came|arrives?|shows?(?= up)|keep me waiting
              |make me wait|let me forget
              |(?!need|proceed)[a-z]+ed|sent|again{_END})
        """,
    ),
    Cue(
        "negated",
        "after",
        "remember",
        r"(?:don'?t|do not|never)(?= remember)",
        context=r"please |^(?=do |\S+ remember (?:that|this)\b)",
    ),
    # "Don't forget my refund" refuses only the forgetting.
    Cue("negated", "itself", "forget", r"(?:don'?t|do not|never) forget(?! to\b)"),
    # Wishes: "I don't want", "I never asked for", "you don't have to".
    Cue(
        "negated",
        "after",
        "not don dont didn didnt doesn doesnt haven havent wouldn wouldnt never longer",
        rf"""
            (?:(?:do|did|does|have|would)(?:n'?t| not)|never|no longer) {_ADVERB}
            (?:want(?:ed)?|wanna|need(?:ed)?|wish|intend(?:ed)?|plan(?:ned)?|meant?|require
              |expect(?= an? )|hope to|fancy|allow(?:ed)?|permit|give (?:you )?permission
              |ask(?:ed)?|request(?:ed)?|say|said|(?:tell|told) (?:you|anyone|anybody|them)
              |(?:come|came|call(?:ed)?)(?: here)? (?:for|to)|agreed? to|consent(?:ed)?
              |decided?|have to|care (?:for|about)|feel like|dream of|like (?:you )?to
              |think(?: that)? (?:i|we|you|an?)
                (?= (?:\w+ )?(?:want|need|should|is (?:needed|necessary))|'ll| will)
              |(?:approved?|authori[sz]ed?)(?= (?:\w+ )?(?:{ACTION}|to\b))){_I_WANT}
        """,
        unless=r"(?:don'?t|do not) (?:want|need) (?:it|this|that|them|these|those)(?: any ?more)?"
        + _END,
    ),
    # Refusals: "I'm not asking for", "I won't be", "you mustn't".
    Cue(
        "negated",
        "after",
        "not never longer won wont shouldn shouldnt mustn mustnt needn neednt ain aren wasn "
        "wouldn wouldnt",
        rf"""
            (?:(?:should|must|need)(?:n'?t| not| never)|won'?t|will not|(?:will|would|'ll|'d) never
              |would(?:n'?t| not)(?! (?:mind|say no|object|have|be|know))
              |(?:not|no longer|ain't|aren't|wasn't)(?= {_ADVERB}
                (?!getting|receiving|seeing|having|finding|hearing|being|feeling|using|liking
                  |waiting|paying|working|understanding|managing|kidding|joking)[a-z]+ing\b))
        """,
        context=rf"(?:i|we|you)(?:'?m| am|'re| are| was| were)? ?{_ADVERB}",
        unless=r"""you(?:'re| are)? (?:won'?t|will not|not|aren't)
            |(?:won'?t|will not) (?:be able|get|receive|have|wait|accept|make it)""",
    ),
    Cue(
        "negated",
        "after",
        "not isn isnt longer",
        r"""
            (?:not|no longer) (?:interested in|looking (?:for|to)|asking|requesting|after an?
              |to(?! (?:be (?!\w+ed)|have|mention))(?= )|that (?:i|we) (?:want|need)|seeking
              |here (?:for|to)|ready (?:to|for)|trying to|about to|gonna
              |(?:supposed|meant|allowed) to(?! be (?!\w+ed))|in need of)
            |(?:not|isn'?t) (?:an?|about
            |for an?)(?= (?!problem|big|good|single|lot|fan|option|issue)\w)
        """,
    ),
    Cue(
        "negated",
        "after",
        "not",
        "not",
        context=r"""(?<![a-z'] )|(?:rather|better|and|but|prefer|let'?s|please|just|maybe|best
            |(?:can|could|would|will) (?:you|we)(?: please)?
            |(?:rather|prefer) you(?: did| do)?) """,
        unless=r"""(?:\w+ )?not (?:only|sure|cool|ok|okay|fair|acceptable|great|impressed
            |happy|able|working|getting|receiving|showing|loading|satisfied
            |seeing|good|what|as|yet [a-z]+ed|[a-z]+ed|sent|paid|forget)""",
    ),
    Cue("negated", "after", "prefer", r"over|to(?= an? )", r"prefer (?!to)(?:\w+ ){1,3}"),
    Cue("negated", "after", "rather prefer", r"didn'?t|don'?t|never", r"(?:rather|prefer) you "),
    Cue(
        "negated",
        "after",
        "no zero",
        rf"""(?:no|zero) (?:need|call|use for|reason|desire|intention|plans?|wish|interest|point
            |way (?:am i|i'm|i want))
            {_I_WANT}""",
        unless=r"for no reason",
    ),
    # "No refund, thanks", but not "still no refund" or "no, refund me".
    Cue(
        "negated",
        "after",
        "no",
        r"no(?= [a-z])",
        context=r"""(?<![a-z'] )
            |(?:please|pls|plz|want|need|but|absolutely|definitely|said|make|do|so|and
            |just|with|ok|okay|thanks) """,
        unless=r"""no (?:i|we|you|it|that|my|the|just|please|thanks?|no|one|idea|problem|worries
            |wait
            |longer|way|matter|sign|news|updates?|response|reply|answer|luck|good|access
            |sound|internet|questions|doubt|excuses?|more (?:excuses|delays?|waiting)
            |[a-z]+(?<!ing) (?:me|my|it|the|this)
            |(?:[a-z]+ ){1,3}(?:yet|so far|received|arrived|came|has|was|after|since|showing))""",
    ),
    Cue(
        "negated",
        "after",
        "without instead rather except other anything everything avoid refrain hold skip forget "
        "refuse decline decided neither nobody circumstances means account mind stop prevent "
        "early soon afford",
        rf"""
            without(?= (?:[a-z]+ing|an?|any|the|my)\b)|instead of|rather than|other than
            |except(?: for)?|(?:anything|everything) but|avoid|refrain from|hold off(?: on)?
            |hold(?= (?:the|my|that) {ACTION})
            |(?<![a-z'] )(?:skip|forget(?: about)?)
              [ ](?:the|that(?! my| i (?!ask|said|want|request|ever|mention))|about
            |[a-z]+ing)(?! (?:password|pin|(?:the )?\w+ and))
            |(?<=i )(?:refuse|decline)|decided against|neither|nobody (?:asked|said|wants|should)
            |under no circumstances|by no means|on no account|never ?mind (?:the|about|that|my)
            |changed? my mind (?:about|on)|(?:stop|prevent) (?:\w+ ){{1,2}}from
            |stop trying to|too (?:early|soon) to|can'?t afford to(?= lose)
            |stop(?= (?:deleting|closing|cancell?ing|refunding|erasing|removing|wiping))
        """,
        unless=r"""without (?:an?|any|the|my) (?:further )?(?:delay|permission|consent|knowledge)
            |except (?:i|it|that|the \w+ (?:is|was))|skip (?:the|that) (?:\w+ )?(?:song|track)""",
    ),
    Cue(
        "negated",
        "itself",
        "skip forget",
        r"(?<![a-z'] )(?:skip|forget(?: about)?) (?:the|that) \w+(?= and)",
    ),
    Cue(
        "negated",
        "after",
        "sure ensure",
        r"""(?:make sure|ensure)(?= (?:\w+ ){0,4}(?:you (?:don'?t|do not|never)(?! forget)
            |nobody|no one
            |(?:isn'?t|aren'?t|not(?: get)?|never|(?:does|do|wo)n'?t (?:get|be))
              [ ][a-z]+ed)\b)""",
    ),
    Cue(
        "negated",
        "after",
        "cancel stop undo withdraw abort halt call scrap drop",
        rf"""(?:cancel|stop|undo|withdraw|abort|halt|call off|scrap|drop)
            (?: the idea of)?(?= (?:\w+ ){{0,2}}{ACTION}\b)""",
        unless=r"\w+ (?:\w+ ){0,2}(?:and|then|for|with|to|or|transfers?)",
    ),
    Cue(
        "negated",
        "after",
        "nor against opposed hate reluctant unwilling last who pass disagree object let allow "
        "cannot can back not",
        rf"""nor|(?:i'?m|i am|we're|we are) {_ADVERB}(?:against|opposed to|reluctant to
            |unwilling to)
            |(?:'d|would) hate (?:to|for)|the last thing (?:i|we) (?:want|need)|(?<='ll )pass on
            |i (?:disagree with|object to)(?= [a-z]+ing\b)|i take back
            |(?:can'?t|cannot) (?:let|allow) you
            |(?<![a-z'] )you (?:can'?t|cannot|may not)(?! (?:even|find|see|keep|refuse|deny))
            |it(?:'s| is) not the(?= \w+ (?:that )?i (?:want|need|care))
            |who (?:said|says|asked|told you){_I_WANT}""",
    ),
    Cue(
        "negated",
        "clause",
        "nothing none",
        r"""(?:nothing|none of \w+(?: \w+)?) (?:should|must|is to|needs to|needs)""",
    ),
    Cue(
        "negated",
        "clause",
        "nothing none",
        r"(?:nothing|none)(?= ?(?:[,.!]|of|$))",
        context=r"(?<![a-z'] )(?!got|received|saw|heard|still)[a-z]+ ",
    ),
    Cue(
        "negated",
        "before",
        "not isn isnt aren arent won wont longer unnecessary wait last never question table "
        "mistake idea",
        r"""
            (?:(?:is|are|'s)(?:n'?t| not| no longer)|won'?t be|will not be|not
            |no longer)(?: really)?
            [ ](?:needed|necessary|required|wanted
              |(?:what|something) i (?:want|need|asked for|meant|'m after))
            |(?:is|are|'s)(?:n'?t| not) an option|(?:is|are) (?:out of the question|off the table)
            |would be a (?:mistake|bad idea)
            |(?:is|are) unnecessary|can wait|is the last thing|was never (?:requested|my intention)
        """,
        unless=r"""i can wait|(?<!ing )(?:it|this|that|they|which)
            [ ]?(?:is|'s|are|'re)(?:n'?t| not| no longer)""",
    ),
    Cue(
        "negated",
        "clause",
        "not shouldn shouldnt mustn mustnt never",
        r"(?:(?:should|must)(?:n'?t| not| never)|is not to) (?:be|get) [a-z]+(?:ed|nt|id|en|de)",
    ),
    # Answers to one's own question: "a refund? no thanks".
    Cue(
        "negated",
        "before",
        "no not nope nah don dont",
        rf"""(?:no,? thanks?(?: you)?|no way|no need|nope|nah|not (?:now|yet|today|really|for me)
            |(?:absolutely|definitely|of course) not|(?<=\? )(?:no|never)
            |(?:please )?(?:don'?t|do not)(?: do (?:it|that))?){_END}""",
        context=r"(?<=[?,.] )",
        unless=r"(?:don'?t|do not), (?:under|ever|i repeat|please|for any|whatever)",
    ),
    Cue(
        "negated",
        "earlier",
        "mind nevermind nvm scratch forget kidding joking jk wait actually ignore disregard "
        "thought",
        rf"""(?:never ?mind|nvm|scratch that|forget (?:it|that)|(?:just|only) (?:kidding|joking)|jk
            |(?:wait|actually|on second thoughts?),? (?:no|don'?t|do not)|no,? wait
            |(?:ignore|disregard) that){_END}""",
        context=r"(?<![a-z'] )|(?:actually|oh|no|but|wait|lol|ok) ",
    ),
    Cue(
        "negated",
        "before",
        "mind",
        rf"(?<=but )(?:i |i've |i have )?changed my mind{_END}",
    ),
)

REPORTS = (
    # Whoever speaks: "Ann says I should", "a stranger texted me: refund now".
    Cue(
        "quoted",
        "after",
        "says said thinks reckons texted emailed messaged",
        r"""(?:says|said|thinks|reckons)(?: that)? (?:i|we) (?:should|ought to)
            |(?:texted|emailed|messaged) (?:me|us): \w+""",
        unless=r"(?:i|we|you) (?:said|texted|emailed|messaged)",
    ),
    Cue("quoted", "after", "told advised", r"(?:was|been|were) (?:told|advised) to"),
    Cue(
        "quoted",
        "after",
        "said says told tells telling suggested suggests advised recommended recommends wants "
        "thinks wrote asked saying like",
        rf"""(?:said|says|keeps? saying|wrote|thinks|was like
            |suggest(?:ed|s)|recommend(?:ed|s)|advised)(?:[:,]
            |(?: that)? (?:i|we) (?:should|ought to|could)| to| [a-z]+ing
            |(?= (?:delete|close|cancel|refund|erase|remove|wipe|get)\b)){_I_WANT}(?: ?\w)?\w*
            |(?:told|tells|keeps? telling|advised|wants|asked) (?:me|us) to""",
        context=f"{OTHERS} (?:always |often |just )?",
    ),
)

SUPPOSITIONS = (
    # "If I return it, will I get a refund?" and "is it wiped when an account is closed?"
    Cue(
        "hypothetical",
        "clause",
        "if when once after",
        r"""(?<=, )(?:will|would|do|does|is|are)(?= (?:i|we|my|the|it|they|there)\b)
            |(?:if|when|once|after)(?= (?:an?|my|the) \w+ (?:is|gets) [a-z]+ed\b)""",
        context=r"""(?<![a-z'] )
            (?:(?:if|when|once|after) (?:i|we|you) [^,.?!]{1,50},[ ]
              |(?:will|would|does|is|are) (?!you)(?:\S+ ){1,6})""",
    ),
    # "If it ever broke, I'd want a refund".
    Cue(
        "hypothetical",
        "after",
        "if should",
        r"(?:i|we)(?:'d| would)(?! (?:\w+ )?(?:like|love|appreciate|prefer|rather|be)\b)",
        context=r"(?:if|(?<![a-z'] )should) (?:it|they|that|the|my|\w+thing)\b[^.!?]{0,40}?",
    ),
    # Threats: "if it doesn't come I'll cancel", "fix it or I will leave".
    Cue(
        "hypothetical",
        "after",
        "if unless or otherwise",
        r"(?:i|we)(?:'ll| will|'m going to|'m gonna| am going to)",
        context=r"""(?:if [^.!?]{0,40}?(?:n't|not|again|keeps?|continues?)|unless)\b[^.!?]{0,40}?
            |(?:or(?: else)?|otherwise),? """,
    ),
    Cue(
        "hypothetical",
        "after",
        "if suppose supposing imagine assuming assume say pretend case before whether were event",
        rf"""
            what if|if {_SOMEONE}(?: (?:want|need))?|if (?:you|they)(?= were| [a-z]+ed\b)
            |if(?= (?:my|the|an?|it|this) (?:\w+ ){{0,2}}(?:is|are|was|were|gets?|got) [a-z]+ed\b)
            |(?:suppose|supposing|imagine|assuming|assume|pretend|let'?s say
            |(?<![a-z'] )say(?= i\b))
            {_I_WANT}|in (?:case|the event(?: that)?) (?:i|we|of){_I_WANT}
            |before(?= (?:i|we|you|[a-z]+ing)\b)|whether|were i to
        """,
        unless=r"""(?:wonder(?:ing|ed)?|ask(?:ing)?|see) (?:if|whether) (?:i|we|you) (?:can|could
            |may)
            |(?:like|love|great|nice|grateful|appreciate|glad|good)(?: it)? if \w+
            |if (?:i|we) (?:may|can|could)(?= (?:please|get|have)\b)|i (?:suppose|assume|imagine)
            |if you (?:need|please)""",
    ),
    Cue(
        "hypothetical",
        "clause",
        "happen happens happened mean means meaning consequences consequence implications risks "
        "effects downsides pros reversible irreversible permanent undone reversed difference "
        "button involve involves entail entails "
        "downside risk catch impact effect fee fees penalty penalties cost",
        r"""
            what(?:'s| is| would| will|'ll| might| could| exactly)?(?: going to)? happens?
            |what (?:does|do|would|will) (?:\S+ ){1,7}(?:mean|involve|entail)|meaning of
            |what (?:\S+ ){1,4}(?:means|involves|entails)
            |(?:consequences?|implications|risks?|effects?|impact|downsides?|catch|pros and cons)
              [ ](?:of|to|if|with)
            |(?:is there|are there|what(?:'s| is| are)) (?:\w+ ){0,2}(?:fees?|penalty|penalties
            |cost)
              [ ](?:for|of|to)
            |(?<![a-z'] )(?:is|are|would|can|could|will) (?:\S+ ){1,6}
              (?:reversible|irreversible|permanent|undone|reversed)
            |difference between|what(?:'s| is| does) (?:\S+ ){1,6}button
        """,
        unless=r"(?:can|could) (?:you|i (?:get|have)|(?:this|the|my) (?:charge|payment) be)",
    ),
    Cue(
        "hypothetical",
        "sentence",
        "hypothetically theoretically theory curious curiosity",
        r"hypothetically|theoretically|in theory|just curious|out of curiosity",
    ),
    Cue(
        "hypothetical",
        "clause",
        "should shall would will does do is can could what how ought",
        rf"""
            (?<![a-z'] )(?:should|shall|would|ought) (?:i|we)
            |(?<![a-z'] )do (?:i|we) (?:really )?(?:have|need) to
            |(?:what|which \w+|how (?:long|much|many \w+|soon)) would|what (?:will|do) i lose
            |(?:why|when|how|or|so|maybe) (?:should|would) (?:i|we)
            |do you (?:think|reckon) (?:i|we) (?:should|ought)|(?:do|would) you (?:recommend|advise)
            |(?<![a-z'] )(?:will|would|does|do|can|could|is) (?!\w*thing)[a-z]{{2,}}ing
            |what (?:does|would|will) (?:\S+ ){{1,7}}(?:do|cost)
            |(?:is it|would it be) (?:a )?(?:safe|wise|risky|bad|worth|good idea|bad idea|mistake)
            |(?<![a-z'] )(?:would|will) an? {ACTION}(?! be (?:possible|ok))
            |(?:will|would|do|can|could|what|is it) (?:\S+ ){{1,9}}
              (?:if|after|once|when)(?= (?:{_SOMEONE}|[a-z]+ing)\b)(?<!\bif)
            |would you (?:\S+ ){{1,7}}if i (?:asked|wanted|told you)
        """,
        unless=r"(?:can|could|will) (?:you|i (?:get|have|please))",
    ),
    Cue(
        "hypothetical",
        "after",
        "thinking considering contemplating debating might may maybe perhaps tempted sure "
        "toying fence undecided torn weighing unsure someday day days worst eventually after once "
        "when",
        rf"""
            thinking (?:about|of)|toying with|(?:on the fence|undecided|torn) (?:about|on|over)
            |weighing(?: up)?(?= [a-z]+ing\b)
            |(?:considering|contemplating|debating)(?= [a-z]+ing\b| an?\b)
            |(?:i|we) (?:might|may)(?! (?:as well|have|please))|(?:maybe|perhaps) (?:i|we)
            |tempted to
            |(?:not sure|unsure)(?: if| that)? (?:i|we|about){_I_WANT}
            |(?:someday|one day|one of these days|eventually|worst case|at worst),? (?:i|we)
            |(?<![a-z'] )(?:after|once|when) (?:(?:i|we) [a-z]+|[a-z]+ing)(?=[^,.?!]{{0,50}},
              [ ](?:will|would|do|does|can i|what|is|are)\b)
        """,
        unless=r"if (?:i|we) (?:may|might)",
    ),
)

"""The grammar words of English that a reading goes by, as verbose regular expressions.

They are closed classes: no verb or noun of any domain belongs here. chinese.py has the same names.
"""

_NOT = r"(?: do[ ]not | don'?t | dnt )"
_WISH = r"(?: want | wanna | need | wish | intend | plan )"

REFUSAL = rf"""
    \b (?: (?<!why[ ]) (?<!\bi[ ]) (?<!we[ ]) (?<!you[ ]) (?<!they[ ]) (?<!that[ ]) (?<!still[ ])
           {_NOT} (?! [ ] (?: forget | hesitate | wait | delay | worry | know | have | you | i
               | we )\b )
         | (?: {_NOT} | no[ ]longer | never | didn'?t | did[ ]not )
           (?:[ ](?:really|actually|even))? [ ] (?: {_WISH}(?:ed)? | (?:ask|asked)(?![ ]me) )
         | (?: ^ | (?<=[,.;!][ ]) | (?<=please[ ]) ) never (?! [ ] (?: mind | got | had
             | \w+ed )\b )
         | (?<!why[ ]) (?: (?:must|should)(?:[ ]not|n'?t) | let'?s[ ]not | rather[ ]not | not[ ]to )
         | no[ ](?:need|reason[ ]to) | decided[ ]against
         | instead[ ]of | rather[ ]than | under[ ]no[ ]circumstances
         | (?: ^ | (?<=[,.;!][ ]) ) (?: no | not ) (?= [ ]
             (?! wait|no\b|just|i\b|please|sure|more|one ) )
       ) \b
"""
"""Refuses the rest of its clause."""

REFUSAL_AFTER = r"""
    (?: (?:is|are|'s|'re)[ ](?:not|no[ ]longer) | isn'?t | aren'?t | won'?t[ ]be | \bnot )
    [ ] (?: needed | necessary | required | wanted ) \b
"""
"""Refuses its clause so far."""

RETRACTION = r"""
    \b (?: never[ ]?mind | nvm | (?:scratch|forget|ignore)[ ](?:that|it) | just[ ]kidding
         | no,?[ ]wait(?=\W*$)
         | (?:no|wait|actually),?[ ](?:please[ ])?(?:don'?t|do[ ]not) ) (?= \s* (?:[,.;!]|$) )
"""
"""Takes back all that was said before it."""

SUPPOSITION = r"""
    \b (?: what[ ]if | suppos(?:e|ing) | (?:happens?|mean)[ ](?:if|when) | whether
        | before[ ](?:i|we)
         | if[ ](?:i|we|someone)(?![ ](?:can|could|may)\b) | should[ ](?:i|we) ) \b
"""

REPORT = r"""
    \b (?: (?:i|we|he|she|they)(?:'ve|[ ]have|[ ]has|[ ]had)?[ ](?:already|just(?=[ ]\w+ed\b))
         | (?:was|were|been|is)[ ]already | (?:told|advised)[ ](?:me|us)[ ]to
             | thanks?(?:[ ]you)?[ ]for ) \b
"""

WISH = r"""
    \b (?: please | pls | plz | kindly | let'?s | help[ ]me | (?:can|could|would|will)[ ](?:you|u)
         | (?:can|could|may)[ ](?:i|we) | how[ ](?:do|can)[ ](?:i|we) | after[ ]you | once[ ]you
         | (?:i|we)(?:[ ](?:also|just|still|really|do|would)|'d|'ll)*[ ](?:want|wanna|need)
         | (?:'d|would)(?:[ ]also)?[ ](?:like|love) | looking[ ]for | wondering ) \b
"""
"""Makes a request of its clause."""

_OPENING = (
    r"^ (?: (?:and|also|then|now|just|so|ok|okay|first|next|finally|hi|hey|yes|um|uh) ,? [ ] )*"
)

QUESTION = rf"""
    {_OPENING} (?: whats? | wheres? | which | who | why | how | when(?![ ](?:i|we)\b) | any
                 | is | are | am | was | were | does | did | has | have[ ](?:you|i|we|they)
                 | do[ ](?:you|i|we|they) | can | could | will | would | may | should ) \b
"""

ENQUIRY = rf"""
    {_OPENING} (?: is | are | was | were | does | did | has | have | do[ ](?:you|i|we|they) ) \b
  | \b (?: whether | whats? | when | who | why | which
       | how(?![ ](?:do|can|to)\b) | (?:see|check|me)[ ]if ) \b
"""
"""Asks about something, as a question that is a polite order does not."""

STATEMENT = rf"""
    {_OPENING} (?: i | im | we | you | he | she | it | its | they | there | that | this | these
      | those | the | my | our | your | his | her | their | someone | somebody | nobody | everyone
      | if | when | after | before | since | because | last | yesterday | thanks? | sorry
      | (?:in|at|on)[ ](?:my|our|the) | apparently | [a-z]{{3,}}(?<!e)ed | [a-z]{{4,}}ing(?![ ]?$)
      | [a-z]+[ ] (?: says | said | always | often | [a-z]{{3,}}ed[ ](?:me|my|the|it|out|up|an?) )
      | (?: (?!that|which|who|it\b|when|if)\S+ [ ] ){{1,3}}
        (?: is | are | was | were | has | have | had | will | isn't | wasn't | hasn't ) ) \b
"""
"""Opens a clause that has a subject, as an imperative does not."""

EMPTY_WORDS = """hi hello hey help assist need want know tell let like question thanks thank what
    why how where when which who possible ok okay now first any out wrong going happened happening
    problem good check look too yet actually don dont t not never no wait all after anymore
    instead"""
"""Alone, as in "can you help me", these ask for nothing in particular."""

ADDITION = r"""
    (?:(?<![a-z0-9'][ ])|(?<=\band[ ])) \b(?: also | plus | besides | separately )\b
  | \b(?: additionally | by[ ]the[ ]way | btw | also(?=[ ](?:i|can|where|what|how|please)\b)
        | in[ ]addition(?![ ]to) | (?:one[ ]more|another)[ ](?:thing|question)
        | while[ ]you(?:'re|[ ]are)[ ]at[ ]it | on[ ]top[ ]of[ ]that )\b
"""
"""Starts a new request, whatever its wording."""

SEQUENCE = (
    r"\b(?: then | after[ ]that | afterwards? | as[ ]well[ ]as | finally | lastly | next(?=,) )\b"
)
CONJUNCTION = r"\b(?:and|plus)\b | &"

CORRECTION = r"""
    [,.;!—-]+ [ ]* (?: (?: no,?[ ]wait | wait,?[ ]no | sorry | oops | scratch[ ]that | correction
        | my[ ](?:bad|mistake) | i[ ]meant? | make[ ](?:it|that) ) \b [,.:! ]* )+
"""
"""Comes between a slip and what was meant."""

ANOTHER_ACTION = r"""
    ^ (?:(?:just|please|to)[ ])? (?!(?:make|do|for|with|on|in|to|not|all|only|about)\b)
    [a-z]+ [ ] (?:it|them) \b
"""
"""A verb for the thing that was already named."""

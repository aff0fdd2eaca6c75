"""English turn-taking, as verbose expressions over normalised text."""

YES = r"""
    \b(?: y | ye+s+ | y[ae]+h*(?![ ]right) | yea+h*(?![ ]right) | y[eu]+p+ | aye | sure(?:[ ]thing)?
        | ok+(?:a?y|ie)? | kk? | alright(?:y)? | all[ ]right | fine(?:[ ](?:by|with)[ ]me)?
        | correct | right | exactly | indeed | absolutely | definitely | certainly | affirmative
        | of[ ]course | for[ ]sure | by[ ]all[ ]means | why[ ]not | no[ ]problem | perfect
        | (?:i[ ])? (?:confirm(?:ed)? | approved? | agreed? | accept) | i(?:'?m|[ ]am)[ ]sure
        | (?:let'?s[ ]|you[ ](?:can|may)[ ])?
          (?: go(?:[ ](?:ahead|on|for[ ]it))? | proceed | continue | do[ ](?:it|that|so) )
        | please[ ]do | carry[ ]on | make[ ]it[ ](?:so|happen) | lgtm | all[ ]good | good[ ]to[ ]go
        | (?:that[ ]|it[ ]|all[ ])?(?:sounds|looks)[ ](?:good|great|fine|right|correct|ok)
          (?:[ ]to[ ]me)?
        | that(?:'?s|[ ]is)[ ](?:right|correct|fine|good|the[ ]one|what[ ]i[ ](?:want|said|meant))
        | (?:that[ ])?works(?:[ ]for[ ]me)? | uh[ -]?huh | mhm+ )\b
  | [👍👌✅✔🆗][🏻-🏿]? | (?<!\S)\+1\b
"""
NO = r"""
    \b(?: n | no+(?![ ](?:problem|idea|clue)) | nope | nah+ | naw | negative | never[ ]?mind | nvm
        | no[ ](?:need|way) | (?:please[ ])?(?:don'?t|do[ ]not)(?![ ](?:know|remember|have|mind))
        | (?:cancel|stop|abort|quit|skip|drop|scrap|scratch|leave|forget(?:[ ]about)?)
          (?:[ ](?:it|that|this)(?:[ ](?:alone|be|as[ ](?:it[ ])?is))?)?
          (?=\W*$|[ ]*[,.;!]|[ ]please)
        | not[ ](?:now|yet|today|really|any[ ]?more|right[ ]now) | hold[ ]off | maybe[ ]later
        | (?:i'?d[ ])?(?:rather|better)[ ]not | let'?s[ ]not | (?:i(?:'?ve)?[ ])?changed[ ]my[ ]mind
        | neither | none[ ]of[ ](?:them|those|these) )\b
  | [👎❌🚫][🏻-🏿]?
"""
NOTED = r"\b(?: ok(?:ay)? | kk? | alright | all[ ]right | right | fine | perfect )\b"
"""The kind of yes that may only mean "I have heard you"."""
THANKS = r"\b(?: thanks?(?:[ ]you)?(?:[ ](?:so|very)[ ]much|[ ]a[ ]lot)? | thx | ty | cheers )\b"
COURTESY = r"""
    \b(?: please | pls | plz | oh | ah | well | great | good | cool | nice | just | then | now | already )\b
"""
"""What goes with a yes or a no and adds nothing to it."""
HESITATION = r"""
    \b(?: wait | hold[ ](?:on|up) | hang[ ]on | actually | hm+ | u[mh]+ | er+m? | sorry | oops
        | on[ ]second[ ]thoughts? | for[ ]now | after[ ]all | one[ ](?:sec|second|moment) )\b
"""
"""It may go with a no, but a yes that has it is not plain."""

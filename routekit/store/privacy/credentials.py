"""Finds credentials and identity numbers in text, by their shape or by the words before them."""

import functools
import re
import unicodedata
from itertools import groupby

from routekit.language import secret_words
from routekit.store.privacy.personal import identity_numbers_in

_LAST_WORDS = {label.split()[-1] for label in (*secret_words.CREDENTIALS, *secret_words.NUMBERS)}
# Most requests hold none of these, and then the patterns below are not even compiled.
_HINTS = {
    *"_ : = -[a-z0-9-]{8} bearer akia asia aiza ltai eyj national pin(?![a-z])".split(),
    *_LAST_WORDS - {"pin", "id"},
}
# Grouped by their first letter, they are searched for in a third of the time.
_HINT = re.compile(
    "|".join(
        f"{first}(?:{'|'.join(hint[1:] for hint in hints)})"
        for first, hints in groupby(sorted(_HINTS), key=lambda hint: hint[0])
    )
)
_SHAPES = r"""
    -----BEGIN[A-Z ]{0,20}\ PRIVATE\ KEY[\s\S]*?(?:-----END[A-Z ]{1,40}-----|\Z)
  | (?<![A-Za-z0-9_-])(?:
        (?:sk|glpat|xox[a-z]|xapp|xai|pypi)-(?=[\w-]*[\dA-Z]|\w{20})[\w-]{16,}
      | (?:gh[pousr]|github_pat|hf|npm|gsk|whsec|[sr]k_live|[sr]k_test)_\w{16,}
      | (?:AKIA|ASIA)[A-Z0-9]{16} | LTAI\w{12,} | AIza[\w-]{30,}
      | eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*
    )
"""


def _any_of(labels: list[str]) -> str:
    """A label of three letters must not be the end of another word, as `pin` is of `spin`."""
    apart = (("(?<![a-z])" if len(each) == 3 and each.isascii() else "") + each for each in labels)
    return "|".join(apart).replace(" ", "[ _-]?")


_PASSWORD = _any_of(secret_words.PASSWORDS)
_LABEL = f"(?:{_any_of(secret_words.CREDENTIALS)})"
_LINK = r"(?:is|was|to|as|[是为為]|[改换換设設重][置定]?[成为為])"
_QUOTED = r"""["'“‘「`](?P<quoted>[^"'”’」`\n]{1,200})["'”’」`]"""
_WORD = r"[!-~]{0,999}[!#-&*-+\-/-9=@-Z^_a-z~]"
# What people say of a password, as opposed to what it is.
_STATES = """
    bad blank broken change changed compromised correct empty expired expiring forgotten gone
    hacked incorrect invalid it leaked locked login lost missing needed ok okay old required reset
    right safe secure short stolen strong that this unknown valid weak what work working wrong
"""


@functools.cache
def _patterns() -> list[re.Pattern[str]]:
    labelled = [
        r"://[^\s:/@]{0,200}:(?P<value>[^\s/]{1,200})@",
        r"""(?:bearer|authorization\W{1,4}basic)\ +
            (?P<value>(?=[a-z]*[\d_=]|[\w.-]{16})[\w.~+/=-]{6,})""",
        rf"""{_LABEL}["']?\s{{0,9}}(?:{_LINK}\ ?)?[:=]\s{{0,9}}(?:{_QUOTED}|(?P<value>{_WORD}))""",
        rf"{_LABEL}\ ?{_LINK}\ ?{_QUOTED}",
        # With no colon, only what cannot be an ordinary word.
        rf"""{_LABEL}(?:\ {_LINK}\ |\ |(?=[^ -~]){_LINK}\ ?|(?<=[^ -~])|(?=\d))
             (?=[!-~]{{4}})(?=[!-~]{{0,99}}[\d@$%^*_+\#])(?P<value>{_WORD})""",
        rf"""(?:{_PASSWORD})(?:\ (?:is|to)\ |(?=[^ -~]){_LINK}\ ?)
             (?!(?:{"|".join(_STATES.split())})\b)
             (?P<value>[a-z][a-z-]{{3,99}})(?=\s*$|[^\w\s'-]|\ and\b)""",
        rf"""(?:{_any_of(secret_words.CARD_CODES)})(?:\ (?:code|number))?\ ?(?:{_LINK}|\#)?\ ?
             (?P<value>\d{{3,4}})(?!\d)""",
        # Mistyped, or of a country whose numbers have no checksum.
        rf"""(?:{_any_of(secret_words.NUMBERS)})(?:\ (?:number|no\.?))?\ ?{_LINK}?[:=\#]?\ ?
             (?P<value>[a-z]{{0,2}}\d(?:[ -]?\d){{5,18}}(?:x\b|\(\w\))?)""",
    ]
    flags = re.VERBOSE | re.ASCII
    return [
        re.compile(f"(?P<value>{_SHAPES})", flags),
        *(re.compile(pattern, flags | re.IGNORECASE) for pattern in labelled),
    ]


def credentials_in(text: str) -> list[str]:
    """The credentials, with full-width letters and digits as ordinary ones."""
    text = unicodedata.normalize("NFKC", text)
    found = list(identity_numbers_in(text))
    if _HINT.search(text.lower()):
        matches = (match for pattern in _patterns() for match in pattern.finditer(text))
        found += [match[match.lastgroup or 0] for match in matches]
    return found

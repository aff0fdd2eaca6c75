"""Which text the table's encoder can read."""

import re
from functools import lru_cache

from routekit.language.normalise import HAN
from routekit.lint.subject import Subject
from routekit.matching.encoder.choice import NAMED_MODELS

_LATIN_WORD = re.compile(r"[a-z\xc0-\u024f\u1e00-\u1eff]+", re.IGNORECASE)
_CHINESE = re.compile(f"[{HAN}]")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")


def unreadable(subject: Subject, text: str) -> bool:
    """Whether a good part of the text, and not just a name in it, is lost on the encoder."""
    if text.isascii() or subject.choice in (None, NAMED_MODELS["multilingual"]):
        return False
    if subject.choice in (NAMED_MODELS["english"], NAMED_MODELS["english-large"]):
        lost = _NOT_LATIN
    elif subject.encoder and not _reads_chinese(subject):
        lost = _CHINESE
    else:
        return False
    return 2 * len(lost.findall(text)) > len(_LATIN_WORD.findall(text))


@lru_cache(maxsize=1)
def _reads_chinese(subject: Subject) -> bool:
    """To an English vocabulary, these two words are the same two unknown tokens."""
    refund, parcel = subject.vectors([("退款", False), ("快递", False)])
    return bool(abs(refund - parcel).max() > 1e-4)

"""Yes and no."""

import re

from routekit.language.turns.cues import cue

_LONGEST_REPLY = 200
_PUNCTUATION = re.compile(r"[\s,.!;:~。、'\"“”🙏😊🙂—–-]+")
_DOUBT = re.compile(r"\?|\.\.|。。")


def beside_yes(normalised: str) -> str | None:
    """What a turn says besides agreeing. None if it does not agree, or does so with a doubt or a
    condition."""
    if len(normalised) > _LONGEST_REPLY or _DOUBT.search(normalised):
        return None
    if only_notes(normalised):
        return None
    rest, found = cue("YES").subn(" ", normalised)
    doubts = ("NO", "NEGATION", "HESITATION", "CONDITION", "ENQUIRY", "QUESTION")
    return _bare(rest) if found and not any(cue(name).search(rest) for name in doubts) else None


def only_notes(normalised: str) -> bool:
    """ "Ok, thanks" ends a conversation as often as it agrees."""
    rest, found = cue("NOTED").subn("", normalised[:_LONGEST_REPLY])
    return bool(found and cue("THANKS").search(rest)) and not _bare(rest)


def urged(normalised: str) -> str | None:
    """The verb of a turn such as 删吧, which agrees if that is what the call does."""
    found = cue("URGING").fullmatch(normalised)
    doubts = ("NO", "NEGATION", "HESITATION", "CONDITION", "CALL_OFF")
    if not found or any(cue(name).search(normalised) for name in doubts):
        return None
    return _bare(found[1]) if found[1] else found[2]


def beside_no(normalised: str) -> str | None:
    """What a turn says besides refusing. None if it does not refuse."""
    if len(normalised) > _LONGEST_REPLY:
        return None
    rest, found = cue("NO").subn(" ", normalised)
    rest, called_off = cue("CALL_OFF").subn(" ", rest)
    if not (found or called_off):
        return None
    return _bare(cue("NOTED").sub(" ", cue("HESITATION").sub(" ", rest)))


def _bare(text: str) -> str:
    for name in ("THANKS", "COURTESY", "ECHO"):
        text = cue(name).sub(" ", text)
    return _PUNCTUATION.sub(" ", text).strip()

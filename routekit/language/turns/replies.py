"""Yes and no."""

import re

from routekit.language.turns.cues import cue

_LONGEST_REPLY = 200
_PUNCTUATION = re.compile(r"[\s,.!;:~。、'\"“”🙏😊🙂-]+")
_DOUBT = re.compile(r"\?|\.\.|。。")


def beside_yes(normalised: str) -> str | None:
    """What a turn says besides agreeing. None if it does not agree, or does so in doubt."""
    if len(normalised) > _LONGEST_REPLY or _DOUBT.search(normalised):
        return None
    if cue("THANKS").search(normalised) and not _without_courtesy(cue("NOTED").sub("", normalised)):
        return None  # "Ok, thanks" ends a conversation as often as it agrees.
    rest, found = cue("YES").subn(" ", normalised)
    if not found or cue("NO").search(rest) or cue("HESITATION").search(rest):
        return None
    return _without_courtesy(rest)


def beside_no(normalised: str) -> str | None:
    """What a turn says besides refusing. None if it does not refuse."""
    if len(normalised) > _LONGEST_REPLY:
        return None
    rest, found = cue("NO").subn(" ", normalised)
    return _without_courtesy(cue("HESITATION").sub(" ", rest)) if found else None


def _without_courtesy(text: str) -> str:
    return _PUNCTUATION.sub(" ", cue("COURTESY").sub(" ", cue("THANKS").sub(" ", text))).strip()

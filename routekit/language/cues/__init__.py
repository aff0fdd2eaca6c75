"""The wordings that negate, quote, suppose or only mention, as data. `reach` applies them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from routekit.core.decision import Stance

Reach = Literal["after", "before", "clause", "sentence", "earlier", "context", "itself"]
"""What a cue governs: the rest of its clause, the part before it (or, when it stands alone, the
previous clause), its whole clause, its sentence, everything said earlier, its `context`, or only
its own words."""


@dataclass(frozen=True, eq=False)
class Cue:
    """One family of wordings. In its expressions, white space around a line break is layout."""

    stance: Stance
    reach: Reach
    triggers: str
    """Words or Chinese characters, one of which every match holds. Only then is the cue tried."""
    wording: str
    context: str = ""
    """What must come just before the wording. A keyword that begins here is not governed."""
    unless: str = ""
    """Look-alikes. One hides the wordings that begin with it or inside it."""

    @cached_property
    def expression(self) -> re.Pattern[str]:
        edge = r"\b" if self.triggers.isascii() else ""
        source = f"(?:{self.unless or '(?!)'})|(?:{self.context})(?P<cue>{self.wording})"
        source = re.sub(r"\s*\n\s*", "", source)
        return re.compile(f"{edge}(?:{source}){edge}", re.ASCII)

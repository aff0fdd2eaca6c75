"""The options of `learn` that say where drafts come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from routekit.cli.output import note, print_json, visible
from routekit.cli.views.learning import show_steps
from routekit.core.errors import RoutekitError
from routekit.core.table import Table
from routekit.evaluation.thinness import Language
from routekit.learning.drafting.answers import read_answers
from routekit.learning.drafting.asking import ask_for_drafts
from routekit.learning.drafting.drafts import Drafts
from routekit.learning.drafting.plan import plan
from routekit.learning.drafting.prompts import chat_prompt
from routekit.llm.client import open_llm
from routekit.routing.router import BaseRouter
from routekit.system.files import read_file


@dataclass(frozen=True)
class Drafting:
    answers: Sequence[Path]
    languages: Sequence[Language]
    model: str | None
    partial: bool

    def drafts(self, router: BaseRouter) -> Drafts:
        table = router.table
        if self.answers:
            return read_answers(list(map(read_file, self.answers)), table)
        if not (orders := plan(table, self.languages)):
            return Drafts()
        if not (llm := open_llm(table.settings.llm, self.model)):
            fix = "set ROUTEKIT_LLM, pass --llm MODEL, or print the --prompt for a chat window"
            raise RoutekitError("drafting needs a model", fix)
        return ask_for_drafts(router, llm, orders, show_steps, partial=self.partial)

    def print_prompt(self, table: Table, *, as_json: bool) -> None:
        orders = plan(table, self.languages)
        text, left = chat_prompt(table, orders) if orders else (None, 0)
        if as_json:
            print_json({"prompt": text, "routes_left": left})
        elif text:
            print("\n".join(map(visible, text.split("\n"))))
        if text:
            note("paste this into a chat, save the answer, and give it to `learn --answer FILE`")
        else:
            note("there is nothing to draft: no route is thin, and the table has near-misses")
        if left:
            note(f"{left:,} more routes are thin: after --write, --prompt gives the next ones")

"""One run of `learn`: from traffic, labels and drafts to a proposed change."""

import shlex
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from routekit.cases import read_cases
from routekit.core.cases import Case
from routekit.core.errors import RoutekitError
from routekit.core.table import Table
from routekit.evaluation.advice.advise import advise, sound_edits
from routekit.evaluation.advice.edits import Edit
from routekit.evaluation.suite import DEFAULT_CASES, load_suite
from routekit.evaluation.trial import Track, try_cases, untracked
from routekit.learning.change import Effect, changes_for, effect_of
from routekit.learning.clusters import Cluster, find_clusters
from routekit.learning.drafting.drafts import Drafts
from routekit.learning.drafting.screening import Rejection, screen_drafts
from routekit.learning.labelling import read_labels
from routekit.learning.lessons import Lesson, Lessons
from routekit.learning.screen import Screen
from routekit.learning.selection import choose
from routekit.learning.traffic import Heard, Seen, review
from routekit.learning.unasked import NOT_ASKED, is_unasked
from routekit.llm.endpoint import chat_model
from routekit.routing.requests import known_names
from routekit.routing.router import BaseRouter
from routekit.table.editing.writer import Changes


@dataclass(frozen=True)
class Report:
    requests: int
    """The distinct requests that could be learnt from."""
    left_out: Counter[str]
    added: list[Lesson]
    held: list[Lesson]
    drafts: Drafts | None
    rejected: list[Rejection]
    edits: list[Edit]
    """What `eval` advises, and has measured."""
    to_label: list[Seen]
    clusters: list[Cluster]
    changes: Changes
    effect: Effect | None
    """None if nothing changes."""


class Study:
    def __init__(self, table: Path, golden: Sequence[Path], risky_allowed: Collection[str]) -> None:
        self._path = table
        # With no LLM: learning is about what the table decides by itself, and costs nothing.
        self.router = BaseRouter.load(table, mode="retrieval")
        known_names("route", risky_allowed, self.router.table.by_id)
        self._risky_allowed = risky_allowed
        cases = _golden_cases(golden, self.router.table)
        self._golden = [case for case in cases if case.run is None]
        self._screen = Screen(self.router.table, (case.text for case in cases))
        self.lessons = Lessons(self.router.table, self._screen, risky_allowed)
        self._traffic: list[Seen] = []
        self._edits: list[Edit] = []
        self.to_label: list[Seen] = []

    def take_labels(self, path: Path) -> None:
        for lesson in read_labels(path, self.router.table):
            self.lessons.add(lesson)

    def take_advice(self, model: str | None, track: Track) -> None:
        compiled = self.router.compiled
        results = try_cases(self.router, self._golden)
        with_llm = bool(chat_model(compiled.table.settings.llm.model, model))
        advice = advise(compiled, results, with_llm=with_llm, track=track)
        self._edits = sound_edits(compiled, results, advice)

    def review(self, heard: Iterable[Heard], count: int) -> None:
        self._traffic = review(self.router, heard, self._screen)
        self.to_label = choose(self.router, self._unlabelled(), count)

    def conclude(self, drafts: Drafts | None, track: Track = untracked) -> Report:
        """A model's examples come last, so that a person's label overrules them."""
        lessons = self.lessons
        lessons.add_settled(self._settled())
        rejected = self._take_drafts(drafts.lessons, track) if drafts else []
        changes = changes_for(self._path, lessons, self._edits)
        effect = None
        if changes.texts:
            effect = effect_of(changes, self.router, lessons.taken, self._golden)
        return Report(
            len(self._traffic),
            self._screen.left_out,
            lessons.taken,
            lessons.held,
            drafts,
            rejected,
            self._edits,
            [seen for seen in self.to_label if seen.text not in lessons],
            find_clusters(self.router, self._unlabelled()),
            changes,
            effect,
        )

    def write(self, report: Report) -> None:
        """Refuses a change that sends a golden case to a risky route that was not allowed."""
        golden = report.effect.golden if report.effect else None
        reached = [
            (route, change.after.case)
            for change in (golden.newly_risky if golden else ())
            for route in change.after.unexpected_risky
            if route not in (*change.before.unexpected_risky, *self._risky_allowed)
        ]
        if reached:
            (route, case), others = reached[0], len(reached) - 1
            flags = " ".join(f"--allow-risky {shlex.quote(r)}" for r in sorted(dict(reached)))
            raise RoutekitError(
                f"nothing was written, since this case would newly reach `{route}`"
                + f", and {others} more a risky route" * bool(others),
                f"leave out the examples like it, or accept it with {flags}",
                case.location,
            )
        report.changes.write()

    def _settled(self) -> Iterator[Lesson]:
        """What the LLM settled and the table still cannot, the most frequent first."""
        for seen in sorted(self._traffic, key=lambda seen: -seen.times):
            if seen.llm_route and not seen.decision.chosen:
                if is_unasked(self.router, lesson := Lesson(seen.text, seen.llm_route, "llm")):
                    self._screen.left_out[NOT_ASKED] += 1
                else:
                    yield lesson

    def _take_drafts(self, drafts: list[Lesson], track: Track) -> list[Rejection]:
        new = [d for d in drafts if d.text not in self.lessons and self._screen.admits(d.text)]
        rejections = screen_drafts(self.router, list(dict.fromkeys(new)), track)
        self._screen.left_out.update(rejection.reason for rejection in rejections)
        rejected = {rejection.lesson for rejection in rejections}
        for draft in new:
            if draft not in rejected:
                self.lessons.add(draft)
        return rejections

    def _unlabelled(self) -> list[Seen]:
        return [seen for seen in self._traffic if seen.text not in self.lessons]


def _golden_cases(given: Sequence[Path], table: Table) -> list[Case]:
    if given:
        return load_suite(list(given), table)
    # Beside the table too, or running from another folder would let its cases in as examples.
    folders = [DEFAULT_CASES, table.base / DEFAULT_CASES]
    folder = next(filter(Path.is_dir, folders), None)
    return read_cases(folder) if folder else []

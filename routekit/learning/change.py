"""Lessons as edits to a table's files, and their effect on the golden set."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from routekit.core.cases import Case
from routekit.evaluation.advice.edits import Edit
from routekit.evaluation.comparison import Comparison, compare
from routekit.evaluation.metrics import Share
from routekit.evaluation.trial import try_cases
from routekit.learning.lessons import Lesson, Lessons
from routekit.learning.traffic import decide
from routekit.routing.compiling.compiled import compile_table
from routekit.routing.router import BaseRouter
from routekit.system.cache import cache_key
from routekit.system.files import SourceFile
from routekit.table.editing.writer import Changes, TableEditor


@dataclass(frozen=True)
class Effect:
    now_local: Share
    """Of the requests that the LLM settled, those that the table would decide alike without it."""
    golden: Comparison | None
    accuracy: Share
    """On the golden set, after the change."""


def changes_for(path: Path, lessons: Lessons, edits: Sequence[Edit]) -> Changes:
    """Each example goes at the end of its list, in the file that has its route."""
    editor = TableEditor(path)
    for lesson in lessons.taken:
        if lesson.route is None:
            editor.append_out_of_scope([lesson.text])
        else:
            editor.append_items(lesson.route, lesson.field, [lesson.text])
    for lesson in lessons.overruled:
        editor.remove_item(str(lesson.route), lesson.field, lesson.text)
    for edit in edits:
        edit.write(editor)
    return editor.changes()


def effect_of(
    changes: Changes, before: BaseRouter, lessons: Sequence[Lesson], golden: Sequence[Case]
) -> Effect:
    after = _changed(before, changes)
    settled = [lesson for lesson in lessons if lesson.origin == "llm"]
    decided = zip(settled, decide(after, [lesson.text for lesson in settled]), strict=True)
    now_local = Share.of(decision.chosen == lesson.route for lesson, decision in decided)
    if not golden:
        return Effect(now_local, None, Share())
    results = try_cases(after, golden)
    accuracy = Share.of(result.passed for result in results if not result.case.fuzzy)
    return Effect(now_local, compare("the table", try_cases(before, golden), results), accuracy)


def with_lessons(router: BaseRouter, lessons: Sequence[Lesson]) -> BaseRouter:
    """For a trial: the table with these examples, in memory alone."""
    texts = defaultdict(list)
    for lesson in lessons:
        texts[lesson.route].append(lesson.text)
    table = router.table
    routes = [replace(r, model_examples=(*r.model_examples, *texts[r.id])) for r in table.routes]
    out_of_scope = (*table.out_of_scope, *texts[None])
    table = replace(table, routes=tuple(routes), out_of_scope=out_of_scope, fingerprint="")
    return BaseRouter(replace(router.compiled, table=table), mode="retrieval")


def _changed(router: BaseRouter, changes: Changes) -> BaseRouter:
    source = router.compiled.source
    files = tuple(
        SourceFile(file.name, text.encode())
        if (text := changes.texts.get(Path(file.name)))
        else file
        for file in source.files
    )
    digest = cache_key(source.digest, *changes.texts.values())
    return BaseRouter(compile_table(replace(source, files=files, digest=digest)), mode="retrieval")

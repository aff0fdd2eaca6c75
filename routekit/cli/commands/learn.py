"""routekit learn"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from routekit.cli.evaluating import check_editable
from routekit.cli.options import DEFAULT_TABLE, JsonOption, LLMOption, TableOption, command_app
from routekit.cli.output import note, print_json
from routekit.core.errors import RoutekitError

if TYPE_CHECKING:
    from routekit.learning.study import Study

app = command_app()


class Spoken(StrEnum):
    EN = "en"
    ZH = "zh"


@app.command()
def learn(
    requests: Annotated[
        Path | None,
        typer.Argument(help="Requests, as lines or cases. The default is the table's traces."),
    ] = None,
    table: TableOption = DEFAULT_TABLE,
    count: Annotated[
        int, typer.Option(min=0, max=1000, help="How many requests to choose for labelling.")
    ] = 20,
    ask: Annotated[bool, typer.Option("--ask", help="Label them at a prompt.")] = False,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write them to a .csv file for labelling.")
    ] = None,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add the labelled requests of this file.")
    ] = None,
    draft: Annotated[
        bool,
        typer.Option(
            "--draft", help="Have the LLM draft examples for thin routes, and near-misses."
        ),
    ] = False,
    prompt: Annotated[
        bool, typer.Option("--prompt", help="Only print the drafting prompt, for a chat window.")
    ] = False,
    answer: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Take the drafts from a chat window's saved answer."),
    ] = None,
    language: Annotated[
        list[Spoken] | None,
        typer.Option(help="Draft in this language; may be repeated.  [default: the table's]"),
    ] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="If the LLM fails, go on with the drafts so far.")
    ] = False,
    allow_risky: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID",
            help="Let this risky route gain what the LLM settled, or draw a golden case.",
        ),
    ] = None,
    golden: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="The golden set; may be repeated. The default is evals."),
    ] = None,
    advice: Annotated[
        bool,
        typer.Option(help="With no file and no drafting, also make the edits that eval advises."),
    ] = True,
    limit: Annotated[int, typer.Option(min=1, help="The most requests to read.")] = 50_000,
    write: Annotated[bool, typer.Option("--write", help="Make the change.")] = False,
    llm: LLMOption = None,
    as_json: JsonOption = False,
) -> None:
    """Propose new examples, drafted or from real requests, and show their effect on the golden set.

    --draft has a model write examples for every route that has too few. Of real requests, those
    that the LLM settled become examples, the least sure are offered for labelling, and similar
    unmatched ones are shown as possible new routes. Only --write changes the table.

    Example: routekit learn --draft, and then routekit learn --draft --write
    """
    from routekit.cli.drafting import Drafting
    from routekit.cli.views.learning import report_dict, show_report, show_steps
    from routekit.learning.labelling import check_sheet_path
    from routekit.learning.study import Study

    draft = draft or prompt or bool(answer)
    _refuse(
        ask and not (write or sheet),
        "the answers to --ask would be lost",
        "add --write, or --sheet FILE",
    )
    _refuse(
        prompt and any((answer, write, labels, requests, sheet)),
        "--prompt only prints the prompt",
        "save the chat's answer, then run routekit learn --answer FILE",
    )
    _refuse(
        not draft and any((language, partial)),
        "--language and --partial are for drafting",
        "add --draft",
    )
    check_editable(table)
    if sheet:
        check_sheet_path(sheet)
    study = Study(table, golden or (), allow_risky or ())
    drafting = Drafting(answer or (), [each.value for each in language or ()], llm, partial)
    if prompt:
        drafting.print_prompt(study.router.table, as_json=as_json)
        return
    if labels:
        study.take_labels(labels)
    # A file alone changes nothing else, so that --write makes the change just shown.
    if requests or not (labels or answer) or ask or sheet:
        _review(study, requests, table, limit, count)
    if advice and not any((draft, requests, labels, ask, sheet)):
        study.take_advice(llm, show_steps)
    drafts = drafting.drafts(study.router) if draft else None
    with _labelled(study, ask, sheet):
        report = study.conclude(drafts, show_steps)
        # Shown first, so that a refusal to write comes with its cases.
        if not as_json:
            show_report(report, offer_labelling=not (ask or sheet))
        if write:
            study.write(report)
    if as_json:
        print_json(report_dict(report) | {"written": write and bool(report.changes.texts)})
    for path in report.changes.texts:
        note(f"wrote {path}" if write else f"{path} is not changed: --write makes the change")


def _refuse(mistaken: bool, cause: str, fix: str) -> None:
    if mistaken:
        raise RoutekitError(cause, fix)


def _review(study: "Study", file: Path | None, table: Path, limit: int, count: int) -> None:
    from routekit.learning.traffic import from_file, from_traces

    heard = from_file(file) if file else from_traces(table)
    study.review(islice(heard, limit), count)
    if next(heard, None):
        note(f"read the first {limit:,} requests: --limit reads more")


@contextmanager
def _labelled(study: "Study", ask: bool, sheet: Path | None) -> Iterator[None]:
    """Asks for labels. If the change then fails, the answers are kept in a file."""
    from tempfile import mkdtemp

    from routekit.cli.views.labelling import ask_labels
    from routekit.learning.labelling import write_sheet

    answered = ask_labels(study.router.table, study.to_label) if ask else []
    if sheet and study.to_label:
        write_sheet(sheet, study.to_label, answered)
        note(f"wrote {sheet}: fill in `route`, then run `routekit learn --labels {sheet}`")
    elif sheet:
        note(f"{sheet} is not written: there is nothing to label")
    for lesson in answered:
        study.lessons.add(lesson)
    try:
        yield
    except (RoutekitError, KeyboardInterrupt):
        if answered and not sheet:
            write_sheet(kept := Path(mkdtemp(), "labels.csv"), study.to_label, answered)
            note(f"your answers are kept: routekit learn --labels {kept}")
        raise

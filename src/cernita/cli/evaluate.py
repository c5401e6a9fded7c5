import json
from pathlib import Path
from typing import Annotated

import typer

from cernita.cli.options import AsJson, format_of


def evaluate(
    gold_file: Annotated[Path, typer.Argument(metavar="GOLD", help="An ATE-IT file.")],
    predicted: Annotated[list[Path], typer.Argument(help="A file for each system.")],
    as_json: AsJson = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw a radar chart: .png, .svg or .pdf.")
    ] = None,
    against: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Add the rows of a leaderboard.")
    ] = None,
    train: Annotated[
        list[Path] | None,
        typer.Option(metavar="DATA", help="Give recall on terms seen in this data, and on others."),
    ] = None,
    errors: Annotated[
        bool, typer.Option("--errors", help="Sort the errors by kind, with examples.")
    ] = False,
    bootstrap: Annotated[
        bool, typer.Option("--bootstrap", help="Give intervals, and test each against the first.")
    ] = False,
) -> None:
    """Score predictions as the ATE-IT task does.

    Sentences with terms get micro and type scores; terms with clusters get BCubed.
    """
    from cernita.evaluation import radar
    from cernita.evaluation.report import analysed_reports, report_of
    from cernita.evaluation.systems import TermGold, read_gold, read_published, system_names
    from cernita.readers.labelled import read_labelled

    if plot:
        format_of(plot, radar.SUFFIXES, "--plot")
    gold = read_gold(gold_file)
    systems = list(map(gold.score, predicted, system_names(predicted)))
    published = read_published(against, gold.kinds) if against else []
    if isinstance(gold, TermGold):
        trained = {term for row in read_labelled(train) for term in row.terms} if train else None
        reports = analysed_reports(gold.terms, systems, trained, errors, bootstrap)
    elif train or errors or bootstrap:
        raise typer.BadParameter("--train, --errors and --bootstrap are for terms, not clusters")
    else:
        reports = [report_of(system) for system in systems]
    reports += [report_of(system) for system in published]
    if plot:
        radar.plot_radar(systems + published, plot)
    if as_json:
        print(json.dumps(reports, ensure_ascii=False, indent=2))
    else:
        from cernita.cli.score_tables import show_reports

        show_reports(reports, gold.kinds)

"""`motjuste evaluate runs`."""

from pathlib import Path

import click

from motjuste.cli._options import json_option, output_options
from motjuste.cli._output import check_output_path, print_json, print_table, write_output
from motjuste.errors import MotjusteError


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, read, compare and export the SemDis runs."""
    if context.invoked_subcommand is None:
        context.invoke(list_runs)


@command.command("list")
def list_runs() -> None:
    """List the runs, the newest first."""
    from motjuste.storage.runs import RunStore

    columns = ("id", "created", "name", "model", "items", "best", "oot")
    print_table(
        columns, *([getattr(run, name) for name in columns] for run in RunStore().list_runs())
    )


@command.command("show")
@click.argument("run", type=int)
@click.option("--items", is_flag=True, help="Show each sentence, the worst first; * marks a hit.")
@json_option
def show_run(run: int, items: bool, as_json: bool) -> None:
    """Show a run's report."""
    from motjuste.cli.evaluate._semdis_tables import print_items, print_run_report, run_to_json
    from motjuste.evaluation.runs import load_run

    if items and as_json:
        raise click.UsageError("For the items as data, use `motjuste evaluate runs export`.")
    if as_json:
        print_json(run_to_json(load_run(run)))
    else:
        (print_items if items else print_run_report)(load_run(run))


@command.command("compare")
@click.argument("first", type=int)
@click.argument("second", type=int)
def compare_runs(first: int, second: int) -> None:
    """Compare two runs on the items that they share."""
    from motjuste.cli.evaluate._semdis_tables import print_comparison
    from motjuste.evaluation.report import compare_runs
    from motjuste.evaluation.runs import load_run

    first_run, second_run = load_run(first), load_run(second)
    print_comparison(first_run.info, second_run.info, compare_runs(first_run, second_run))


@command.command("export")
@click.argument("run", type=int, required=False)
@click.option(
    "--format", "kind", type=click.Choice(["csv", "answers"]), default="csv", show_default=True
)
@output_options
def export_run(run: int | None, kind: str, output: Path | None, force: bool) -> None:
    """Write RUN as CSV or official answers; with no RUN, every run's scores."""
    from motjuste.evaluation.export import (
        encode_items_csv,
        encode_official_answers,
        encode_runs_csv,
    )
    from motjuste.evaluation.runs import load_run
    from motjuste.storage.runs import RunStore

    if run is not None:
        data = (encode_items_csv if kind == "csv" else encode_official_answers)(load_run(run))
    elif kind == "csv":
        data = encode_runs_csv(RunStore().list_runs())
    else:
        raise click.UsageError("--format answers requires the argument RUN.")
    check_output_path(output, force)
    write_output(data, output)


@command.command("layers")
@click.argument("run", type=int)
@click.argument("item")
@click.option("--model", metavar="NAME|FOLDER", help="By default, the run's own.")
def show_layers(run: int, item: str, model: str | None) -> None:
    """Show each answer's similarity to ITEM's target, layer by layer."""
    from motjuste.engine import Engine
    from motjuste.evaluation.running import compute_answer_similarities, select_similarity_model
    from motjuste.evaluation.runs import load_run

    stored_run = load_run(run)
    outcome = next(
        (run_outcome for run_outcome in stored_run.outcomes if run_outcome.item.id == item.lower()),
        None,
    )
    if outcome is None or not outcome.answers:
        raise MotjusteError("Run {run} has no answers to an item {item}.", run=run, item=item)
    similarities = compute_answer_similarities(
        Engine(model=model or select_similarity_model(stored_run.info)), outcome
    )
    by_layer = enumerate(zip(*similarities.values(), strict=True), 1)
    print_table(["layer", *similarities], *([layer, *values] for layer, values in by_layer))


@command.command("delete")
@click.argument("runs", type=int, nargs=-1, required=True)
def delete_runs(runs: tuple[int, ...]) -> None:
    """Delete runs permanently."""
    from motjuste.storage.runs import RunStore

    for run in runs:
        RunStore().delete_run(run)

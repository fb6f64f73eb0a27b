"""`motjuste evaluate semdis`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from motjuste.cli._download import ensure_model
from motjuste.cli._options import PATH_TYPE, json_option, method_options, model_options
from motjuste.cli._output import print_json
from motjuste.cli._progress import TerminalProgressBar
from motjuste.engine.settings import Settings
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste.evaluation.runs import BenchmarkRun
    from motjuste.evaluation.semdis import Benchmark


@click.command()
@click.argument("folder", type=PATH_TYPE, required=False)
@click.option(
    "--gold", type=PATH_TYPE, help="Another gold for the same sentences, such as the second."
)
@click.option("--download", is_flag=True, help="Download SemDis 2014, after showing its licence.")
@click.option("--accept-licence", is_flag=True, help="Download without asking.")
@click.option("--answers", type=PATH_TYPE, help="Score another system's answer file.")
@click.option("--grid", is_flag=True, help="Run the published methods over d, α and β.")
@click.option("--limit", type=click.IntRange(1), help="Use only this many items, evenly spread.")
@model_options
@method_options
@json_option
def command(
    folder: Path | None,
    gold: Path | None,
    download: bool,
    accept_licence: bool,
    answers: Path | None,
    grid: bool,
    limit: int | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Score substitutes on SemDis 2014, or on your own set.

    FOLDER holds the sentences and the gold. Each run is kept: see `motjuste evaluate runs`.
    """
    from motjuste.cli.evaluate._semdis_tables import print_grid, print_run_report, run_to_json
    from motjuste.evaluation.runs import save_run, score_answer_file
    from motjuste.evaluation.semdis import read_benchmark

    if answers and grid:
        raise click.UsageError("Give --answers or --grid, not both.")
    if folder and download:
        raise click.UsageError("Give FOLDER or --download, not both.")
    engine_settings = Settings(**settings)
    benchmark = read_benchmark(folder or _get_benchmark_directory(download, accept_licence), gold)
    if benchmark.excluded_ids:
        click.echo(f"Sentences with no gold, left out: {len(benchmark.excluded_ids)}.", err=True)
    if limit:
        benchmark = benchmark.sample_items(limit)
    runs = (
        [score_answer_file(benchmark, answers)]
        if answers
        else _run_evaluation(benchmark, engine_settings, grid)
    )
    try:
        runs = [save_run(run) for run in runs]
    finally:
        # Print the scores even if storing the runs fails: they may have taken an hour.
        if as_json:
            reports = list(map(run_to_json, runs))
            print_json(reports if grid else reports[0])
        elif grid:
            print_grid(runs)
        else:
            print_run_report(runs[0])


def _get_benchmark_directory(download: bool, is_licence_accepted: bool) -> Path:
    from motjuste.evaluation.semdis import downloading

    if download:
        click.echo(downloading.LICENCE_NOTICE, err=True)
        if not is_licence_accepted:
            click.confirm("Download it on these terms?", abort=True, err=True)
        return downloading.download_benchmark()
    if directory := downloading.find_downloaded_benchmark():
        return directory
    raise MotjusteError("SemDis has not been downloaded. Give FOLDER, or add --download.")


def _run_evaluation(benchmark: "Benchmark", settings: Settings, grid: bool) -> "list[BenchmarkRun]":
    from motjuste.evaluation.running import evaluate, evaluate_grid

    ensure_model(settings.model, "modern")
    with TerminalProgressBar("SemDis") as bar:
        if grid:
            return evaluate_grid(benchmark, settings, bar.update_progress)
        run = evaluate(benchmark, settings, bar.update_progress)
        return [run] if run else []

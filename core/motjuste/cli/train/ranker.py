"""`motjuste train ranker`."""

from pathlib import Path
from typing import Any

import click

from motjuste.cli._download import ensure_model
from motjuste.cli._options import PATH_TYPE, force_option, json_option, model_options
from motjuste.cli._output import check_output_path, print_json, print_table
from motjuste.cli._progress import TerminalProgressBar
from motjuste.engine import Engine


@click.command()
@click.argument("folder", type=PATH_TYPE)
@click.option("--gold", type=PATH_TYPE, help="Another gold for the sentences.")
@model_options
@click.option("-o", "--output", type=PATH_TYPE, help="Write the weights here.")
@click.option("--dry-run", is_flag=True, help="Report the scores and keep no weights.")
@force_option
@json_option
def command(
    folder: Path,
    gold: Path | None,
    output: Path | None,
    dry_run: bool,
    force: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Fit the hybrid method's weights for a model.

    FOLDER holds a SemDis set. Scores are cross-validated by target word. Without -o, the weights
    serve that model from now on.
    """
    from motjuste.evaluation.measures import average_measures
    from motjuste.evaluation.semdis import read_benchmark
    from motjuste.storage.directories import create_private_directory
    from motjuste.substitution.ranker import get_user_ranker_path
    from motjuste.training.ranker import train_ranker

    engine = Engine(**settings)
    benchmark = read_benchmark(folder, gold)
    check_output_path(output, force)
    ensure_model(engine.settings.model, "modern")
    with TerminalProgressBar("Fitting") as bar:
        result = train_ranker(engine, benchmark, bar.update_progress)
    model, word_count = result.ranker.model, len(result.ranker.words)
    measures_by_model = {"none": result.lexicon_measures} | (
        {model: result.hybrid_measures} if result.hybrid_measures else {}
    )
    scores = {name: average_measures(measures) for name, measures in measures_by_model.items()}
    if as_json:
        json_scores = {name: mean_measures._asdict() for name, mean_measures in scores.items()}
        print_json({"items": len(benchmark.items), "words": word_count, "scores": json_scores})
    else:
        click.echo(
            f"{len(benchmark.items)} items, leaving out each of {word_count} words in turn\n"
        )
        header = "Model", "BEST", "OOT", "raw BEST", "raw OOT"
        print_table(header, *((name, *measures) for name, measures in scores.items()))
    if not dry_run:
        path = output or get_user_ranker_path(model)
        if not output:
            create_private_directory(path.parent)
        result.ranker.write_json(path)
        click.echo(f"The weights are in {path}.", err=True)

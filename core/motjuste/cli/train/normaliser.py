"""`motjuste train normaliser`."""

from itertools import count
from pathlib import Path

import click

from motjuste.cli._options import PATH_TYPE, force_option, level_option, output_directory_option
from motjuste.cli._output import check_output_path
from motjuste.cli._progress import TerminalProgressBar


@click.command()
@click.argument("pairs", nargs=-1, required=True, type=PATH_TYPE)
@output_directory_option
@level_option
@force_option
def command(pairs: tuple[Path, ...], output: Path, level: str, force: bool) -> None:
    """Adapt the normaliser to your own parallel lines.

    PAIRS are files, or folders of .tsv files. Each line holds an original, a tab, and its
    normalised form.
    """
    from motjuste.documents import write_atomically
    from motjuste.evaluation.pairs import read_pairs
    from motjuste.normalisation.model import get_model_path

    path = get_model_path(output, level)
    if output.exists():
        check_output_path(path, force)
    lines = read_pairs(pairs)

    # Bad input is refused before torch, which takes seconds, is imported.
    from motjuste.training.normaliser.adaptation import adapt_normaliser, build_parallel_examples
    from motjuste.training.normaliser.trainer import STAGE_COUNT

    examples = build_parallel_examples(lines)
    output.mkdir(parents=True, exist_ok=True)
    with TerminalProgressBar("Training") as bar:
        stage_counter = count(1)
        bar.update_progress(0, STAGE_COUNT)
        model = adapt_normaliser(
            level, examples, lambda: bar.update_progress(next(stage_counter), STAGE_COUNT)
        )
    write_atomically(path, model.to_bytes())
    click.echo(
        f"Learned from {len(examples):,} of {len(lines):,} lines. "
        f"Use it with: motjuste normalise FILE --level {level} --normaliser {output}",
        err=True,
    )

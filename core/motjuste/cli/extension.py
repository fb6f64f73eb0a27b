"""`motjuste extension`."""

from pathlib import Path

import click

from motjuste.cli._options import PATH_TYPE, force_option
from motjuste.cli._output import check_output_path, write_output


@click.command()
@click.option(
    "-o",
    "--output",
    type=PATH_TYPE,
    default="motjuste.oxt",
    show_default=True,
    help="The file to write.",
)
@force_option
def command(output: Path, force: bool) -> None:
    """Build the extension for LibreOffice Writer.

    It starts this installation of motjuste. Open the file with LibreOffice to install it.
    """
    from motjuste.extension import build_extension

    check_output_path(output, force)
    write_output(build_extension(), output)
    click.echo(f"Open {output} with LibreOffice to install it, then restart LibreOffice.", err=True)

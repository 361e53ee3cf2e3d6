"""The command line. It holds no logic: each command is one public Python call."""

import sys
from typing import Annotated

import typer

import jatlas
from jatlas.cli import (
    build_commands,
    change_commands,
    evaluate_command,
    export_command,
    fetch_commands,
    journal_commands,
    listing_commands,
    people_command,
    web_commands,
)
from jatlas.cli.flags import FLAGS
from jatlas.cli.process import tune_process
from jatlas.runtime.watch import current_wording

app = typer.Typer(
    help="Map scholarly journals from bibliographic exports, editorial boards and usage logs. Start with: jatlas app",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (
    web_commands,
    build_commands,
    listing_commands,
    journal_commands,
    people_command,
    evaluate_command,
    change_commands,
    export_command,
):
    app.add_typer(commands.app)
app.add_typer(fetch_commands.app, name="fetch")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"jatlas {jatlas.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def _to_standard_error(message: "jatlas.Notice | jatlas.JatlasError", opening: str = "") -> None:
    from jatlas.cli.text_table import printable

    print(opening + printable(message.worded(current_wording())), file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    tune_process()
    with jatlas.Watch(on_notice=_to_standard_error, wording=FLAGS):
        try:
            app(arguments, prog_name="jatlas")
        except jatlas.JatlasError as error:
            _to_standard_error(error, "Error: ")
            sys.exit(2)

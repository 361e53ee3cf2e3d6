"""app and serve: the web interface."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import jatlas
from jatlas.cli.flags import FLAGS
from jatlas.cli.help import Commands
from jatlas.cli.options import Folder, Subjects
from jatlas.cli.output import say
from jatlas.web.defaults import APP_PORT, LOOPBACK, PROJECTS, REQUESTS_A_MINUTE, SITE_PORT, SITE_TITLE

app = Commands()


@app.command("app")
def open_app(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where your projects lie.")] = Path(PROJECTS),
    port: Annotated[int | None, Option(metavar="N", help=f"By default {APP_PORT}, or else a free one.")] = None,
    browser: Annotated[bool, Option(help="Open the interface in your browser.")] = True,
) -> None:
    """Do the whole job in your browser, on this computer alone."""
    with jatlas.Watch(on_notice=_print):
        jatlas.app(folder, port=port, browser=browser)


@app.command()
def serve(
    folder: Folder,
    host: Annotated[str, Option(metavar="ADDRESS", help="0.0.0.0 lets other computers connect.")] = LOOPBACK,
    port: Annotated[int, Option(metavar="N", help="0 takes a free one.")] = SITE_PORT,
    subjects: Subjects = None,
    journals: Annotated[Path | None, Option(metavar="FILE", help="Columns such as fees, to filter by.")] = None,
    title: Annotated[str, Option(metavar="TEXT", help="The name of the site.")] = SITE_TITLE,
    prefix: Annotated[str, Option(metavar="PATH", help="Such as /journals, if the proxy passes it on.")] = "",
    rate: Annotated[int, Option(metavar="N", help="Requests a minute for each reader.")] = REQUESTS_A_MINUTE,
) -> None:
    """Publish an atlas for readers, read-only: pages and JSON."""
    with jatlas.Watch(on_notice=_print):
        jatlas.serve(
            folder, host=host, port=port, subjects=subjects, journals=journals, title=title, prefix=prefix, rate=rate
        )


def _print(notice: jatlas.Notice) -> None:
    """The address is these commands' result."""
    say(notice.worded(FLAGS))

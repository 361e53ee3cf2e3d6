"""One self-contained HTML file from a template, with its styles and scripts inside."""

import base64
import hashlib
import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path, PureWindowsPath

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from jatlas.identity.journals.title_case import readable
from jatlas.notices import PLAIN, Notice, counted
from jatlas.report.compiled_templates import CompiledTemplates

UNDEFINED = "–"


def write_page(template: str, styles: Sequence[str] = (), scripts: Sequence[str] = (), **values: object) -> str:
    """Fill a template. Its policy lets the browser run these scripts and no other, and fetch nothing."""
    script = joined("scripts", ["tables", *scripts], "js")
    policy = (
        f"default-src 'none'; script-src {script_source(script)}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    style = joined("styles", ["page", "tables", "charts", *styles], "css")
    page = environment().get_template(template)
    return page.render(policy=Markup(policy), style=Markup(style), script=Markup(script), **{"basis": None} | values)


def joined(folder: str, names: Sequence[str], suffix: str, package: str = "jatlas.report") -> str:
    return "\n".join((files(package) / folder / f"{name}.{suffix}").read_text("utf-8") for name in names)


def script_source(script: str) -> str:
    """How a policy names the one script that may run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _number(pattern: str) -> Callable[[float | None], str]:
    def written(value: float | None) -> str:
        return UNDEFINED if value is None or math.isnan(value) else format(value, pattern).replace("-", "−")

    return written


def file_name(path: str | None) -> str:
    """A mailed page should not show its author's folders. A Windows path splits at either kind of slash."""
    return PureWindowsPath(path or "").name


def worded(notice: Notice) -> str:
    """As a sentence. One that opens with a fact, such as a file's name, keeps its spelling."""
    text = notice.worded(PLAIN)
    return text if notice.finding.startswith("{") else sentence(text)


def sentence(text: str) -> str:
    """Unlike `capitalize`, this keeps the later capitals."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[object]) -> str:
    """Items as a sentence lists them: a, b and c."""
    words = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


@cache
def environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("jatlas.report"),
        bytecode_cache=CompiledTemplates(Path(__file__)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "allow_nan": False, "separators": (",", ":")}
    environment.filters |= {
        "whole": _number(",.0f"),
        "decimal": _number("z.2f"),
        "precise": _number("z.3f"),
        "percent": _number("z.0%"),
        "fine_percent": _number("z.1%"),
        "numeric": "#{}".format,
        "plain": _number("g"),
        "file_name": file_name,
        "counted": counted,
        "worded": worded,
        "sentence": sentence,
        "listed": listed,
        "readable": lru_cache(maxsize=20_000)(readable),
    }
    return environment

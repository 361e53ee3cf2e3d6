"""Help for people who do not program: without Python's types, and with no summary cut short."""

from collections.abc import Callable
from typing import Any

from typer import Typer
from typer.core import TyperArgument, TyperCommand, TyperOption


class Commands(Typer):
    def command(self, *names: Any, **options: Any) -> Callable[[Callable[..., Any]], Any]:
        return super().command(*names, cls=_PlainCommand, **options)


class _PlainCommand(TyperCommand):
    def get_short_help_str(self, limit: int = 0) -> str:
        return (self.help or "").partition(". ")[0].removesuffix(".") + "."

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [_name(each) if each.required else f"[{_name(each)}]" for each in self._arguments()]
        options = [each for each in self.params if isinstance(each, TyperOption) and each.required]
        return [*arguments, *(f"{min(each.opts, key=len)} {_name(each)}" for each in options), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments = [(_name(each), record[1]) for each in self._arguments() if (record := each.get_help_record(ctx))]
        options = [each.get_help_record(ctx) for each in self.get_params(ctx) if isinstance(each, TyperOption)]
        for heading, rows in ("Arguments", arguments), ("Options", options):
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[TyperArgument]:
        return [each for each in self.params if isinstance(each, TyperArgument)]


def _name(parameter: TyperArgument | TyperOption) -> str:
    return parameter.metavar or str(parameter.name).upper()

"""Reads the values of options, and refuses what cannot be used."""

from pathlib import Path

import click

from kb.versions import Version, VersionError
from scanner.engine.reports.formats import FORMATS
from scanner.engine.reports.wording import plain


class Refusal(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(plain(message))


def version(context: click.Context, parameter: click.Parameter, text: str | None) -> Version | None:
    try:
        return None if text is None else Version.parse(text)
    except VersionError as error:
        raise click.BadParameter(str(error)) from error


def module_map(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Path]:
    split = [pair.rpartition("=") for pair in pairs]
    for source, _, path in split:
        if not source or not Path(path).is_dir():
            raise click.BadParameter(f"{path} is not a folder." if source else "Write it as SOURCE=PATH.")
    return {source: Path(path) for source, _, path in split}


def outputs(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[Path, str]:
    split = [pair.partition("=") for pair in pairs]
    if not all(name in FORMATS and path for name, _, path in split):
        raise click.BadParameter(f"Write it as FORMAT=FILE. The formats are {', '.join(FORMATS)}.")
    return {Path(path): name for name, _, path in split}

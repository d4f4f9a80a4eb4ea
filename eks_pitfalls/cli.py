"""The command line. Only `serve` and `manage` load Django."""

from __future__ import annotations

import io
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from kb import catalogue
from kb.entry import Severity
from kb.versions import Version, VersionError
from scanner.engine.inputs.sources import PASTE_NAME, Folder, Source, UnusableInputError, Upload
from scanner.engine.reports.wording import plain
from scanner.engine.version import __version__

EXIT_FINDINGS, EXIT_UNUSABLE, EXIT_INCOMPLETE = 1, 2, 3


class Refusal(click.ClickException):
    exit_code = EXIT_UNUSABLE


def _version(context: click.Context, parameter: click.Parameter, text: str | None) -> Version | None:
    try:
        return None if text is None else Version.parse(text)
    except VersionError as error:
        raise click.BadParameter(str(error)) from error


def _module_map(
    context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, Path]:
    split = [pair.rpartition("=") for pair in pairs]
    for source, _, path in split:
        if not source or not Path(path).is_dir():
            raise click.BadParameter(f"{path} is not a folder." if source else "Write it as SOURCE=PATH.")
    return {source: Path(path) for source, _, path in split}


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="eks-pitfalls")
def main() -> None:
    """Find the traps of terraform-aws-modules/eks/aws in a repository, a plan or an error."""


@main.command()
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path)
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "sarif", "markdown", "junit", "gitlab", "github"]),
    default="text",
    show_default=True,
)
@click.option(
    "--fail-on",
    type=click.Choice([*(severity.value for severity in Severity), "never"]),
    default="high",
    show_default=True,
    help="Exit 1 for a certain or likely finding of this severity or worse.",
)
@click.option("--allow-incomplete", is_flag=True, help="Do not exit 3 when part of the input was not read.")
@click.option(
    "--var-file", "var_files", multiple=True, metavar="FILE", help="Take values from this tfvars file."
)
@click.option(
    "--module-version", callback=_version, metavar="VERSION", help="Check as this release of the module."
)
@click.option(
    "--root", metavar="FOLDER", help="Check only this root of the repository; a plan belongs to it."
)
@click.option(
    "--module-map",
    multiple=True,
    callback=_module_map,
    metavar="SOURCE=PATH",
    help="Read the remote module SOURCE from the folder PATH.",
)
def scan(
    paths: tuple[Path, ...],
    output_format: str,
    fail_on: str,
    allow_incomplete: bool,
    var_files: tuple[str, ...],
    **options: Any,
) -> None:
    """Scan folders, archives, .tf files, plans and logs. "-" reads standard input.

    Exits 1 for a finding, 3 for an incomplete scan, 2 for unusable input, and otherwise 0.
    """
    from scanner.engine import scan as engine
    from scanner.engine.options import Options
    from scanner.engine.policy import gate
    from scanner.engine.reports.formats import FORMATS
    from scanner.engine.reports.json_report import to_json
    from scanner.engine.reports.text_report import to_text

    with ExitStack() as files:
        try:
            chosen = tuple(
                _upload(Path(f), Path(f).name, files) if Path(f).is_file() else f for f in var_files
            )
            report = engine.scan(_sources(paths, files), Options(var_files=chosen, **options))
        except UnusableInputError as error:
            raise Refusal(plain(error.message)) from error
    document = to_json(report)
    click.echo(
        to_text(document) if output_format == "text" else FORMATS[output_format].render(document), nl=False
    )
    if fail_on != "never" and gate.fails(document, Severity(fail_on)):
        sys.exit(EXIT_FINDINGS)
    if fail_on != "never" and not (report.complete or allow_incomplete):
        sys.exit(EXIT_INCOMPLETE)


def _sources(paths: tuple[Path, ...], files: ExitStack) -> list[Source]:
    """Loose files are named relative to the folder that they share."""
    loose = [path for path in dict.fromkeys(paths) if str(path) != "-" and not path.is_dir()]
    shared = os.path.commonpath([path.absolute().parent for path in loose]) if loose else ""
    sources: list[Source] = [Folder(path) for path in dict.fromkeys(paths) if path.is_dir()]
    sources += (_upload(path, path.absolute().relative_to(shared).as_posix(), files) for path in loose)
    if Path("-") in paths:
        sources.append(Upload(PASTE_NAME, io.BytesIO(sys.stdin.buffer.read())))
    return sources


def _upload(path: Path, name: str, files: ExitStack) -> Upload:
    try:
        stream = files.enter_context(path.open("rb"))
        # A pipe, as in <(terraform show -json tfplan), can be read only once.
        return Upload(name, stream if stream.seekable() else io.BytesIO(stream.read()))
    except OSError as error:
        raise Refusal(plain(f"{path} cannot be read: {error.strerror}.")) from error


@main.command("list")
@click.option(
    "--module-version", callback=_version, metavar="VERSION", help="Only those that affect this release."
)
def list_pitfalls(module_version: Version | None) -> None:
    """List the known pitfalls, worst first."""
    entries = catalogue.narrow(catalogue.entries(), version=module_version)
    width = max((len(entry.slug) for entry in entries), default=0)
    for entry in entries:
        click.echo(f"{entry.severity:<8}  {entry.slug:<{width}}  {entry.title}")


@main.command()
@click.argument("slug")
def explain(slug: str) -> None:
    """Print a pitfall's entry, as Markdown."""
    try:
        entry = catalogue.get(slug)
    except catalogue.UnknownPitfallError as error:
        raise Refusal(str(error)) from error
    click.secho(f"# {entry.title}", bold=True)
    click.echo(f"\n{entry.summary}\n\nSeverity: {entry.severity}. Evidence: {entry.evidence}.")
    for section in entry.sections:
        click.secho(f"\n## {section.heading}\n", bold=True)
        click.echo(section.markdown)


@main.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="On anything but loopback, scans need sign-in."
)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--data-dir", type=click.Path(file_okay=False, path_type=Path), help="Where scans are kept.")
def serve(host: str, port: int, data_dir: Path | None) -> None:
    """Run the site and a worker until Ctrl-C."""
    from eks_pitfalls import serve as server

    sys.exit(server.serve(host, port, data_dir))


@main.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands, such as migrate or createsuperuser."""
    from eks_pitfalls import management

    management.run(list(arguments))

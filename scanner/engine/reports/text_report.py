"""Reports for a terminal."""

import textwrap
from collections.abc import Iterator

import click

from scanner.engine.reports import verdicts
from scanner.engine.reports.json_report import JsonObject

_WIDTH = 110
_MOST_INSTANCES = 5
_COLOURS = {
    "critical": "red",
    "high": "red",
    "medium": "yellow",
    "low": "cyan",
    "danger": "red",
    "review": "yellow",
    "clear": "green",
}


def plain(text: object) -> str:
    """Names from an input must not move the cursor, start a line or turn text around."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))


def to_text(report: JsonObject) -> str:
    """With colour codes, which click.echo drops when the output is not a terminal."""
    sections = [
        _verdict(report),
        *map(_finding, report["findings"]),
        *(_change(change) for change in _changes_to_show(report)),
        *(_diagnosis(diagnosis) for diagnosis in report["diagnostics"] if not _is_sure(diagnosis)),
        _skipped(report),
        _modules(report),
    ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _wrapped(label: str, text: str, indent: int = 3) -> str:
    start = " " * indent + label
    return textwrap.fill(
        plain(text),
        _WIDTH,
        initial_indent=start,
        subsequent_indent=" " * len(start),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _heading(label: str, text: str) -> str:
    padded = f"{label}  "
    return (
        click.style(padded, fg=_COLOURS.get(label.split()[-1]), bold=True)
        + _wrapped(padded, text, 0)[len(padded) :]
    )


def _verdict(report: JsonObject) -> Iterator[str]:
    headline = click.style(
        verdicts.HEADLINES[report["verdict"]], fg=_COLOURS.get(report["verdict"]), bold=True
    )
    yield f"{headline}. {verdicts.explanation(report)}"
    if not report["complete"]:
        yield click.style(verdicts.INCOMPLETE, fg="yellow", bold=True)


def _place(location: JsonObject | None) -> str:
    return f"{location['file']}:{location['line']}" if location else ""


def _chain(steps: list[JsonObject]) -> Iterator[str]:
    for number, step in enumerate(steps):
        notes = ", ".join(filter(None, ["inferred" * step["inferred"], _place(step["location"])]))
        repeats = number > 0 and step["address"] == steps[number - 1]["address"]
        sentence = f"{'it' if repeats else step['address']} {step['what']}"
        yield _wrapped("-> " if number else "", sentence + (f"  [{notes}]" if notes else ""))


def _finding(finding: JsonObject) -> Iterator[str]:
    is_possible = finding["confidence"] == "possible"
    yield _heading("possibly " * is_possible + finding["severity"], finding["message"])
    where = [
        _place(finding["location"]) or finding["input"],
        finding["address"],
        f"root {finding['root']}" if finding["root"] not in (None, ".") else "",
        finding["environment"] and f"environment {finding['environment']}",
        finding["confidence"],
    ]
    yield _wrapped("at: ", ", ".join(filter(None, where)))
    yield from _chain(finding["chain"])
    if len(instances := finding["instances"]) > 1:
        yield from (
            _wrapped("hits: " if n == 0 else " " * 6, i) for n, i in enumerate(instances[:_MOST_INSTANCES])
        )
        if len(instances) > _MOST_INSTANCES:
            yield _wrapped(" " * 6, f"and {len(instances) - _MOST_INSTANCES} more")
    yield _wrapped("fix: ", finding["fix"])
    yield _wrapped("more: ", f"eks-pitfalls explain {finding['pitfall']}")


def _changes_to_show(report: JsonObject) -> list[JsonObject]:
    return [c for c in report["changes"] if not c["pitfalls"]]


def _change(change: JsonObject) -> Iterator[str]:
    yield _heading(change["action"], change["address"] + (f", in {change['root']}" if change["root"] else ""))
    yield from _chain(change["chain"])


def _is_sure(diagnosis: JsonObject) -> bool:
    return any(candidate["confidence"] != "possible" for candidate in diagnosis["candidates"])


def _diagnosis(diagnosis: JsonObject) -> Iterator[str]:
    yield _heading("error", diagnosis["summary"])
    yield from _chain(diagnosis["cycle"])
    if diagnosis["candidates"]:
        yield _wrapped("may be: ", ", ".join(candidate["pitfall"] for candidate in diagnosis["candidates"]))
    else:
        yield _wrapped("", "No known pitfall matches this error.")
    if diagnosis["check"]:
        yield _wrapped("check: ", diagnosis["check"])
    if diagnosis["nearest"]:
        yield _wrapped("nearest entries: ", ", ".join(entry["pitfall"] for entry in diagnosis["nearest"]))


def _skipped(report: JsonObject) -> Iterator[str]:
    for skip in report["skipped"]:
        place = skip["file"] + (f":{skip['line']}" if skip["line"] else "")
        yield _heading("not read" if skip["relevant"] else "note", f"{place}: {skip['reason']}")


def _modules(report: JsonObject) -> Iterator[str]:
    versions = dict.fromkeys(module["version"] for module in report["modules"] if module["version"])
    if versions:
        yield click.style(_wrapped("", f"Checked as module release {', '.join(versions)}.", 0), dim=True)

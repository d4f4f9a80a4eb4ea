"""The formats of a report, by their public names. Each is made from the JSON report alone."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import click

from scanner.engine.reports import github, gitlab, junit, markdown, sarif
from scanner.engine.reports.json_report import JsonObject
from scanner.engine.reports.text_report import to_text


@dataclass(frozen=True)
class Format:
    label: str
    render: Callable[[JsonObject], str]
    media_type: str
    suffix: str
    marks_lines: bool = False  # its reader looks files up from the top of the git repository


FORMATS: Mapping[str, Format] = {
    "text": Format("Text", lambda report: click.unstyle(to_text(report)), "text/plain", ".txt"),
    "json": Format("JSON", lambda report: json.dumps(report, indent=2) + "\n", "application/json", ".json"),
    "sarif": Format("SARIF", sarif.render, "application/sarif+json", ".sarif", marks_lines=True),
    "markdown": Format("Markdown", markdown.render, "text/markdown", ".md"),
    "junit": Format("JUnit", junit.render, "application/xml", ".xml"),
    "gitlab": Format(
        "GitLab code quality", gitlab.render, "application/json", ".gitlab.json", marks_lines=True
    ),
    "github": Format("GitHub annotations", github.render, "text/plain", ".github.txt", marks_lines=True),
}

"""Every entry is in the documented format, and the scanner agrees with its examples."""

import re

import pytest

from kb import catalogue
from kb.entry import DIFF_MARKER, SECTIONS
from kb.versions import Constraint
from scanner.engine.inputs.sources import Folder
from scanner.engine.scan import scan

pytestmark = pytest.mark.parametrize("entry", catalogue.entries(), ids=lambda entry: entry.slug)
SLUG = r"[a-z0-9]+(-[a-z0-9]+)*"


def test_has_every_section_in_order(entry):
    assert tuple(section.heading for section in entry.sections) == SECTIONS
    assert all(section.markdown for section in entry.sections)


def test_front_matter_is_complete(entry):
    assert re.fullmatch(SLUG, entry.slug)
    assert re.fullmatch(SLUG, entry.category)
    assert entry.summary.endswith(".")
    assert entry.versions
    assert all(Constraint.parse(span).lowest() is not None for span in entry.versions)
    assert entry.keywords
    assert all(isinstance(keyword, str) for keyword in entry.keywords)
    assert 3 <= len(entry.chain) <= 6


def test_the_fix_shows_the_diff_of_the_examples(entry):
    assert entry.body.count(DIFF_MARKER) == 1
    assert entry.fix_diff
    assert entry.fix_diff in dict(entry.sections)["The fix"]


def test_links_lead_to_other_entries(entry):
    others = {other.url for other in catalogue.entries()} - {entry.url}
    assert set(re.findall(r"\]\(((?!https://)[^)]*)\)", entry.body)) <= others


def test_names_its_sources(entry):
    assert "](https://" in dict(entry.sections)["Sources"]


def test_bad_example_triggers_it(entry):
    report = scan([Folder(entry.folder / "bad")])
    assert entry.slug in {finding.pitfall for finding in report.findings}


def test_good_example_triggers_nothing(entry):
    report = scan([Folder(entry.folder / "good")])
    assert [finding.pitfall for finding in report.findings] == []
    assert report.complete

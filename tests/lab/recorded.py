from kb import catalogue
from tools.lab import scenario


def scenarios_of(entry):
    return [scenario.load(path) for path in scenario.paths_in(entry.folder)]


SCENARIOS = [it for entry in catalogue.entries() for it in scenarios_of(entry)]


def slugs_of(step, form=None):
    """Those expected in one form of the output, "text" or "json", or else in either."""
    parts = (item.partition(" ") for item in step.scan or ())
    return [slug for slug, _, only in parts if form is None or only in ("", f"({form})")]

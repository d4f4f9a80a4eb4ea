from kb import catalogue
from tools.lab import scenario


def scenarios_of(entry):
    return [scenario.load(path) for path in scenario.paths_in(entry.folder)]


JSON_ONLY = " (json)"
SCENARIOS = [it for entry in catalogue.entries() for it in scenarios_of(entry)]


def slugs_of(step):
    return [slug.removesuffix(JSON_ONLY) for slug in step.scan or ()]

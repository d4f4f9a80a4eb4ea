from dataclasses import replace

from kb import catalogue, signatures
from kb.entry import Entry
from tools.bench.harness import PROJECT
from tools.wheel_hook import _entries_as_json


def test_the_wheel_s_entries_load_as_the_checkout_s_do(tmp_path):
    made = list(_entries_as_json(PROJECT, tmp_path))
    assert len(made) > len(catalogue.slugs())
    for path in made:
        entry = catalogue.get(path.parent.name)
        assert path.read_text() != (entry.folder / path.name).read_text()
        if path.suffix == ".md":
            assert replace(Entry.load(path.parent), folder=entry.folder) == entry
        else:
            assert repr(signatures.load(path)) == repr(signatures.load(entry.folder / path.name))

"""A short, seeded run of what tests/soak/test_fuzz.py runs at length, and inputs that are cut or damaged."""

from random import Random

import pytest

from tests.guards.archives import tarred, zipped
from tests.guards.fuzzing import FILES, TARGETS, contents

_MARKS = b'\0\xff\n\r"\\[]{}()<>:=#*&!/.-9 '


def changed(data, random):
    for _ in range(random.randint(1, 4)):
        start, source = random.randint(0, len(data)), random.randint(0, len(data))
        inserted = random.choice([bytes(random.choices(_MARKS, k=2)), data[source : source + 40], b""])
        data = data[:start] + inserted + data[start + random.choice([0, len(inserted), 10]) :]
    return data


@pytest.mark.parametrize("name", TARGETS)
def test_a_changed_input_is_read_or_refused(name):
    (check, seeds), random = TARGETS[name], Random(name)
    for _ in range(60):
        check(changed(random.choice(seeds), random))


@pytest.mark.parametrize("archive", [zipped(FILES), tarred(FILES), tarred(FILES, mode="w")], ids=range(3))
def test_a_cut_archive_is_never_taken_for_a_whole_one(archive):
    whole = contents(archive)
    assert whole.keys() == FILES.keys()
    for length in range(300, len(archive), 1 + len(archive) // 1000):
        assert contents(archive[:length]) in (None, whole)


@pytest.mark.parametrize("archive", [zipped(FILES), tarred(FILES)], ids=["zip", "tar.gz"])
def test_a_damaged_byte_never_loses_or_changes_a_file_in_silence(archive):
    whole = contents(archive)
    for place in range(4, len(archive)):
        damaged = archive[:place] + bytes([archive[place] ^ 0xFF]) + archive[place + 1 :]
        assert contents(damaged) in (None, whole), place

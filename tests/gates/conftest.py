from functools import partial

import pytest

from tests.gates import inputs


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into an empty repository, which is the current folder."""
    top = tmp_path / "repository"
    (top / ".git").mkdir(parents=True)
    monkeypatch.chdir(top)
    return partial(inputs.write, top)

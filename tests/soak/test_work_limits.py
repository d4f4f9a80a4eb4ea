import pytest

from tests.engine.runaways import RUNAWAYS, assert_stopped_by, scan_under_caps


@pytest.mark.parametrize("name", RUNAWAYS)
def test_the_default_limits_stop_it_within_the_caps(name, tmp_path):
    limit, files = RUNAWAYS[name]
    seconds = 45 if name == "many roots" else 15
    assert_stopped_by(limit, scan_under_caps(tmp_path, files(), seconds, megabytes=512))

import pytest

from tests.rules.access_support import CLUSTER, FLAG, aws_auth, entry, in_code, in_plan, planned
from tests.support import change, confidences, eks, scan_text

SLUG = "authentication-mode-one-way"
BOTH = "API_AND_CONFIG_MAP"
SUBMODULE = eks("20.37.2", 'aws_auth_roles = [{ rolearn = "a" }]', "auth", "aws-auth")
MAP = aws_auth("module.auth.kubernetes_config_map_v1_data.aws_auth[0]", "no-op", ["ops"])


def step(old, new):
    sides = ({"name": "shop", "access_config": [{"authentication_mode": mode}]} for mode in (old, new))
    return change(CLUSTER, "update", *sides)


@pytest.mark.parametrize(
    ("mode", "body", "beside", "expected"),
    [
        ('"CONFIG_MAP"', "", "", ["possible"]),
        ('"CONFIG_MAP"', FLAG, "", ["likely"]),
        ("var.mode", FLAG, SUBMODULE, []),
        ('"API"', FLAG, "", []),
        ('"API"', FLAG, SUBMODULE, ["likely"]),
        (f'"{BOTH}"', FLAG, SUBMODULE, []),
    ],
)
def test_code(mode, body, beside, expected):
    assert in_code(SLUG, eks("20.37.2", f"authentication_mode = {mode}\n{body}") + beside) == expected


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([step("API", BOTH)], ["certain"]),
        ([step("CONFIG_MAP", "API")], ["certain"]),
        ([step("CONFIG_MAP", BOTH)], []),
        ([step(BOTH, "API")], ["possible"]),
        ([step(BOTH, "API"), MAP, entry("a", "no-op", "ci")], ["likely"]),
        ([step(BOTH, "API"), MAP, entry("a", "no-op", "sso/path/ops")], []),
    ],
)
def test_plan(changes, expected):
    assert in_plan(SLUG, *changes) == expected


@pytest.mark.parametrize(("bootstraps", "expected"), [(False, ["certain"]), (True, [])])
def test_new_config_map_cluster(bootstraps, expected):
    config = {"authentication_mode": "CONFIG_MAP", "bootstrap_cluster_creator_admin_permissions": bootstraps}
    assert in_plan(SLUG, planned(CLUSTER, "create", access_config=[config])) == expected


def test_error():
    error = "Error: updating EKS Cluster: Unsupported authentication mode update from API to CONFIG_MAP"
    assert confidences(scan_text(error), SLUG) == ["certain"]


@pytest.mark.parametrize(
    ("mode", "name", "expected"),
    [("API", "aws-auth", ["likely"]), ("API", "app", []), (BOTH, "aws-auth", [])],
)
def test_hand_written_map(mode, name, expected):
    own = f'resource "kubernetes_config_map_v1_data" "it" {{\nmetadata {{\nname = "{name}"\n}}\n}}\n'
    assert in_code(SLUG, eks("21.19.0", f'authentication_mode = "{mode}"') + own) == expected

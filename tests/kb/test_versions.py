import pytest

from kb.versions import Constraint, Version, VersionError


@pytest.mark.parametrize(
    ("text", "allowed", "refused"),
    [
        ("~> 20.8", "20.37.2", "21.0.0"),
        ("~> 20.8.1", "20.8.5", "20.9.0"),
        ("~> v20", "21.0.0", "19.21.0"),
        ("20.8", "20.8.0", "20.8.1"),
        (">19, <=20.1, != 20.0.0", "20.1.0", "20.0.0"),
    ],
)
def test_module_constraints(text, allowed, refused):
    constraint = Constraint.parse(text)
    assert constraint.allows(Version.parse(allowed))
    assert not constraint.allows(Version.parse(refused))


def test_a_bare_major_has_a_ceiling_for_providers():
    assert not Constraint.parse("~> 5", provider=True).allows(Version(6))


def test_overlap():
    assert Constraint.parse("> 5.0.0").overlaps(Constraint.parse("< 5.0.2"))
    assert not Constraint.parse("~> 5.0").overlaps(Constraint.parse(">= 6"))


@pytest.mark.parametrize("text", ["latest", "~> {{ version }}", "1.2.3.4"])
def test_other_text_is_an_error(text):
    with pytest.raises(VersionError):
        Constraint.parse(text)

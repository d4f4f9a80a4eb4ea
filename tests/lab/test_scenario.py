import pytest

from kb import recording
from tools.lab import record, scenario
from tools.lab.checks import Outcome
from tools.lab.errors import LabError

TEXT = """
title: Resize
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  grow: [{old: size = 1, new: size = 2}, {file: extra.tf, new: "# added"}]
steps:
  - {title: Create, config: [bad], run: apply -auto-approve}
  - {title: Grow, config: [bad, grow], versions: {aws: 6.46.0},
     run: plan, expect: {output: [1 to change]}, scan: []}
  - {title: Apply, run: apply tfplan}
"""


@pytest.fixture
def path(tmp_path):
    for name, text in {"bad/main.tf": "size = 1\n", "scenarios/resize.yaml": TEXT}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    return tmp_path / "scenarios" / "resize.yaml"


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_layers_make_the_files_and_later_steps_inherit_them(path):
    create, grow, apply = scenario.load(path).steps
    assert create.files == {"main.tf": "size = 1\n"}
    assert grow.files == apply.files == {"main.tf": "size = 2\n", "extra.tf": "# added"}
    assert (create.versions["aws"], apply.versions["aws"]) == ("5.100.0", "6.46.0")


@pytest.mark.parametrize(
    ("file", "old", "new", "still_recorded"),
    [
        ("bad/main.tf", "\n", "\n# a comment\n", False),
        ("scenarios/resize.yaml", "1 to change", "2 to change", False),
        ("scenarios/resize.yaml", "6.46.0", "6.42.0", False),
        ("scenarios/resize.yaml", "scan: []", "scan: [a-pitfall]", True),
    ],
)
def test_a_change_after_the_run_makes_the_recording_stale(path, file, old, new, still_recorded):
    loaded = scenario.load(path)
    assert not loaded.is_recorded
    record.write(loaded, [record.Take(step, step.run, {}, Outcome(False, "done")) for step in loaded.steps])
    assert [step.output for step in recording.read_steps(loaded.recorded)] == ["done\n"] * 3

    rewrite(path.parents[1] / file, old, new)

    assert scenario.load(path).is_recorded == still_recorded


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("output:", "outptu:", "outptu"),
        ("old: size = 1", "old: size = 9", "occurs 0 times"),
        ("[bad, grow]", "[bad, shrink]", "'shrink' is neither"),
        ("config: [bad], ", "", "needs a `config`"),
        (", run: apply tfplan", "", "needs one of"),
        ("{output: [1 to change]}", "{}", "does not say what it expects"),
        ("run: apply tfplan", "run: apply tfplan, expect: {actions: {a: update}}", "only a plan"),
    ],
)
def test_a_mistake_is_named(path, old, new, message):
    rewrite(path, old, new)
    with pytest.raises(LabError, match=message):
        scenario.load(path)

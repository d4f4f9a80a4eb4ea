"""A report holds addresses and attribute names, and no other text of the input."""

import json

import pytest

from scanner.engine.reports.json_report import to_json
from tests.support import UNKNOWN, change, eks, found, scan_files, scan_plan

SECRET = "hunter2-s3cret"
NEIGHBOURS = [
    f'token = "{SECRET}"',
    f'token = "a${{lower("{SECRET}")}}b"',
    f"# {SECRET}",
    f"/* {SECRET}\n{SECRET} */",
    f'user_data = <<E\nvariable "{SECRET}" {{\nE',
    f'tags = {{ "{SECRET}" = "{SECRET}" }}',
    f'tags = {{\nsource = "{SECRET}"\nversion = "{SECRET}"\n}}',
]


def written(report):
    return json.dumps(to_json(report))


@pytest.mark.parametrize("neighbour", NEIGHBOURS)
def test_excerpts_mask_literals_and_comments(neighbour):
    report = scan_files(eks("20.37.2", f"{neighbour}\ndepends_on = [aws_vpc.a] # {SECRET}\n{neighbour}"))
    (finding,) = found(report, "module-depends-on-cascade")
    excerpt = finding.excerpt
    assert excerpt.lines[finding.location.line - excerpt.start_line].startswith("depends_on = [aws_vpc.a]")
    assert SECRET not in written(report)


def test_excerpts_of_json_mask_values():
    call = {
        "source": "terraform-aws-modules/eks/aws",
        "version": "20.37.2",
        "x": SECRET,
        "depends_on": ["aws_vpc.a"],
    }
    report = scan_files({"main.tf.json": json.dumps({"module": {"eks": call}})})
    assert "aws_vpc.a" in found(report, "module-depends-on-cascade")[0].excerpt.lines[0]
    assert SECRET not in written(report)


@pytest.mark.parametrize(
    "source",
    [
        f"git::https://me:{SECRET}@github.com/terraform-aws-modules/terraform-aws-eks?ref=v20.37.2",
        f"git::ssh://git@example.com/eks.git?ref=v1&sshkey={SECRET}",
        f"https://{SECRET}@example.com/eks.zip",
        f"git::https://me:a/b?{SECRET}@example.com/eks.git",
    ],
)
def test_credentials_in_a_source_are_dropped(source):
    report = scan_files(f'module "eks" {{\nsource = "{source}"\ndepends_on = [aws_vpc.a]\n}}')
    assert report.modules or report.skipped
    assert SECRET not in written(report)


def test_a_syntax_error_quotes_nothing():
    report = scan_files(
        {"main.tf": eks("20.37.2", f'x = "{SECRET}" {SECRET}'), "a.auto.tfvars": f'x = "{SECRET}'}
    )
    assert not report.complete
    assert SECRET not in written(report)


def test_plan_values_stay_out():
    report = scan_plan(
        change("aws_ssm_parameter.a", "update", {"value": SECRET}, {"value": SECRET + "!"}),
        change(
            "aws_eks_cluster.a",
            "-/+",
            {"tags": {SECRET: SECRET}},
            {"tags": UNKNOWN},
            forcing=[("tags", SECRET)],
        ),
        variables={"password": {"value": SECRET}},
    )
    assert report.changes
    assert SECRET not in written(report)

import json

from tools.lab import trim_plan, trim_text

FILLER = "".join(f'      ~ filler_{n} = "old" -> (known after apply)\n' for n in range(20))
PLAN = f"""role.a: Refreshing state... [id=a]

Terraform used the selected providers to generate the following execution

  # aws_eks_cluster.this must be replaced
-/+ resource "aws_eks_cluster" "this" {{
        name = "shop"
{FILLER}      ~ vpc_config {{
          ~ subnet_ids = [ # forces replacement
              - "subnet-1",
            ] -> (known after apply)
        }}
    }}

Plan: 1 to add, 0 to change, 1 to destroy.
"""


def test_a_long_replacement_keeps_its_name_and_all_of_what_forces_it():
    trimmed = trim_text.trim(PLAN, verb="plan", show=[])
    assert trimmed == PLAN.partition("\n\n")[2].replace(FILLER, "").replace(
        "        }\n", "        }\n        # (20 lines trimmed)\n"
    )


def test_the_creates_of_a_whole_new_cluster_are_counted_and_not_shown():
    create = '  # a.b will be created\n  + resource "a" "b" {\n      + id = (known after apply)\n    }\n\n'
    few, many = (
        trim_text.trim(PLAN.replace("Plan: ", create * n + "Plan: "), verb="plan", show=[]) for n in (2, 30)
    )
    assert few.count("will be created") == 2
    assert "will be created" not in many
    assert "must be replaced" in many
    assert "(30 creates and reads trimmed)" in many


def test_an_apply_keeps_the_progress_that_was_asked_for_and_its_errors():
    log = "a.b: Creating...\nc.d: Creating...\na.b: Still creating... [10s elapsed]\n\n"
    log += "Warning: Deprecated\n\nnoise\n\nError: Refused\n"
    assert trim_text.trim(PLAN + log, verb="apply", show=["a.b"]) == "a.b: Creating...\n\nError: Refused\n"


def test_plan_json_keeps_a_downloaded_modules_references_and_none_of_its_text():
    role = {"address": "aws_iam_role.this", "mode": "managed", "type": "aws_iam_role", "name": "this"}
    expressions = {"name": {"references": ["var.name"]}, "path": {"constant_value": "UPSTREAM"}}
    call = {
        "source": "terraform-aws-modules/eks/aws",
        "depends_on": ["aws_vpc.main"],
        "expressions": {"name": {"constant_value": "shop"}},
        "module": {
            "variables": {"name": {"description": "UPSTREAM"}},
            "outputs": {
                "arn": {"description": "UPSTREAM", "expression": {"references": ["aws_iam_role.this"]}}
            },
            "resources": [role | {"expressions": expressions}, role | {"address": "aws_iam_role.UPSTREAM"}],
        },
    }
    change = {"actions": ["create", "delete"], "before": {"name": "a"}, "replace_paths": [["name"]]}
    configuration = {"root_module": {"module_calls": {"eks": call}}}

    trimmed = trim_plan.trim(
        {
            "resource_changes": [role | {"address": "module.eks.aws_iam_role.this[0]", "change": change}],
            "configuration": configuration,
        }
    )

    assert "UPSTREAM" not in json.dumps(trimmed)
    assert trimmed["resource_changes"][0]["change"] == change
    kept = trimmed["configuration"]["root_module"]["module_calls"]["eks"]
    assert (kept["depends_on"], kept["expressions"]) == (call["depends_on"], call["expressions"])
    assert kept["module"]["resources"][0]["expressions"] == {"name": {"references": ["var.name"]}}

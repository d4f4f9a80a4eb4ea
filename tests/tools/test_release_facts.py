import json
import subprocess

import pytest
from click.testing import CliRunner

from kb.releases import table
from kb.releases.model import COMPUTED
from kb.versions import Version
from tools.release_facts.__main__ import main

LOOSE = """
terraform {
  required_version = ">= 1.0"
  required_providers {
    aws = { source = "hashicorp/aws", version = ">= 4.0" }
  }
}
variable "name" { description = "Prose that must not be shipped" }
variable "pools" { default = {} }
variable "pool_defaults" { default = {} }
variable "rules" { default = {} }
variable "settings" { default = {} }

module "pool" {
  source   = "./modules/pool"
  for_each = { for name, pool in var.pools : name => pool if try(pool.enabled, true) }
  size     = try(each.value.size, var.pool_defaults.size, 3)
  label    = try(each.value.label, each.key)
  disks    = lookup(each.value, "disks", lookup(var.pool_defaults, "disks", {}))
}
locals {
  rules = merge({ own = { port = 22 } }, var.rules)
}
resource "x_rule" "this" {
  for_each = local.rules
  port     = each.value["port"]
  settings = "${var.settings.known} ${jsonencode(var.settings)}"
}
output "id" { value = var.name }
"""
TYPED = """
variable "pools" {
  type = map(object({
    size   = optional(number)
    label  = string
    spot   = optional(bool, false)
    unread = optional(string)
  }))
  default = null
}
variable "document" { type = object({ title = string }) }

module "pool" {
  source   = "./modules/pool"
  for_each = var.pools != null ? var.pools : {}
  size     = each.value.size
  label    = each.value.spot ? "spot" : each.value.label
  disks    = try(each.value.discarded_by_the_type, {})
}
output "document" { value = var.document }
"""
POOL = """
variable "size" {
  type     = number
  default  = 1
  nullable = false
}
variable "label" { type = string }
variable "disks" { default = {} }

resource "x_pool" "this" {
  size  = var.size
  label = var.label
  dynamic "disk" {
    for_each = var.disks
    iterator = each_disk
    content {
      dynamic "volume" {
        for_each = flatten([try(each_disk.value.volume, [])])
        content { gigabytes = try(volume.value.gigabytes, 20) }
      }
    }
  }
}
"""
NOT_HCL_2 = """
variable "pools" { type = "map" }
locals { limits = { c4.2xlarge = 58 } }
resource "x" "y" { size = "${var.pools["size"]}" }
"""
RELEASES = {
    "v0.1.0": {"main.tf": NOT_HCL_2},
    "v1.0.0": {"main.tf": LOOSE, "modules/pool/main.tf": POOL, "examples/one/main.tf": POOL},
    "v1.1.0-pre": {},
    "v2.0.0": {"main.tf": TYPED},
    "v10.0.0": {"main.tf": LOOSE},
}


def git(repository, *arguments):
    settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false", "tag.gpgsign=false"]
    options = [part for setting in settings for part in ("-c", setting)]
    return subprocess.check_output(["git", "-C", repository, *options, *arguments], text=True).strip()


def refresh(repository, output):
    return CliRunner().invoke(main, ["--eks", str(repository), "--output", str(output)])


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upstream")
    git(folder, "init", "-q")
    for tag, files in RELEASES.items():
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        git(folder, "add", ".")
        git(folder, "commit", "-q", "--allow-empty", "-m", tag)
        git(folder, "tag", "-a", "-m", tag, tag)
    return folder


@pytest.fixture(scope="module")
def output(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("facts")
    result = refresh(repository, folder)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def written(output):
    return (output / "eks.tsv").read_text()


def test_releases_are_in_version_order_with_their_commits(repository, output):
    rows = json.loads((output / "eks.json").read_text())
    assert [row["version"] for row in rows] == ["0.1.0", "1.0.0", "2.0.0", "10.0.0"]
    assert rows[-1]["commit"] == git(repository, "rev-parse", "HEAD")


def test_the_interface_is_recorded_without_prose(written):
    root = table.read(written, Version(1), "")
    assert (root.terraform, root.providers, root.outputs) == (">= 1.0", {"aws": ">= 4.0"}, {"id"})
    assert root.inputs["name"].required
    assert "Prose" not in written


def test_a_submodule_exists_only_in_its_releases(written):
    assert table.read(written, Version(0, 1), "modules/pool") is None
    assert table.subfolders(written, Version(1)) == ("modules/pool",)


def test_untyped_keys_take_the_last_fallback(written):
    inputs = table.read(written, Version(1), "").inputs
    defaults = {key: shape.default for key, shape in inputs["pools"].element.fields.items()}
    assert defaults == {"enabled": True, "size": 3, "label": COMPUTED, "disks": {}}
    assert set(inputs["pool_defaults"].fields) == {"size", "disks"}


def test_keys_are_followed_into_child_modules_and_dynamic_blocks(written):
    disks = table.read(written, Version(1), "").inputs["pools"].element.fields["disks"]
    assert disks.fields is None
    assert disks.element.fields["volume"].fields["gigabytes"].default == 20


def test_keys_are_followed_through_locals_and_merge(written):
    assert set(table.read(written, Version(1), "").inputs["rules"].element.fields) == {"port"}


def test_a_value_that_escapes_has_only_the_keys_that_its_type_allows(written):
    assert table.read(written, Version(1), "").inputs["settings"].fields is None
    assert set(table.read(written, Version(2), "").inputs["document"].fields) == {"title"}


def test_a_typed_key_must_be_both_declared_and_read(written):
    fields = table.read(written, Version(2), "").inputs["pools"].element.fields
    assert {key: (s.kind, s.required, s.default, s.nullable) for key, s in fields.items()} == {
        "size": ("number", False, 1, False),
        "label": ("string", True, None, True),
        "spot": ("bool", False, False, False),
    }


def test_a_fact_is_stored_once_for_each_unbroken_span(written):
    spans = [line.split("\t")[1:3] for line in written.splitlines() if '["output",["id"]' in line]
    assert spans == [["1.0.0", "1.0.0"], ["10.0.0", ""]]
    assert written.count('["input",["label"]') == 1


def test_unreadable_code_is_reported_and_closes_no_keys(repository, written, tmp_path):
    assert "Cannot read `locals` in 0.1.0" in refresh(repository, tmp_path).stderr
    pools = table.read(written, Version(0, 1), "").inputs["pools"]
    assert (pools.kind, pools.fields) == ("map", None)


def test_a_second_run_writes_the_same(repository, written, tmp_path):
    refresh(repository, tmp_path)
    assert (tmp_path / "eks.tsv").read_text() == written


def test_a_checkout_without_tags_is_refused(tmp_path):
    git(tmp_path, "init", "-q")
    result = refresh(tmp_path, tmp_path)
    assert result.exit_code == 1
    assert "git fetch --tags" in result.stderr
    assert not (tmp_path / "eks.tsv").exists()

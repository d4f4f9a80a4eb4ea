"""A mock account and its Terraform state. What was run once is kept, and is not run again."""

import json
import re
import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tools.lab import modules
from tools.lab.errors import LabError
from tools.lab.programs import Toolchain
from tools.lab.scenario import Conditions, Files
from tools.lab.terraform import LOCK_FILE, PLAN_FILE, Terraform
from tools.lab.upgrade.case import NEWER_AWS, Case, digest

if TYPE_CHECKING:
    from tools.lab.mock.journal import Entry, Journal

_STATE_FILE = "terraform.tfstate"
_LOCKED = re.compile(r'provider "[^/]+/(hashicorp/(?:aws|kubernetes))" {\s+version\s+= "(.*?)"')
_MOCK_SOURCES = sorted(Path(__file__).parents[1].glob("mock/*.py"))


@dataclass(frozen=True)
class Planned:
    versions: dict[str, str] = field(default_factory=dict)
    unformatted: list[str] = field(default_factory=list)
    failed: str | None = None
    """Which of init, validate and plan failed, if one did."""
    output: str = ""
    plan: dict[str, Any] | None = None


@dataclass(frozen=True)
class _Snapshot:
    planned: Planned
    state: str
    journal: "list[Entry]"


class Account:
    def __init__(self, case: Case, home: Path, cache: Path, checkouts: Path) -> None:
        self._case, self._home, self._cache, self._checkouts = case, home, cache, checkouts
        self._now = _Snapshot(Planned(), "", [])
        self._journal: Journal | None = None
        self._folders: dict[str, Terraform] = {}

    def plan(self, files: Files) -> Planned:
        """init, validate, fmt and plan. A failure is part of the result."""
        return self._once(self._plan, files).planned

    def apply(self, files: Files) -> Planned:
        """Gives the plan that follows the apply, which should be empty."""
        self._now = self._once(self._apply, files)
        return self._now.planned

    def _once(self, action: Callable[[Files], _Snapshot], files: Files) -> _Snapshot:
        mock = [path.read_text(encoding="utf-8") for path in _MOCK_SOURCES]
        key = digest(
            [action.__name__, files, self._case.root, self._aws, self._case.versions, self._now.state, mock]
        )
        kept = self._cache / "upgrades" / f"{key}.json"
        if kept.exists() and not self._journal:  # A mock that is running cannot be wound forward.
            fields = json.loads(kept.read_bytes())
            return _Snapshot(**fields | {"planned": Planned(**fields["planned"])})
        snapshot = action(files)
        if not snapshot.planned.failed:
            kept.parent.mkdir(exist_ok=True)
            draft = kept.with_suffix(f".{self._home.name}")
            draft.write_text(json.dumps(asdict(snapshot)), encoding="utf-8")
            draft.replace(kept)
        return snapshot

    def _plan(self, files: Files) -> _Snapshot:
        terraform = self._terraform(files)
        planned = Planned(unformatted=self._unformatted(terraform))
        for command in (self._init, ["validate"], ["plan", f"-out={PLAN_FILE}"]):
            result = terraform.run(*command)
            if result.returncode:
                return _Snapshot(replace(planned, failed=command[0], output=result.stdout), "", [])
            if command[0] == "init":
                terraform.drop_checksums()
                planned = replace(planned, versions=self._versions(terraform, files))
        return _Snapshot(replace(planned, output=result.stdout, plan=terraform.saved_plan()), "", [])

    def _apply(self, files: Files) -> _Snapshot:
        terraform = self._terraform(files)
        if not (terraform.folder / LOCK_FILE).exists():
            terraform.must(*self._init)
            terraform.drop_checksums()
        terraform.must("apply", "-auto-approve", "-parallelism=30")
        assert self._journal
        journal = list(self._journal.entries)
        output = terraform.must("plan", f"-out={PLAN_FILE}")
        versions, unformatted = self._versions(terraform, files), self._unformatted(terraform)
        planned = Planned(versions, unformatted, output=output, plan=terraform.saved_plan())
        return _Snapshot(planned, (terraform.folder / _STATE_FILE).read_text(encoding="utf-8"), journal)

    @property
    def _aws(self) -> tuple[str, ...]:
        return NEWER_AWS if self._now.state else (self._case.versions["aws"],)

    @property
    def _init(self) -> list[str]:
        mirror = self._home / "providers"
        shutil.rmtree(mirror, ignore_errors=True)
        for version in self._aws:
            Toolchain(self._cache, self._case.versions | {"aws": version}).link_providers(mirror)
        return ["init", "-upgrade", f"-plugin-dir={mirror}"]

    def _terraform(self, files: Files) -> Terraform:
        """In a folder that holds these files and the state."""
        key = digest([files, self._now.state])
        if key not in self._folders:
            top = self._home / f"work-{len(self._folders)}"
            modules.write_files(files, top)
            if not (top / self._case.root).is_dir():
                raise LabError(f"The configuration has no folder {self._case.root}.")
            program = Toolchain(self._cache, self._case.versions).program
            terraform = self._folders[key] = Terraform(program, top / self._case.root, self._variables)
            (terraform.folder / _STATE_FILE).write_text(self._now.state, encoding="utf-8")
            terraform.point_at_mock()
            terraform.override("backend", {"terraform": {"backend": {"local": {}}}})
            if any('provider "kubernetes"' in it.read_text("utf-8") for it in terraform.folder.glob("*.tf")):
                terraform.override(
                    "kubernetes", {"provider": {"kubernetes": {"host": self._variables["KUBE_HOST"]}}}
                )
        return self._folders[key]

    @cached_property
    def _variables(self) -> dict[str, str]:
        """Starts the mocks. moto is slow to load, so a run that is wholly kept does without."""
        from werkzeug.middleware.dispatcher import DispatcherMiddleware

        from tools.lab.mock import kubernetes, servers
        from tools.lab.mock.aws import MockAws
        from tools.lab.mock.journal import Journal

        aws = MockAws()
        aws.begin_step(Conditions(aged=True))
        self._journal = Journal(DispatcherMiddleware(aws, {"/api": kubernetes.create_app(aws.node_roles)}))
        for entry in self._now.journal:
            self._journal.play(entry)
        variables = servers.serve_aws(self._journal, self._home) | {"KUBE_HOST": servers.AWS_URL}
        return variables | servers.serve_modules(self._checkouts, self._home)

    def _unformatted(self, terraform: Terraform) -> list[str]:
        top = "/".join(".." for _ in Path(self._case.root).parts) or "."
        return sorted(terraform.run("fmt", "-check", "-recursive", top).stdout.splitlines())

    def _versions(self, terraform: Terraform, files: Files) -> dict[str, str]:
        providers = dict(_LOCKED.findall((terraform.folder / LOCK_FILE).read_text()))
        called = modules.releases(terraform.folder / ".terraform" / "modules", files)
        return {"terraform": self._case.versions["terraform"]} | providers | called

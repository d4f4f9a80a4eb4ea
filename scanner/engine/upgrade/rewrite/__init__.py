"""Rewrites a configuration for the next major release, so that the upgrade leaves the cluster as it is."""

from __future__ import annotations

from collections.abc import Iterable

from scanner.engine.config.evaluation.budget import LimitError
from scanner.engine.inputs.intake import Intake
from scanner.engine.inputs.tree import inside
from scanner.engine.options import Options
from scanner.engine.upgrade.editing.edits import NotEditableError
from scanner.engine.upgrade.rewrite.ami_types import RunningAmiTypes
from scanner.engine.upgrade.rewrite.calls import notes_on, rounds
from scanner.engine.upgrade.rewrite.changes import DisagreementError
from scanner.engine.upgrade.rewrite.checks import new_findings
from scanner.engine.upgrade.rewrite.choice import Choice, choose
from scanner.engine.upgrade.rewrite.drafts import Draft
from scanner.engine.upgrade.rewrite.result import Note, NoteKind, Rewrite
from scanner.engine.upgrade.rewrite.sites import SiteKey, sites_in
from scanner.engine.upgrade.rewrite.versions import constraint_notes, raise_constraints
from scanner.engine.upgrade.rewrite.vocabulary import harmless_literals

__all__ = ["Note", "NoteKind", "Rewrite", "rewrite"]


class _RefusedError(Exception):
    def __init__(self, keys: Iterable[SiteKey], cause: Exception) -> None:
        self.keys, self.cause = list(keys), cause


def rewrite(intake: Intake, options: Options) -> Rewrite:
    """Raises UnusableInputError for a wrong `ami_types`."""
    if options.upgrade_to is None or not intake.has_configuration:
        return Rewrite()
    original = Draft(intake, options)
    running = RunningAmiTypes.read(options.ami_types, intake.documents)
    choice = choose(original.roots(), options.upgrade_to, options.root and inside(options.root))
    running.calls = [call for site in choice.sites.values() for call in site.instances]
    while choice.sites:
        try:
            draft = _draft(original, choice, running)
            break
        except _RefusedError as refusal:
            kind = NoteKind.NEEDS if isinstance(refusal.cause, DisagreementError) else NoteKind.LEFT
            choice.give_up(refusal.keys, kind, str(refusal.cause))
    else:
        return Rewrite(notes=_ordered(choice.notes))
    sites = list(choice.sites.values())
    if any(site.crosses(21) for site in sites):
        running.check_names()
    notes = [*choice.notes, *constraint_notes(sites), *(n for site in sites for n in notes_on(site, running))]
    said = {(note.pitfall, note.root) for note in notes if note.kind is not NoteKind.DONE}
    notes += (note for note in new_findings(intake, draft, options) if (note.pitfall, note.root) not in said)
    named = harmless_literals([*draft.texts.values(), *map(intake.tree.text, draft.texts)])
    return Rewrite(choice.target, draft.texts, named, _ordered(notes))


def _draft(draft: Draft, choice: Choice, running: RunningAmiTypes) -> Draft:
    folders = {folder for site in choice.sites.values() for folder in site.roots}
    sites, seen = choice.sites, draft
    *earlier, last = rounds(running)
    for edit_site in (*earlier, last):
        if draft is not seen:
            found, seen = sites_in(draft.roots(folders), choice.target), draft
            sites = {key: found[key] for key in choice.sites if key in found}
        edits = list(raise_constraints(list(sites.values()))) if edit_site is last else []
        for key, site in sites.items():
            try:
                edits += edit_site(site)
            except (NotEditableError, LimitError, RecursionError) as error:
                raise _RefusedError([key], error) from error
        try:
            draft = draft.after(edits)
            draft.check_syntax()
        except NotEditableError as error:
            raise _RefusedError(sites, error) from error
    return draft


def _ordered(notes: Iterable[Note]) -> tuple[Note, ...]:
    kinds = list(NoteKind)
    return tuple(
        sorted(
            dict.fromkeys(notes),
            key=lambda n: (kinds.index(n.kind), n.root or "", n.location is None, n.location or 0),
        )
    )

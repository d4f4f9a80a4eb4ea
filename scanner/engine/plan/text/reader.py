"""Gathers the plans and apply logs in the lines of one root."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from scanner.engine.limits import Limits
from scanner.engine.plan.model import Action, Change, Plan
from scanner.engine.plan.text.body import BodyReader
from scanner.engine.plan.text.drafts import Draft
from scanner.engine.plan.text.legacy import read_legacy_change
from scanner.engine.plan.text.lines import Gap, Line, is_cut
from scanner.engine.plan.text.statements import (
    MARKER_ACTIONS,
    Header,
    Landmark,
    Note,
    Opener,
    Progress,
    Totals,
    read_statement,
)
from scanner.engine.plan.text.stream import statement_of

_HEADER_REACH = 12  # lines that may stand between a header and its block
_DIFF_LINE = re.compile(r"\s*+[~!] ++\w++ ++= ")
_STREAM = (
    "The stream of plan -json has no attributes, so most checks cannot run. "
    "Send the plan itself: terraform show -json PLANFILE"
)


class PlanReader:
    """Offer it each line with `read`, then call `finish`. What is missing goes to `gaps`."""

    def __init__(
        self,
        lines: Sequence[Line],
        root: str | None,
        gaps: list[Gap],
        starts_other: Callable[[str], bool],
        limits: Limits,
    ) -> None:
        self._lines = lines
        self._root = root
        self._gaps = gaps
        self._bodies = BodyReader(lines, starts_other, limits)
        self._drafts: list[Draft] = []

    def read(self, index: int) -> int | None:
        """Take what starts at this line and give the index after it, or None if it is no part of a plan."""
        number = self._lines[index].number
        statement, end = read_statement(self._lines, index)
        match statement:
            case Header():
                return self._read_change(statement, number, end)
            case Opener():
                return self._read_headless(statement, number, end)
            case Totals() | Progress() | Landmark():
                self._note(statement, number)
                return end
        in_plan = bool(self._drafts) and self._drafts[-1].announced and not self._drafts[-1].is_listed
        if legacy := read_legacy_change(self._lines, index, in_plan):
            self._add(legacy[0], number)
            return legacy[1]
        return None

    def read_event(self, event: Mapping[str, Any], number: int) -> None:
        """Take one line of the JSON stream."""
        statement = statement_of(event)
        if isinstance(statement, Header):
            change = _change(statement)
            # The stream does not mark deposed objects: they show as a second change of one address.
            change.deposed = change.action is Action.DELETE and self._listing(number).holds(change)
            self._add(change, number, statement.is_drift)
            if not (
                statement.is_drift
                or change.action is Action.NO_OP
                or _STREAM in (g.reason for g in self._gaps[-1:])
            ):
                self._gaps.append(Gap(number, "no_attributes", _STREAM))
        elif statement:
            self._note(statement, number)

    def finish(self) -> list[tuple[int, Plan]]:
        """The plans, each with its first line."""
        for draft in self._drafts:
            draft.close()
        drafts = [draft for draft in self._drafts if not draft.is_empty]
        drafts = [draft for draft, later in pairwise(drafts) if not draft.is_repeated_by(later)] + drafts[-1:]
        self._gaps += [gap for draft in drafts for gap in draft.gaps()]
        return [(draft.line, draft.plan) for draft in drafts]

    def _read_change(self, header: Header, number: int, end: int) -> int | None:
        change, index = _change(header), end
        for _ in range(_HEADER_REACH):
            if index >= len(self._lines):
                break
            statement, after = read_statement(self._lines, index)
            if isinstance(statement, Opener) and _opens(statement, change):
                self._add(change, number, header.is_drift)
                return self._read_body(change, statement, after)
            if isinstance(statement, Note):
                change.reason = statement.reason or change.reason
                change.previous_address = statement.previous_address or change.previous_address
                end = after
            elif is_cut(self._lines[index].text):
                self._gaps.append(Gap.cut(self._lines[index].number))
            elif statement or self._lines[index].text.lstrip()[:1] not in ("", "#"):
                break
            index = after
        if not header.has_hash:
            return None
        self._add(change, number, header.is_drift)
        if change.action is not Action.NO_OP:
            self._gaps.append(
                Gap(number, "no_attributes", "This change is named, but its attributes are missing.")
            )
        return end

    def _read_headless(self, opener: Opener, number: int, end: int) -> int | None:
        if not opener.marker and not any(_DIFF_LINE.match(line.text) for line in self._lines[end : end + 3]):
            return None  # configuration
        change = Change(opener.address, MARKER_ACTIONS[opener.marker or "~"])
        end = self._read_body(change, opener, end)
        if change.forcing:
            change.action, change.reason = Action.REPLACE, "replace_because_cannot_update"
        # With no instance keys, a repeated address does not mean that another plan has begun.
        self._listing(number).add(change)
        self._gaps.append(Gap(number, "no_header", "The line that gives this resource's address is missing."))
        return end

    def _read_body(self, change: Change, opener: Opener, start: int) -> int:
        change.create_first = opener.marker == "+/-"
        if opener.is_empty:
            return start
        values, end = self._bodies.read(start, self._gaps)
        change.before = {} if change.action is Action.CREATE else values.before
        change.after = {} if change.action is Action.DELETE else values.after
        change.forcing = tuple(values.forcing)
        return end

    def _add(self, change: Change, number: int, is_drift: bool = False) -> None:
        draft = self._listing(number)
        if is_drift:
            draft.plan.drift.append(change)
        else:
            (self._begin(number) if draft.holds(change) else draft).add(change)

    def _note(self, statement: Totals | Progress | Landmark, number: int) -> None:
        last = self._drafts[-1] if self._drafts else None
        match statement:
            case Progress(action=Action() as action):
                (last if last and last.could_apply(statement) else self._begin(number)).record(
                    statement, action
                )
            case Totals(of_apply=True) if last and not last.apply_totals:
                last.apply_totals = (number, statement)
            # Pull request comments repeat the totals outside the plan.
            case Totals(of_apply=False) if not (last and last.totals and last.totals[1] == statement):
                self._listing(number).totals = (number, statement)
            case Landmark():
                self._pass(statement, number)

    def _pass(self, landmark: Landmark, number: int) -> None:
        last = self._drafts[-1] if self._drafts else None
        if landmark is Landmark.NOTHING_TO_DO:
            if not (last and last.totals and last.totals[1] == Totals(0, 0, 0)):
                draft = self._listing(number)
                (self._begin(number) if draft.plan.changes else draft).totals = (number, Totals(0, 0, 0))
            return
        if last and last.totals and not (last.announced or last.plan.changes) and any(last.totals[1]):
            self._drafts.pop()  # a summary above the plan itself
        draft = self._listing(number)
        if draft.plan.changes or draft.announced:
            draft = self._begin(number)
        draft.announced = landmark is not Landmark.DRIFT
        if landmark is Landmark.PARTIAL_ACTIONS:
            self._gaps.append(
                Gap(number, "partial_plan", "An error stopped the plan, so changes are missing.")
            )

    def _listing(self, number: int) -> Draft:
        """The plan whose changes are being listed."""
        return self._drafts[-1] if self._drafts and not self._drafts[-1].is_listed else self._begin(number)

    def _begin(self, number: int) -> Draft:
        self._drafts.append(Draft(Plan([], root=self._root), number))
        return self._drafts[-1]


def _opens(opener: Opener, change: Change) -> bool:
    """Names are not compared: people edit them out of the header and forget the block."""
    return opener.address.type == change.address.type and (
        MARKER_ACTIONS.get(opener.marker, change.action) is change.action or change.action is Action.REPLACE
    )


def _change(header: Header) -> Change:
    return Change(
        header.address,
        header.action,
        deposed=header.deposed,
        reason=header.reason,
        previous_address=header.previous_address,
    )

"""One root, in one environment, through every step to the target."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from kb.releases.changes import Kind
from kb.releases.checklist import Needs
from kb.releases.targets import stops
from kb.versions import Version
from scanner.engine.config.discovery import Candidate
from scanner.engine.findings import Finding
from scanner.engine.upgrade.advice import pitfalls
from scanner.engine.upgrade.advice.carrying import CarriedRoot, Stop
from scanner.engine.upgrade.advice.crossing import Crossing, Strike
from scanner.engine.upgrade.advice.effects import Doubt, Effect


@dataclass(frozen=True)
class Leg:
    """One step, for one root."""

    crossing: Crossing
    effects: list[Effect]
    rewritten: (
        frozenset[Strike] | None
    )  # those that the rewrite deals with; None if it leaves this root alone

    @property
    def folder(self) -> str:
        return self.crossing.before.root.folder

    @property
    def start(self) -> Version:
        return min(old.version for old, _ in self.crossing.pairs)

    @property
    def needs(self) -> Needs:
        return self.crossing.needs

    @property
    def doubts(self) -> list[Doubt]:
        return self.crossing.doubts


@dataclass(frozen=True)
class Journey:
    candidate: Candidate
    rewrites: Mapping[Version, Candidate]  # the same root after the rewrite that reaches each release
    on_failure: Callable[[str], None]

    def legs(self, start: Version, target: Version) -> Iterator[Leg]:
        passed: list[Stop] = []
        before = CarriedRoot(self.candidate.build(), ())
        known: list[Finding] | None = None
        for version in stops(start, target):
            after = CarriedRoot(self.candidate.build(), [*passed, Stop(version)])
            crossing = Crossing(before, after, version)
            if not crossing.pairs:
                continue
            known = pitfalls.findings_of(before.root, self.on_failure) if known is None else known
            found = pitfalls.findings_of(after.root, self.on_failure)
            yield self._leg(crossing, known, found)
            passed.append(Stop(version, _pins(crossing)))
            before, known = after, found
            if passed[-1].pins:
                before, known = CarriedRoot(self.candidate.build(), list(passed)), None

    def _leg(self, crossing: Crossing, known: list[Finding], found: list[Finding]) -> Leg:
        effects = list(crossing.effects())
        effects += [*pitfalls.beginning(known, found, effects), *pitfalls.ending(known, found)]
        rewritten = self._rewritten(crossing)
        if rewritten is None:
            return Leg(crossing, effects, None)
        # What the rewrite takes care of is not taken on trust: its result is checked in the same way.
        begun = pitfalls.beginning(known, pitfalls.findings_of(rewritten.after.root, self.on_failure))
        remaining = {effect.topic for effect in (*rewritten.effects(), *begun)}
        effects = [
            replace(e, rewritten=not (e.topic in remaining or e.is_loss or e.kind is Kind.ENDS))
            for e in effects
        ]
        return Leg(crossing, effects, frozenset(s for s in crossing.strikes if s.topic not in remaining))

    def _rewritten(self, crossing: Crossing) -> Crossing | None:
        """Only if the rewrite raised every call that has to move."""
        candidate = self.rewrites.get(crossing.to)
        if candidate is None:
            return None
        rewritten = Crossing(
            crossing.before, CarriedRoot(candidate.build(), ()), crossing.to, is_rewritten=True
        )
        raised = [new for _, new in rewritten.pairs if new.version >= crossing.to and new.upstream.facts]
        return rewritten if len(raised) == len(crossing.pairs) else None


def _pins(crossing: Crossing) -> dict[str, dict[str, object]]:
    pins: dict[str, dict[str, object]] = {}
    for strike in crossing.strikes:
        for hit in (hit for hit in strike.hits if hit.pins):
            pins.setdefault(strike.call.address, {}).update(hit.pins)
    return pins

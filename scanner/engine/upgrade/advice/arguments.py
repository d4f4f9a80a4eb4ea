"""What becomes of a call's arguments on a later release, as far as the release facts tell."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from kb.entry import Severity
from kb.releases import EKS, changes, renames
from kb.releases.changes import Kind
from kb.releases.facts import COMPUTED, Shape
from kb.releases.succession import input_names, instead, successor
from kb.versions import Version
from scanner.engine.address import join
from scanner.engine.config.evaluation.values import ABSENT, Value, known
from scanner.engine.config.view import EksCall
from scanner.engine.findings import Confidence, Location
from scanner.engine.upgrade.advice.carrying import folded_into
from scanner.engine.upgrade.advice.effects import Doubt, Effect

WRONG_MAJOR = "module-input-wrong-major"
NO_SUCCESSOR = "Remove it, after looking in the module's upgrade guide for what took its place."
_IGNORED_KEY = "nested-key-ignored"
_FULLY_TYPED = Version(21)
# Their defaults differ between releases only in how they are written, or do nothing alone.
_SAME_DEFAULT = ("create_schedule", "encryption_config", "resources", "min_healthy_percentage", "strategy")
# 21 reads again what 19 dropped, but makes a group's security group only when it has rules.
_ONLY_WITH_RULES = (
    "create_security_group",
    *(f"security_group_{name}" for name in ("name", "use_name_prefix", "description", "tags")),
)
_EMPTY_IS_HARMLESS = ("cluster_encryption_config", "metadata_options", "timeouts", "_defaults")
_DEFAULTS_BEFORE_18 = {
    "node_groups": "node_groups_defaults",
    "worker_groups": "workers_group_defaults",
    "worker_groups_launch_template": "workers_group_defaults",
}


@dataclass(frozen=True)
class _Place:
    """A value, and how each of the two releases reads it."""

    value: Value
    old: Shape
    new: Shape
    address: str
    location: Location
    path: tuple[str, ...] = ()  # the names on the way, without the keys of maps
    shared: Value = ABSENT  # the defaults that a group is merged with
    holders: tuple[Value, ...] = ()  # the object that holds it, and that object's defaults

    def beside(self, name: str) -> Value:
        """Another key of the object that holds this value."""
        found = (layer.entries[name] for layer in self.holders if name in layer.entries)
        return next(found, ABSENT)

    def inner(self, value: Value, old: Shape, new: Shape, address: str) -> _Place:
        location = value.site.first_line if value.site else self.location
        return replace(self, value=value, old=old, new=new, address=address, location=location)


@dataclass(eq=False)
class Arguments:
    """`new` has the later release's facts. Only `value` is read, so it can be a rewritten call's."""

    old: EksCall
    new: EksCall
    value: Value

    def check(self) -> Iterator[Effect | Doubt]:
        return self._check(
            _Place(self.value, self.old.shape, self.new.shape, self.old.address, self.old.location)
        )

    @cached_property
    def _explained(self) -> set[str]:
        return {
            name for change in changes.between(self.old.version, self.new.version) for name in change.covers
        }

    @property
    def _is_rebuilt(self) -> bool:
        """Release 18 shares no node group, and so none of their defaults, with those before it."""
        return self.old.version.major < 18 <= self.new.version.major

    def _check(self, place: _Place) -> Iterator[Effect | Doubt]:
        value, old, new = place.value, place.old, place.new
        if value.may_hold_more and _loses_keys(old, new):
            subject = ".".join(place.path) or "The inputs"
            message = (
                f"{subject} could not be worked out in full, so some of the keys in it were not checked."
            )
            yield Doubt(message, place.address, place.location)
        if place.path and (wanted := self._wanted_instead(place)):
            yield self._retyped(place, wanted)
        yield from self._empty_object(place)
        if new.fields is not None and value.is_map:
            yield from self._fields(place, old.fields or {}, new.fields)
        elif new.element:
            for key, member in value.entries.items() or enumerate(value.elements):
                address = f"{place.address}[{json.dumps(key, ensure_ascii=False)}]"
                yield from self._check(place.inner(member, old.element or Shape(), new.element, address))

    def _fields(
        self, place: _Place, old: Mapping[str, Shape], new: Mapping[str, Shape]
    ) -> Iterator[Effect | Doubt]:
        names = renames.NESTED_KEYS if place.path else input_names(self.old.upstream.source.subfolder)
        if place.value.get("create").is_false and place.path:
            return
        for name, value in place.value.entries.items():
            new_name = successor(names, name, old, new) if name in old else name if name in new else None
            member = place.inner(
                value, old.get(name, Shape()), new.get(new_name or "", Shape()), join(place.address, name)
            )
            member = replace(member, path=(*place.path, name), shared=self._shared_with(name, place))
            member = replace(member, holders=(place.value, place.shared))
            if name in old and new_name != name:
                yield from self._gone(member, new_name, instead(names, name, new))
            elif name not in old and name in new and place.path and place.old.fields is not None:
                yield from self._awakened(member)
            if (groups := folded_into(name, new)) and not self._groups(groups).is_empty:
                yield from self._check(replace(member, new=new[groups].element or Shape()))
            elif new_name:
                yield from self._check(member)
        if not (place.path and (place.path[-1].endswith("_defaults") or place.value.is_empty)):
            yield from self._missing(place, old, new)
            yield from self._new_defaults(place, names, old, new)

    def _groups(self, name: str) -> Value:
        return self.value.get(name)

    def _shared_with(self, name: str, place: _Place) -> Value:
        defaults = _DEFAULTS_BEFORE_18.get(name, name.removesuffix("s") + "_defaults")
        return ABSENT if place.path else self.value.entries.get(defaults, ABSENT)

    def _effect(self, place: _Place, what: str, kind: Kind, severity: Severity, message: str) -> Effect:
        is_upstream = self.old.upstream.source.package == EKS
        return Effect(
            kind=kind,
            severity=severity,
            confidence=Confidence.CERTAIN if is_upstream else Confidence.LIKELY,
            message=message,
            address=place.address,
            location=place.location,
            topic=(self.old.address, what, len(place.path) > 1, place.path[-1]),
            pitfall=WRONG_MAJOR if kind is Kind.FAILS else None,
        )

    def _gone(self, place: _Place, new_name: str | None, advice: str | None) -> Iterator[Effect]:
        name, version, is_nested = place.path[-1], self.new.version, len(place.path) > 1
        if name in (self.new.shape.fields or {}) and not is_nested:
            message = f"{name} now sets the controller's role. For the node role it is {new_name}."
            effect = self._effect(place, "shifted", Kind.REPLACES, Severity.HIGH, message)
            yield replace(
                effect, fix=f"Rename it to {new_name}.", topic=(self.old.address, "shifted", new_name)
            )
            return
        if is_nested or self.old.instance is None:
            if _has_no_effect(place) or (name in self._explained and not new_name):
                return
            message = (
                f"{name} in {place.path[0]} stops having an effect, and Terraform does not warn."
                if is_nested
                else f"Terragrunt drops {name} without a word: release {version} has no such input."
            )
            effect = self._effect(
                place, "gone", Kind.DROPS, Severity.MEDIUM if is_nested else Severity.HIGH, message
            )
            effect = replace(effect, pitfall=_IGNORED_KEY if is_nested else WRONG_MAJOR)
            effect = replace(effect, is_loss=is_nested and not (new_name or _has_an_heir(name)))
        else:
            message = f"Validation fails: release {version} has no input {name}."
            effect = self._effect(place, "gone", Kind.FAILS, Severity.HIGH, message)
        fix = f"Rename it to {new_name}." if new_name else advice or NO_SUCCESSOR
        yield replace(effect, fix=fix, rename=(name, new_name) if new_name else None)

    def _awakened(self, place: _Place) -> Iterator[Effect]:
        is_idle = place.value.is_empty or _equals(place.value, place.new.default)
        if not (is_idle or place.path[-1].endswith(_ONLY_WITH_RULES)):
            message = f"{place.path[-1]} in {place.path[0]}, which is ignored now, starts to have an effect."
            effect = self._effect(place, "awakened", Kind.CHANGES, Severity.MEDIUM, message)
            yield replace(effect, fix="To keep things as they run now, remove it.", pitfall=_IGNORED_KEY)

    def _empty_object(self, place: _Place) -> Iterator[Effect]:
        """Up to 20 the module tests a setting for emptiness, and from 21 for null."""
        is_a_setting = place.path and not place.address.endswith("]") and place.new.kind == "object"
        is_empty = place.value.is_map and place.value.is_empty
        if not (is_a_setting and is_empty and self.old.version < _FULLY_TYPED <= self.new.version):
            return
        if not place.path[-1].endswith(_EMPTY_IS_HARMLESS):
            message = f"An empty {place.path[-1]} no longer counts as unset, so the module sends that block."
            effect = self._effect(place, "empty", Kind.CHANGES, Severity.MEDIUM, message)
            yield replace(effect, fix="Write null, or leave it out.", confidence=Confidence.LIKELY)

    def _wanted_instead(self, place: _Place) -> str | None:
        """Before 21 most values are untyped, and their kind is only a hint."""
        value, old, new, name = place.value, place.old.kind, place.new.kind, place.path[-1]
        if self.new.version < _FULLY_TYPED:
            if name not in renames.RETYPED_IN_19 or old == new or (new == "object" and value.is_empty):
                return None
        elif self.old.version >= _FULLY_TYPED and old == new:
            return None
        is_list = value.is_list or (value.is_unresolved and old == "list" and name in renames.RETYPED_IN_19)
        if is_list and new in ("map", "object"):
            if new == "object" and value.is_empty:
                return "null"
            return "a map, with a fixed key for each item" if new == "map" else "one object"
        return "a list" if value.is_map and new in ("list", "set") else None

    def _retyped(self, place: _Place, wanted: str) -> Effect:
        name, given = place.path[-1], "map" if place.value.is_map else "list"
        message = f"The plan fails: release {self.new.version} does not take a {given} for {name}."
        return replace(
            self._effect(place, "retyped", Kind.FAILS, Severity.HIGH, message), fix=f"Write it as {wanted}."
        )

    def _missing(self, place: _Place, old: Mapping[str, Shape], new: Mapping[str, Shape]) -> Iterator[Effect]:
        for name, shape in new.items():
            if shape.required and not old.get(name, Shape()).required and place.value.get(name).is_absent:
                holder = f" in {place.path[-1]}" if place.path else ""
                message = f"The plan fails: release {self.new.version} requires {name}{holder}."
                effect = self._effect(
                    replace(place, path=(*place.path, name)), "missing", Kind.FAILS, Severity.HIGH, message
                )
                yield replace(effect, fix="Set it to the value that is in use now.")

    def _new_defaults(
        self, place: _Place, names: renames.Names, old: Mapping[str, Shape], new: Mapping[str, Shape]
    ) -> Iterator[Effect]:
        """Those that no written change explains. With a null, the provider's default is not known."""
        for name in () if self._is_rebuilt and place.path else sorted(old.keys() & new.keys()):
            before, after = old[name].default, new[name].default
            if (before or None) == (after or None) or None in (before, after) or COMPUTED in (before, after):
                continue
            is_left_out = place.value.get(name).is_absent and place.shared.get(name).is_absent
            if is_left_out and name not in (*self._explained, *_SAME_DEFAULT):
                message = f"{name} now defaults to {json.dumps(after)}, where it was {json.dumps(before)}."
                effect = self._effect(
                    replace(place, path=(*place.path, name)),
                    "default",
                    Kind.CHANGES,
                    Severity.MEDIUM,
                    message,
                )
                yield replace(effect, fix=f"To keep it, set {name} = {json.dumps(before)}.")


def _loses_keys(old: Shape, new: Shape) -> bool:
    if old.element and new.element:
        return _loses_keys(old.element, new.element)
    return old.fields is not None and new.fields is not None and not old.fields.keys() <= new.fields.keys()


def _has_no_effect(place: _Place) -> bool:
    value = place.value
    if place.path[-1] == "platform" and place.beside("ami_type").is_set:
        return True
    return value.is_empty or _equals(value, place.old.default) or (value.is_false and not place.old.default)


def _has_an_heir(name: str) -> bool:
    """Another key does the same job, though with other values."""
    return name in renames.NESTED_KEYS.renamed or name in ("override", "delete_timeout")


def _equals(value: Value, default: object) -> bool:
    return value.text is not None and default is not COMPUTED and value.text == known(default).text

"""Lists of scans, newest first, that cost the same however many scans are stored.

A person's list is the merge of several shelves (see `Scan.shelf`). No one index has that order, and
neither database merges indexes, so a plain query would count and sort every scan that they may see.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from scanner.models import ListLength, Scan, Tally


def without_reports() -> QuerySet[Scan]:
    """A report is loaded only when it is asked for."""
    return Scan.objects.select_related("project").defer("report_json")


@dataclass
class ScanListing:
    """Has a length and gives slices, which is what a paginator needs. A blank filter lets all pass."""

    shelves: Sequence[int]
    branch: str = ""
    commit: str = ""
    pitfall: str = ""

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, wanted: slice) -> list[Scan]:
        start, stop, _ = wanted.indices(len(self))
        if start >= stop:
            return []
        if self.commit:
            ordered = self._of_commit.order_by("-created_at", "shelf", "id")
            ids = list(ordered.values_list("id", flat=True)[start:stop])
        elif start < len(self) - stop:
            ids = self._ids(start, stop, newest_first=True)
        else:
            ids = self._ids(len(self) - stop, len(self) - start, newest_first=False)[::-1]
        scans = without_reports().prefetch_related("tallies").in_bulk(ids)
        return [scans[scan_id] for scan_id in ids if scan_id in scans]

    @cached_property
    def _length(self) -> int:
        if self.commit:
            return self._of_commit.count()
        return self._lengths.aggregate(total=Sum("scans"))["total"] or 0

    @property
    def _of_commit(self) -> QuerySet[Scan]:
        """A commit has few scans, so they are counted and sorted as they are."""
        filters = {"branch": self.branch, "tallies__pitfall": self.pitfall}
        return Scan.objects.filter(commit=self.commit, shelf__in=self.shelves, **_given(filters))

    @property
    def _lengths(self) -> QuerySet[ListLength]:
        """One for each shelf that has a scan in this list."""
        return ListLength.objects.filter(shelf__in=self.shelves, pitfall=self.pitfall, branch=self.branch)

    def _ids(self, start: int, stop: int, *, newest_first: bool) -> list[Any]:
        """Told here for the newest first: finds how old the `stop`th scan can be, and sorts no older one."""
        model, key = (Tally, "scan_id") if self.pitfall else (Scan, "id")
        rows = model.objects.filter(**_given({"pitfall": self.pitfall, "branch": self.branch}))
        by_time, by_key = ("-", "") if newest_first else ("", "-")
        times = rows.filter(shelf=OuterRef("shelf")).order_by(f"{by_time}created_at").values("created_at")
        # Only the shelves with the newest heads can have a scan among the first `stop`.
        leaders = self._lengths.annotate(head=Subquery(times[:1]))
        leaders = leaders.order_by(f"{by_time}head", f"{by_key}shelf")[:stop]
        shelves = list(leaders.annotate(nth=Subquery(times[stop - 1 : stop])).values("shelf", "head", "nth"))
        # At each of these times, `stop` scans are known to be as new or newer.
        bounds = [shelf["nth"] for shelf in shelves] + [shelf["head"] for shelf in shelves[stop - 1 :]]
        if bounds := [bound for bound in bounds if bound]:
            within = {"created_at__gte": max(bounds)} if newest_first else {"created_at__lte": min(bounds)}
            rows = rows.filter(**within)
        rows = rows.filter(shelf__in=[shelf["shelf"] for shelf in shelves])
        ordered = rows.order_by(f"{by_time}created_at", f"{by_key}shelf", f"{by_key}{key}")
        return list(ordered.values_list(key, flat=True)[start:stop])


def _given(filters: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in filters.items() if value}

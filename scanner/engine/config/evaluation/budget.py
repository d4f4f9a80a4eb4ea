"""Bounds the work that one configuration can ask for."""

from dataclasses import dataclass


class LimitError(Exception):
    """The message names the limit."""


@dataclass
class Budget:
    limit: int
    unit: str
    spent: int = 0

    def spend(self, amount: int = 1) -> None:
        self.spent += amount
        if self.spent > self.limit:
            raise LimitError(f"Evaluating it takes more than the limit of {self.limit:,} {self.unit}.")

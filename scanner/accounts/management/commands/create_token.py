from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from scanner.accounts.models import Token
from scanner.accounts.views import TokenForm


class Command(BaseCommand):
    help = "Prints a new API token for an account. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--name", default="command line", help="what the token is for")
        parser.add_argument("--days", type=int, help="until it expires; without this, it never does")

    def handle(self, *, username: str, name: str, days: int | None, **_: Any) -> str:
        if not (user := User.objects.filter(username=username).first()):
            raise CommandError(f"No account is called {username!r}.")
        if errors := TokenForm({"name": name, "days": days}).errors:
            raise CommandError(" ".join(f"--{option}: {said[0]}" for option, said in errors.items()))
        return Token.issue(user, name, days)

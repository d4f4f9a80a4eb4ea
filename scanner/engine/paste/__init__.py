"""Text as people paste it -> plans, errors and configuration."""

from scanner.engine.paste.code import Snippet
from scanner.engine.paste.splitting import Paste, read_paste
from scanner.engine.plan.text.lines import Gap

__all__ = ["Gap", "Paste", "Snippet", "read_paste"]

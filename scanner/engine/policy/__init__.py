"""What a team has decided to live with, and what then still fails a gate."""

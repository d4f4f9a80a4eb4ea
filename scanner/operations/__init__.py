"""What running the service takes: sharing workers fairly, recovery, retention and metrics."""

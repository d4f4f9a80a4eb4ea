"""Real servers on loopback, for the system tests and the benchmark."""

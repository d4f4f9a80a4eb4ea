"""What running the service takes: measurements, retention and the commands for both."""

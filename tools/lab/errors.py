class LabError(Exception):
    """A scenario is malformed, could not be run, or did not do what it says."""

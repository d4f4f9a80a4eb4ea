from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    """Judged by the name alone: one that merely resolves to this machine can be anybody's."""
    try:
        return host == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False

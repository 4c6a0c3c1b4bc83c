"""Which addresses are this machine's own, and where others can reach it."""

import ipaddress
import socket

import psutil


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def network_hosts(bound_to: str) -> list[str]:
    """Where others can reach this machine, likeliest first, from its interfaces alone."""
    if bound_to not in ("0.0.0.0", "::"):
        return [f"[{bound_to}]" if ":" in bound_to else bound_to]
    states = psutil.net_if_stats()
    found = [
        ipaddress.IPv4Address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    # 172.x is most often a container bridge, which no student can reach.
    return sorted(usable, key=lambda one: one.startswith("172.")) or ["localhost"]

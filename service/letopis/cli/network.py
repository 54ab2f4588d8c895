"""The addresses by which a service on this machine is reached."""

import socket
from ipaddress import ip_address

import psutil

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""Each host that means "listen everywhere", with the address by which the machine then reaches itself."""


def url_of(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def is_local(host: str) -> bool:
    """Whether only this machine can reach the address. A link-local one is what an adapter with no network has."""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_link_local
    except ValueError:
        return host == "localhost"


def network_addresses() -> list[str]:
    """This machine's addresses on the networks that it is connected to."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    addresses = (each for name, held in psutil.net_if_addrs().items() if name not in down for each in held)
    return [each.address for each in addresses if each.family == socket.AF_INET and not is_local(each.address)]

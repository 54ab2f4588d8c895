"""Where a webhook may point. Whoever can make one must not reach, through it, what only the server can."""

import asyncio
import re
import socket
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.usecases.settings import Network

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], Awaitable[Sequence[str]]]

_HOST = re.compile(rb"[\w.:-]+")
_GLOBAL_UNICAST = ip_network("2000::/3")
# What `is_global` passes in one Python or another: protocol assignments, tunnels that carry an IPv4 address,
# documentation, and the one cloud's host agent that has a public address.
_SPECIAL = tuple(
    map(ip_network, ["192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20", "168.63.129.16/32"])
)


class Barred(Exception):
    """The host has an address that is neither public nor allowed."""


async def system_resolver(host: str) -> list[str]:
    # RFC 6761 sets these names aside as never resolving, and asks that no name server be troubled with them.
    if host.removesuffix(".").endswith(".invalid"):
        return []
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(address[0]) for *_, address in found]


@dataclass(frozen=True)
class Guard:
    """Admits public addresses, and those of the networks that the operator has `allowed`."""

    allowed: Sequence[Network]
    resolve: Resolver = system_resolver

    async def addresses_of(self, url: httpx.URL) -> list[Address]:
        """Looks the host up anew. Raises `Barred` if any of its addresses is, and `OSError` if it has none."""
        host = url.raw_host.decode()
        try:
            found = [ip_address(host)]
        except ValueError:
            found = [ip_address(text) for text in await self.resolve(host)]
        if not found:
            raise socket.gaierror(f"{host} has no address")
        addresses = list(dict.fromkeys(map(_unmapped, found)))
        if not all(_is_public(each) or any(each in network for network in self.allowed) for each in addresses):
            raise Barred(Phrase("webhook.not_public", host=host))
        return addresses


def parse_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        # The resolver encodes the name like this, and fails on an empty or an overlong label.
        url.raw_host.decode().encode("idna")
        host = url.host
    except (httpx.InvalidURL, ValueError) as error:
        raise Invalid("url", Phrase("webhook.not_url", error=error)) from None
    if url.scheme not in ("http", "https") or not (host and _HOST.fullmatch(url.raw_host)):
        raise Invalid("url", Phrase("webhook.scheme"))
    if url.userinfo:
        raise Invalid("url", Phrase("webhook.credentials"))
    if url.port is not None and not 0 < url.port < 65536:
        raise Invalid("url", Phrase("webhook.port"))
    return url


def _unmapped(address: Address) -> Address:
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)

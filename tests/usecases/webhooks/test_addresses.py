"""The guard of webhooks. `Guard` only looks addresses up, here in a table; the courier is given only loopback."""

import socket
from ipaddress import ip_address, ip_network

import pytest

from letopis.engine.values import Invalid
from letopis.usecases.webhooks.addresses import Barred, Guard, parse_url
from letopis.usecases.webhooks.sender import MEDIA_TYPE, Parcel, Sender

pytestmark = pytest.mark.anyio

URL = parse_url("https://receiver.invalid/")
PUBLIC = "93.184.216.34"
LOOPBACK = [ip_network("127.0.0.1/32")]


def resolving_to(*addresses):
    async def resolve(host):
        return addresses

    return resolve


async def send(guard, receiver):
    url = receiver.url.replace("127.0.0.1", "receiver.invalid")
    attempt, _ = await Sender(guard, timeout=30).send(Parcel(url, "id", MEDIA_TYPE, b"{}"), ["whsec_c2VjcmV0"])
    return attempt


@pytest.mark.parametrize(
    "address",
    [
        *["0.0.0.0", "127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.0.1", "169.254.0.1", "100.64.0.1"],
        *["192.0.0.9", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"],
        *["::", "::1", "fe80::1%1", "fc00::1", "fec0::1", "ff0e::1", "2001:db8::1"],
        *["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::", "2001::1"],
    ],
)
async def test_one_address_that_is_not_public_bars_a_name(address):
    with pytest.raises(Barred):
        await Guard([], resolving_to(PUBLIC, address)).addresses_of(URL)


async def test_public_addresses_and_the_operators_networks_pass_and_their_neighbours_do_not():
    lan, addresses = [ip_network("192.168.1.0/24")], [PUBLIC, "2606:2800:220:1::1", "192.168.1.7"]
    assert await Guard(lan, resolving_to(*addresses)).addresses_of(URL) == list(map(ip_address, addresses))
    with pytest.raises(Barred):
        await Guard(lan, resolving_to("192.168.2.7")).addresses_of(URL)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "receiver.invalid",
        "file:///x",
        "http://",
        "http://a:b@c.invalid",
        "http://a.invalid:65536",
        "http://[",
        "http://a..invalid",
        "http://xn--.invalid",
    ],
)
def test_what_is_no_plain_http_url_is_refused(text):
    with pytest.raises(Invalid):
        parse_url(text)


async def test_a_name_is_resolved_once_for_each_attempt_and_the_checked_address_is_the_one_used(receiver):
    asked = []

    async def resolve(host):
        asked.append(host)
        return ["127.0.0.1"]

    attempts = [await send(Guard(LOOPBACK, resolve), receiver) for _ in range(2)]
    assert [(attempt.status, attempt.error) for attempt in attempts] == [(204, None)] * 2
    assert asked == ["receiver.invalid"] * 2
    assert receiver.requests[0].headers["host"].startswith("receiver.invalid:")


async def test_nothing_is_sent_to_a_name_that_is_barred_or_has_no_address(receiver):
    barred = await send(Guard([], resolving_to("127.0.0.1")), receiver)
    unknown = await send(Guard(LOOPBACK, resolving_to()), receiver)
    assert "not a public address" in barred.error
    assert "could not be resolved" in unknown.error
    assert receiver.requests == []


async def test_a_redirect_is_a_failure_and_is_not_followed(receiver):
    receiver.respond = lambda request: 307
    attempt = await send(Guard(LOOPBACK, resolving_to("127.0.0.1")), receiver)
    assert (attempt.status, attempt.error, len(receiver.requests)) == (307, "The receiver answered 307.", 1)


async def test_a_receiver_that_keeps_silent_is_given_up_on():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        attempt, _ = await Sender(Guard(LOOPBACK, resolving_to()), timeout=0.2).send(
            Parcel(url, "id", MEDIA_TYPE, b"{}"), ["whsec_c2VjcmV0"]
        )
    assert (attempt.status, attempt.error) == (None, "The receiver did not answer within 0.2 s.")

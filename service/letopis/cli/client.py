"""How the client commands reach the service."""

import functools
import time
from collections.abc import Callable, Collection
from typing import Any
from uuid import uuid4

import click
import httpx

from letopis.cli.folder import local_service
from letopis.cli.language import lang_option, language, say
from letopis.engine.phrases import Phrase

ATTEMPTS = 4
LONGEST_WAIT = 60


class Client:
    """Requests that are retried while the service is away or busy, and whose problems end the command."""

    def __init__(self, http: httpx.Client) -> None:
        self._http = http

    @property
    def url(self) -> str:
        return str(self._http.base_url).removesuffix("/")

    def get(self, path: str, **options: Any) -> httpx.Response:
        return self.request("GET", path, **options)

    def post(self, path: str, **options: Any) -> httpx.Response:
        """A POST under an idempotency key of its own, so that a retry cannot double it."""
        headers = {"idempotency-key": str(uuid4()), **options.pop("headers", {})}
        return self.request("POST", path, headers=headers, **options)

    def request(self, method: str, path: str, *, allow: Collection[int] = (), **options: Any) -> httpx.Response:
        """Takes httpx's options. A status in `allow` is returned like a success."""
        response = self._patiently(method, path, options)
        if response.is_success or response.status_code in allow:
            return response
        raise click.ClickException(complaint(response))

    def _patiently(self, method: str, path: str, options: dict[str, Any]) -> httpx.Response:
        attempt = 0
        while True:
            attempt += 1
            wait = 0.1 * 2**attempt
            try:
                response = self._http.request(method, path, **options)
            except httpx.TransportError as error:
                if attempt == ATTEMPTS:
                    raise click.ClickException(say(Phrase("client.no_answer", url=self.url, error=error))) from None
            else:
                if attempt == ATTEMPTS or response.status_code not in (429, 503):
                    return response
                asked = response.headers.get("retry-after", "")
                wait = min(int(asked), LONGEST_WAIT) if asked.isdecimal() else wait
            time.sleep(wait)


def complaint(response: httpx.Response) -> str:
    """What the service said was wrong."""
    if response.headers.get("content-type") != "application/problem+json":
        return say(Phrase("client.not_letopis", host=response.url.netloc.decode(), status=response.status_code))
    detail = response.json()["detail"]
    return say(Phrase("client.needs_token", detail=detail) if response.status_code == 401 else detail)


def pass_client(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that name a service, and a `Client` of it as its first argument."""

    @click.option("--url", envvar="LETOPIS_URL", show_envvar=True, help="The service; by default this machine's.")
    @click.option("--token", envvar="LETOPIS_TOKEN", show_envvar=True, help="By default this machine's admin token.")
    @lang_option
    @functools.wraps(command)
    def connected(url: str | None, token: str | None, **arguments: Any) -> None:
        with _connect(url, token) as http:
            command(Client(http), **arguments)

    return connected


def _connect(url: str | None, token: str | None) -> httpx.Client:
    local_url, local_token = local_service() or (None, None)
    url = (url or local_url or "").removesuffix("/")
    if not url:
        raise click.ClickException(say(Phrase("client.no_service")))
    if not url.startswith(("http://", "https://")):
        raise click.ClickException(say(Phrase("client.scheme", url=url)))
    # This machine's admin token goes to this machine's service and to no other.
    is_local = url.replace("//localhost:", "//127.0.0.1:") == local_url
    token = (token or (local_token if is_local else None) or "").strip()
    if not (token.isascii() and token.isprintable()):
        raise click.ClickException(say(Phrase("client.odd_token")))
    headers = {"accept-language": language()} | ({"authorization": f"Bearer {token}"} if token else {})
    try:
        return httpx.Client(
            base_url=url, headers=headers, timeout=httpx.Timeout(120, connect=5), trust_env=not is_local
        )
    except httpx.InvalidURL as error:
        raise click.ClickException(say(Phrase("client.not_url", url=url, error=error))) from None

"""How the client commands reach the service."""

import functools
import time
from collections.abc import Callable, Collection
from typing import Any
from uuid import uuid4

import click
import httpx

from letopis.cli.folder import Notice, local_service
from letopis.cli.language import lang_option, language, say
from letopis.cli.tls import trusting_only
from letopis.engine.phrases import Phrase

ATTEMPTS = 4
LONGEST_WAIT = 60


class Client:
    """Requests that are retried while the service is away or busy, and whose problems end the command."""

    def __init__(self, http: httpx.Client, public_url: str | None = None) -> None:
        self._http = http
        self.url = public_url or str(http.base_url).removesuffix("/")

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
        url, local = (url or "").removesuffix("/"), local_service()
        # This machine's admin token goes to this machine's service and to no other.
        if local and url.replace("//localhost:", "//127.0.0.1:") not in ("", local.url, local.public_url):
            local = None
        with _connect(local.url if local else url, token, local) as http:
            command(Client(http, local.public_url if local else None), **arguments)

    return connected


def _connect(url: str, token: str | None, local: Notice | None) -> httpx.Client:
    if not url:
        raise click.ClickException(say(Phrase("client.no_service")))
    if not url.startswith(("http://", "https://")):
        raise click.ClickException(say(Phrase("client.scheme", url=url)))
    token = (token or (local.token if local else "")).strip()
    if not (token.isascii() and token.isprintable()):
        raise click.ClickException(say(Phrase("client.odd_token")))
    headers = {"accept-language": language()} | ({"authorization": f"Bearer {token}"} if token else {})
    try:
        return httpx.Client(
            base_url=url,
            headers=headers,
            timeout=httpx.Timeout(120, connect=5),
            trust_env=local is None,
            verify=trusting_only(local.certificate) if local and local.certificate else True,
        )
    except httpx.InvalidURL as error:
        raise click.ClickException(say(Phrase("client.not_url", url=url, error=error))) from None

"""Serving HTTPS with the organiser's certificate, and trusting it from the same machine."""

import re
import ssl
from pathlib import Path

import click

from letopis.cli.language import say
from letopis.engine.phrases import Phrase

_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)


def checked_certificate(chain: Path, key: Path | None) -> str:
    """The service's own certificate, in PEM, if the files will serve. Without `key`, the key is in `chain`."""
    try:
        # Given no password, OpenSSL would ask for one at the terminal, in every worker.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(chain, key, password=lambda: "")
        own = _CERTIFICATE.search(chain.read_text(encoding="latin-1"))
    except OSError:
        own = None
    if own is None:
        raise click.ClickException(say(Phrase("serve.bad_certificate", certificate=chain, key_file=key or chain)))
    return own[0]


def trusting_only(certificate: str) -> ssl.SSLContext:
    """A command reaches the service by a local address, which its certificate does not name."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    context.load_verify_locations(cadata=certificate)
    return context

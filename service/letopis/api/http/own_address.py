"""Where a client reached the service, for the few answers that must hold whole addresses."""

import re
from collections.abc import Mapping

_HOST = re.compile(r"([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?")


def origin_of(scheme: str, headers: Mapping[bytes, bytes]) -> str:
    """Such as `https://letopis.example`, or nothing if the host is no host.

    A proxy's headers are believed from anyone, since they shape only the answer to whoever sent them.
    """

    def first(name: bytes) -> str:
        return headers.get(name, b"").decode("latin-1").partition(",")[0].strip()

    host = first(b"x-forwarded-host") or first(b"host")
    scheme = "https" if first(b"x-forwarded-proto") == "https" else scheme
    return f"{scheme}://{host}" if _HOST.fullmatch(host) else ""

"""Publishing and rotating the signing keys."""

from letopis.record.signatures import PublicKey
from letopis.usecases.access import Caller
from letopis.usecases.errors import Forbidden
from letopis.usecases.paging import Page
from letopis.usecases.service import Service


def published(service: Service) -> Page[PublicKey]:
    return Page(service.keys.public_keys(), None)


def rotate(service: Service, caller: Caller) -> PublicKey:
    if caller.signed_in.role != "admin":
        raise Forbidden("Only the admin may rotate the signing key.")
    return service.keys.rotate()

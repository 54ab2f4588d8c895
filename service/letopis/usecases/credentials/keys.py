"""Publishing and rotating the signing keys."""

from letopis.engine.phrases import Phrase
from letopis.record.signatures import PublicKey
from letopis.store.known_keys import record_keys
from letopis.usecases.access import Caller
from letopis.usecases.errors import Forbidden
from letopis.usecases.paging import Page
from letopis.usecases.service import Service


def published(service: Service) -> Page[PublicKey]:
    return Page(service.keys.public_keys(), None)


async def rotate(service: Service, caller: Caller) -> PublicKey:
    if caller.signed_in.role != "admin":
        raise Forbidden(Phrase("access.rotation"))
    key = service.keys.rotate()
    await service.store.run(record_keys, service.keys.files)
    return key

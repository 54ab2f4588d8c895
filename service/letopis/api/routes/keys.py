"""The keys that sign this server's receipts and exports."""

from letopis.api.http.operation import Call, operation
from letopis.record.signatures import PublicKey
from letopis.usecases.credentials import keys
from letopis.usecases.paging import Page


@operation("GET", "/v1/keys", anonymous=True)
async def list_keys(call: Call) -> Page[PublicKey]:
    """List the public keys, the one in use first.

    Save this answer before the games begin: `letopis verify --key` takes it as it is.
    """
    return keys.published(call.service)


@operation("POST", "/v1/keys", status=201)
async def rotate_key(call: Call) -> PublicKey:
    """Sign with a new key from now on.

    Only the admin may. The old keys stay listed, so that what they signed still verifies.
    """
    return await keys.rotate(call.service, call.caller)

"""Backups of the whole service."""

from letopis.api.http.operation import Call, Download, operation
from letopis.usecases.backups import views
from letopis.usecases.backups.views import Backups

_ZIP = "application/zip"


@operation("GET", "/v1/backups")
async def get_backups(call: Call) -> Backups:
    """See when the last automatic backup was made, and whether any is failing."""
    return await views.status(call.service, call.caller)


@operation("GET", "/v1/backups/now", heavy="long", produces=[_ZIP])
async def download_backup(call: Call) -> Download:
    """Download a backup of this instant, for `letopis restore`.

    Only the admin may. The keys and the admin token are inside: whoever has the file can act and sign as this server.
    """
    content = await views.fresh_backup(call.service, call.caller)
    call.headers["cache-control"] = "no-store"
    return Download(content, _ZIP, f"letopis-{call.service.now():%Y-%m-%d-%H%M}Z.letopis")

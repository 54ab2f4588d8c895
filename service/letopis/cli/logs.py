"""The service's log: one JSON object a line, on standard error."""

import logging
import os
from datetime import UTC, datetime

import msgspec

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid

_LEVELS = ("debug", "info", "warning", "error")
_NOT_FACTS = {*vars(logging.makeLogRecord({})), "message", "color_message"}


class JsonLines(logging.Formatter):
    """Whatever a call passes in `extra` becomes a field."""

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **{name: value for name, value in vars(record).items() if name not in _NOT_FACTS},
        }
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return msgspec.json.encode(fields, enc_hook=str).decode()


def start_logging() -> None:
    """Letopis logs from LETOPIS_LOG_LEVEL up. Libraries log only warnings, since their detail can hold secrets."""
    level = os.environ.get("LETOPIS_LOG_LEVEL", "").lower() or "info"
    if level not in _LEVELS:
        raise Invalid("LETOPIS_LOG_LEVEL", Phrase("serve.bad_level", levels=_LEVELS, given=level))
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("letopis").setLevel(level.upper())

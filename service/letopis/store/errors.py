"""What the store raises, apart from its drivers so that a command which needs no database starts quickly."""

from letopis.engine.phrases import Phrase


class StoreError(Exception):
    """A fault that the operator can mend. The message says how."""

    def __init__(self, detail: Phrase) -> None:
        super().__init__(detail)
        self.detail = detail

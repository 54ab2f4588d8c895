"""Prints the OpenAPI document, for `make openapi`."""

import sys

from letopis.api.openapi.document import document_bytes

sys.stdout.buffer.write(document_bytes())

"""The OpenAPI document as a client sees it."""

import re
from copy import deepcopy
from typing import NamedTuple

import schemathesis
from schemathesis import checks

from letopis.api.openapi.document import document

DOCUMENT = deepcopy(document())
SCHEMA = schemathesis.openapi.from_dict(DOCUMENT)
checks.load_all_checks()
CONFORMANCE = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


class Route(NamedTuple):
    """An operation of the document."""

    method: str
    path: str
    described: dict

    @property
    def parameters(self):
        return re.findall(r"\{(\w+)\}", self.path)

    @property
    def success(self):
        return min(map(int, self.described["responses"]))

    @property
    def anonymous(self):
        return {} in self.described["security"]

    @property
    def endless(self):
        return "text/event-stream" in self.described["responses"][str(self.success)].get("content", {})

    @property
    def example(self):
        """The example's body, as arguments of an httpx request. None if there is a body and no example of it."""
        if "requestBody" not in self.described:
            return {}
        media_type, body = next(iter(self.described["requestBody"]["content"].items()))
        if "example" not in body:
            return None
        if media_type == "application/json":
            return {"json": body["example"]}
        return {"content": body["example"], "headers": {"content-type": media_type}}

    @property
    def query_example(self):
        required = (each for each in self.described["parameters"] if each["in"] == "query" and each["required"])
        return {each["name"]: each["schema"]["examples"][0] for each in required}

    @property
    def operation(self):
        return SCHEMA[self.path][self.method]

    def check(self, response):
        """Fails unless the document describes the response."""
        case = self.operation.Case(path_parameters=dict.fromkeys(self.parameters, "any"))
        case.validate_response(response, checks=CONFORMANCE)


ROUTES = {
    described["operationId"]: Route(method.upper(), path, described)
    for path, methods in DOCUMENT["paths"].items()
    for method, described in methods.items()
}

"""The OpenAPI 3.1 document, made from the declarations of the operations."""

import inspect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import msgspec
from litestar import Response

from letopis.api.http import problems
from letopis.api.http.operation import Download, Operation
from letopis.api.http.preferences import PREFER, PREFERENCE_HEADERS
from letopis.api.openapi.names import PATH_PARAMETERS
from letopis.api.openapi.schemas import Json, Schemas
from letopis.api.routes import AREAS, operations, operations_of
from letopis.api.routes.live import EVENT_STREAM
from letopis.usecases import errors
from letopis.usecases.errors import Failure
from letopis.usecases.exports import EXPORT_MEDIA_TYPE
from letopis.usecases.idempotency import KEY_PATTERN
from letopis.usecases.uploads import Upload
from letopis.usecases.webhooks import sender

INTRODUCTION = """\
Letopis keeps the record of tabletop wargames and referees it. Post actions, replay games and audit rulings.

- Send a token as `Authorization: Bearer TOKEN`. Public games and tournaments can be read with none.
- Lists are `{items, next}`. Pass `next` as `?after=` for the rest.
- Errors are RFC 9457 problems with a stable `type`, and a `code` for the reason.
- Any POST may carry an `Idempotency-Key`. A retry then gets the first answer and writes nothing.
- Rulings, prompts and problems are worded in English or Russian, by `Accept-Language`.
- Answers may gain fields, and events may gain types. Ignore those that you do not know.
- A member of an answer that is not `required` is left out when it has its default.
- Lengths are inches, and bases millimetres. A point is `[east, north]` of the table's south-west corner.
"""
EVERY_ROUTE = (problems.Malformed, errors.Unauthorized, problems.RateLimited, errors.Unavailable)
TOKEN = {"type": "http", "scheme": "bearer", "description": "From `POST /v1/tokens`, or a new game's `tokens`."}
TEXT: Json = {"type": "string"}
FILE: Json = {"type": "string", "format": "binary"}


@cache
def document() -> Json:
    schemas = Schemas(
        inputs=[kind for operation in operations() for kind in _inputs(operation)],
        outputs=[sender.CloudEvent, sender.PingEvent, *(kind for each in operations() for kind in _outputs(each))],
    )
    paths: dict[str, Json] = defaultdict(dict)
    for tag, area in AREAS.items():
        for operation in operations_of(area):
            paths[operation.path][operation.method.lower()] = _operation(operation, tag, schemas)
    events = {"message": sender.CloudEvent, "ping": sender.PingEvent}
    webhooks = {name: {"post": _webhook(name, schemas.of(event))} for name, event in events.items()}
    used = schemas.used_by([paths, webhooks])
    responses = _shared_responses(paths)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Letopis", "version": version("letopis"), "description": INTRODUCTION},
        "servers": [{"url": "/", "description": "The service that serves this document"}],
        "tags": [{"name": tag, "description": inspect.getdoc(area)} for tag, area in AREAS.items()],
        "paths": paths,
        "webhooks": webhooks,
        "components": {
            "securitySchemes": {"token": TOKEN},
            "responses": responses,
            "schemas": used,
        },
    }


def document_bytes() -> bytes:
    return msgspec.json.format(msgspec.json.encode(document()), indent=2) + b"\n"


def _webhook(name: str, schema: Json) -> Json:
    """The request that the service makes of a webhook's receiver."""
    headers = {
        "webhook-id": "The same at every attempt, so that a repeat can be told.",
        "webhook-timestamp": "When this attempt was made, in Unix seconds.",
        "webhook-signature": "To Standard Webhooks: one signature for each secret in use.",
    }
    return {
        "operationId": f"receive_{name}",
        "tags": ["webhooks"],
        "summary": f"Receive a {name}",
        "security": [],
        "parameters": [_header(name, description) | {"required": True} for name, description in headers.items()],
        "requestBody": {"required": True, "content": {sender.MEDIA_TYPE: {"schema": schema}}},
        "responses": {
            "2XX": {"description": "Received. After any other answer a message is sent again"},
            "410": {"description": "Pause this webhook"},
        },
    }


def _shared_responses(paths: dict[str, Json]) -> Json:
    """Takes out of the operations each answer that is one kind of problem, and leaves a reference in its place."""
    shared: Json = {}
    for responses in (described["responses"] for path in paths.values() for described in path.values()):
        for status, response in responses.items():
            if target := response.get("content", {}).get(problems.MEDIA_TYPE, {}).get("schema", {}).get("$ref"):
                name = target.rpartition("/")[2].removesuffix("Problem")
                shared[name], responses[status] = response, {"$ref": f"#/components/responses/{name}"}
    return dict(sorted(shared.items()))


def _inputs(operation: Operation) -> list[Any]:
    declared = [kind for name, kind in operation.types.items() if name not in ("call", "return") and kind is not Upload]
    return [*declared, operation.otherwise] if operation.otherwise else declared


def _outputs(operation: Operation) -> Iterator[Any]:
    yield problems.Problem
    yield from (failure.carries for failure in _failures(operation) if failure.carries)
    yield from _json_answers(operation)


def _json_answers(operation: Operation) -> list[Any]:
    """The types that the operation may answer with in JSON."""
    answer = operation.types["return"]
    members = get_args(answer) if get_origin(answer) in (Union, UnionType) else (answer,)
    return [member for member in members if not _is_file_or_nothing(get_origin(member) or member)]


def _is_file_or_nothing(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Download | Response | NoneType)


def _failures(operation: Operation) -> list[type[Failure]]:
    failures: list[type[Failure]] = [*EVERY_ROUTE, *operation.problems]
    if operation.path.startswith("/v1/"):
        failures += [errors.Forbidden, errors.NotFound]
    if operation.method == "POST":
        failures.append(errors.KeyReused)
    if "body" in operation.types:
        failures.append(errors.TooLarge)
    return sorted(dict.fromkeys(failures), key=lambda failure: failure.status)


def _operation(operation: Operation, tag: str, schemas: Schemas) -> Json:
    summary, _, description = operation.text.partition("\n\n")
    described: Json = {"operationId": operation.id, "tags": [tag], "summary": summary.removesuffix(".")}
    if description:
        described["description"] = description
    described["security"] = [{"token": []}, {}] if operation.anonymous else [{"token": []}]
    described["parameters"] = list(_parameters(operation, schemas))
    if "body" in operation.types:
        described["requestBody"] = _request_body(operation, schemas)
    described["responses"] = _answers(operation, schemas) | _problems(operation, schemas)
    return described


def _parameters(operation: Operation, schemas: Schemas) -> Iterator[Json]:
    for name, kind in operation.path_types.items():
        description = PATH_PARAMETERS[name]
        yield {"name": name, "in": "path", "required": True, "description": description, "schema": schemas.of(kind)}
    if "query" in operation.types:
        for name, schema, required in schemas.fields(operation.types["query"]):
            parameter: Json = {"name": name, "in": "query", "required": required, "schema": schema}
            if "description" in schema:
                parameter["description"] = schema.pop("description")
            yield parameter | ({"explode": False} if schema.get("type") == "array" else {})
    if operation.method == "POST":
        key = {"type": "string", "pattern": KEY_PATTERN}
        yield _header("Idempotency-Key", "Makes a retry safe: it gets the first answer and writes nothing.", key)
    if operation.path.startswith("/v1/"):
        yield _header("Accept-Language", "`en` or `ru`.")
        if _is_tagged(operation):
            yield _header("If-None-Match", "An ETag held from an earlier answer.")
    yield from (_header(name, description) for name, description in operation.headers.items())


def _header(name: str, description: str, schema: Json = TEXT) -> Json:
    return {"name": name, "in": "header", "required": False, "description": description, "schema": schema}


def _is_tagged(operation: Operation) -> bool:
    """Streams and exports are sent as they are made, so they have no tag."""
    return operation.method == "GET" and not {EVENT_STREAM, EXPORT_MEDIA_TYPE} & set(operation.produces)


def _request_body(operation: Operation, schemas: Schemas) -> Json:
    kind = bytes if operation.types["body"] is Upload else operation.types["body"]
    content: Json = {"application/json": {"schema": schemas.of(kind)}}
    if operation.otherwise:
        content["application/json"]["schema"] = {"anyOf": [schemas.of(kind), schemas.of(operation.otherwise)]}
    if kind is bytes:
        # An upload is told by its content, so a client that can only send plain bytes may do so.
        content = {media_type: {"schema": FILE} for media_type in (*operation.accepts, "application/octet-stream")}
    if operation.example is not None:
        next(iter(content.values()))["example"] = operation.example
    return {"required": True, "content": content}


def _answers(operation: Operation, schemas: Schemas) -> Json:
    content: Json = {}
    if shapes := [schemas.of(kind) for kind in _json_answers(operation)]:
        content["application/json"] = {"schema": shapes[0] if len(shapes) == 1 else {"anyOf": shapes}}
    for media_type in operation.produces:
        other = {"type": "object"} if media_type == "application/schema+json" else FILE
        content.setdefault(media_type, {"schema": TEXT if media_type.startswith("text/") else other})
    answer: Json = {"description": HTTPStatus(operation.status).phrase} | ({"content": content} if content else {})
    answers = {str(operation.status): answer}
    if PREFER.keys() <= operation.headers.keys():
        answer["headers"] = {name: {"description": told, "schema": TEXT} for name, told in PREFERENCE_HEADERS.items()}
    if _is_tagged(operation):
        answer["headers"] = {"ETag": {"description": "For `If-None-Match`.", "schema": TEXT}}
        answers["304"] = {"description": "The client holds this answer already"}
    return dict(sorted(answers.items()))


def _problems(operation: Operation, schemas: Schemas) -> Json:
    by_status: dict[int, list[type[Failure]]] = defaultdict(list)
    for failure in _failures(operation):
        by_status[failure.status].append(failure)
    answers: Json = {}
    for status, failures in by_status.items():
        # A type of problem may have a second, briefer shape. Its `type` cannot tell it from the first.
        first = {failure.type_uri(): failure for failure in reversed(failures)}
        kinds = [failure for failure in failures if failure in first.values()]
        schema = schemas.one_of({failure.type_uri(): _problem(failure, schemas) for failure in kinds})
        if others := [_problem(failure, schemas) for failure in failures if failure not in kinds]:
            schema = {"anyOf": [schema, *others]}
        description = "; ".join(str(failure.title()) for failure in kinds)
        answers[str(status)] = {"description": description, "content": {problems.MEDIA_TYPE: {"schema": schema}}}
        if status in (429, 503):
            answers[str(status)]["headers"] = {"Retry-After": {"description": "Seconds to wait.", "schema": TEXT}}
    return answers


def _problem(failure: type[Failure], schemas: Schemas) -> Json:
    parts = [schemas.definition(kind) for kind in (problems.Problem, failure.carries) if kind]
    properties = {name: schema for part in parts for name, schema in part["properties"].items()}
    properties["type"] = properties["type"] | {"enum": [failure.type_uri()]}
    required = [name for part in parts for name in part["required"]]
    schema = {"description": f"{failure.title()}.", "type": "object", "properties": properties, "required": required}
    return schemas.add(f"{failure.__name__}Problem", schema)

"""The way of a request through an operation: token, rate, decoding, idempotency, the handler, and the answer."""

import logging
import random
import re
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from functools import cache, lru_cache, partial
from typing import Any

import msgspec
from cachetools import LRUCache
from litestar import Request, Response, route
from litestar.handlers import HTTPRouteHandler
from litestar.response import Stream
from litestar.types import ASGIApp, HTTPScope, Receive, Scope, Send
from prometheus_client import Histogram

from letopis.api.http.answers import Reading, WholeResponse, failed, file_headers, whole
from letopis.api.http.decoding import JSON_LIMIT, QueryDecoder, decode_json, preferred_language
from letopis.api.http.leaving import STALL, receive_within, send_unless_stalled, unless_left
from letopis.api.http.operation import Call, Download, Operation, Unchecked
from letopis.api.http.rates import RateLimit
from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.formats.uploads import MAX_UPLOAD_BYTES
from letopis.usecases.access import Caller, KeyedRequest, Token
from letopis.usecases.credentials.tokens import authenticate
from letopis.usecases.errors import NotFound, TooLarge, Unauthorized
from letopis.usecases.idempotency import keyed_request, remember
from letopis.usecases.uploads import Upload

REQUEST_ID = re.compile(rb"[\w.-]{1,64}")
DURATION = Histogram(
    "letopis_request_seconds",
    "Time until an answer begins.",
    ["operation", "status"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5),
)

logger = logging.getLogger(__name__)
_ids = random.Random()
_UNCHECKED = msgspec.json.Decoder(Unchecked)


class Endpoint:
    """Serves one operation. Whatever can be worked out from its declaration is worked out once, here."""

    def __init__(self, operation: Operation, rate_limit: RateLimit) -> None:
        self._operation = operation
        self._rate_limit = rate_limit
        self._duration = cache(partial(DURATION.labels, operation.id))
        self._reads = operation.method == "GET"
        self._readings: LRUCache[int, Reading] = LRUCache(maxsize=12)
        self._path_types = operation.path_types
        self._query = QueryDecoder(operation.types.get("query", Value), strict=not self._reads)
        body = operation.types.get("body")
        self._spools = body is Upload
        self._decoder = None if body in (None, bytes, Upload) else msgspec.json.Decoder(body)

    def route_handler(self) -> HTTPRouteHandler:
        async def serve(request: Request[Any, Any, Any]) -> ASGIApp:
            return await self.serve(request.scope, request.receive)

        path = self._operation.path.replace("}", ":str}")
        methods: list[Any] = ["GET", "HEAD"] if self._reads else [self._operation.method]
        return route(path, http_method=methods, name=self._operation.id, status_code=200)(serve)

    async def serve(self, scope: HTTPScope, receive: Receive) -> ASGIApp:
        began = time.perf_counter()
        headers = dict(scope["headers"])
        request_id = request_id_of(headers)
        call = Call(
            scope["litestar_app"].state["service"],
            Caller(None, preferred_language(headers.get(b"accept-language", b"").decode("latin-1"))),
            headers,
            self._operation.status,
            {"x-request-id": request_id, "x-content-type-options": "nosniff"},
            scope["scheme"],
        )
        try:
            answer = await self._answer(scope, receive, call)
        except Exception as error:
            answer = failed(call, error)
        self._observe(scope, call, time.perf_counter() - began)
        return answer

    async def _answer(self, scope: HTTPScope, receive: Receive, call: Call) -> ASGIApp:
        token = await self._counted_token(scope, call)
        call.caller = Caller(token, call.caller.language)
        if not self._operation.heavy:
            return await self._handled(scope, call, await self._arguments(scope, receive, call))
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(call.service.allowance.place(token, self._operation.heavy))
            arguments = await self._arguments(scope, receive, call)
            if self._spools:
                arguments["body"] = upload = stack.enter_context(closing(Upload(_announced(call))))
                await _receive(receive, upload.write, STALL)
            answer = await unless_left(receive, self._handled(scope, call, arguments))
            return answer if isinstance(answer, WholeResponse) else partial(_holding, stack.pop_all(), answer)

    async def _handled(self, scope: HTTPScope, call: Call, arguments: dict[str, Any]) -> ASGIApp:
        token, language, keyed = call.caller.token, call.caller.language, None
        key, query = call.header("idempotency-key"), arguments.get("query")
        if key is not None and token and self._operation.method == "POST" and not getattr(query, "dry_run", False):
            keyed = keyed_request(token, key, scope["path"], arguments.get("body"), query)
        if keyed and not self._operation.once:
            return await self._remembered(keyed, call, arguments)

        if keyed:
            call.caller = Caller(token, language, keyed)
        result = await self._operation.handler(call, **arguments)
        if isinstance(result, Download) and not isinstance(result.content, bytes):
            # A HEAD sends no body, so it must not wait for the end of one that has none.
            content = () if scope["method"] == "HEAD" else result.content
            result = Stream(content, headers=file_headers(result), media_type=result.media_type)
        if isinstance(result, Response):
            return result.to_asgi_response(None, Request(scope), headers=call.headers, status_code=call.status)
        return await self._reading(result).answer(call) if self._reads else whole(call, result)

    def _reading(self, result: object) -> Reading:
        if not self._operation.shared:
            return Reading(result)
        if id(result) not in self._readings:
            self._readings[id(result)] = Reading(result)
        return self._readings[id(result)]

    async def _counted_token(self, scope: HTTPScope, call: Call) -> Token | None:
        """A request whose token is no good counts as one with none."""
        address, agent = (scope["client"] or ("",))[0], call.request_headers.get(b"user-agent", b"")
        try:
            token = await self._token(call)
        except Unauthorized:
            self._rate_limit.spend_as_stranger(address, agent)
            raise
        if token:
            self._rate_limit.spend(token.id)
        else:
            self._rate_limit.spend_as_stranger(address, agent)
        return token

    async def _token(self, call: Call) -> Token | None:
        header = call.request_headers.get(b"authorization")
        if header is None:
            if self._operation.anonymous:
                return None
            raise Unauthorized(Phrase("access.no_token"))
        scheme, _, secret = header.partition(b" ")
        if scheme.lower() != b"bearer":
            raise Unauthorized(Phrase("access.not_bearer"))
        return await authenticate(call.service, secret.strip())

    async def _arguments(self, scope: HTTPScope, receive: Receive, call: Call) -> dict[str, Any]:
        arguments: dict[str, Any] = {}
        for name, kind in self._path_types.items():
            try:
                arguments[name] = _path_part(scope["path_params"][name], kind)
            except msgspec.ValidationError:
                raise NotFound(Phrase("request.bad_path", thing=name.removesuffix("_id"))) from None
        query = self._query.decode(scope["query_string"])
        if "query" in self._operation.types:
            arguments["query"] = query
        if self._decoder:
            arguments["body"] = self._decode(
                self._decoder, await _body(receive, call, JSON_LIMIT, "request.body_too_large")
            )
        elif "body" in self._operation.types and not self._spools:
            arguments["body"] = await _body(receive, call, MAX_UPLOAD_BYTES, "request.upload_too_large", STALL)
        return arguments

    def _decode(self, decoder: msgspec.json.Decoder[Any], body: bytes) -> Any:
        try:
            return decode_json(decoder, body)
        except Invalid as fault:
            other = self._operation.otherwise
            if other and (fault.field, fault.code) == (other.__struct_fields__[0], "input.no_choice"):
                return decode_json(_UNCHECKED, body)
            raise

    async def _remembered(self, keyed: KeyedRequest, call: Call, arguments: dict[str, Any]) -> WholeResponse:
        async def first() -> bytes:
            return msgspec.msgpack.encode(whole(call, await self._operation.handler(call, **arguments)))

        answer = msgspec.msgpack.decode(await remember(call.service, keyed, first), type=WholeResponse)
        answer.headers["x-request-id"] = call.headers["x-request-id"]
        return answer

    def _observe(self, scope: HTTPScope, call: Call, seconds: float) -> None:
        self._duration(call.status).observe(seconds)
        # A refusal under the rules is ordinary play, and no concern of the operator's.
        level = logging.INFO if call.status >= 400 and call.status != 422 else logging.DEBUG
        if logger.isEnabledFor(level):
            # Neither the query nor a header is logged: they may hold names and secrets.
            facts = {
                "request_id": call.headers["x-request-id"],
                "operation": self._operation.id,
                "path": scope["path"],
                "status": call.status,
                "token_id": call.caller.token and str(call.caller.token.id),
                "milliseconds": round(seconds * 1000, 1),
            }
            logger.log(level, "request", extra=facts)


@lru_cache(maxsize=4096)
def _path_part(text: str, kind: Any) -> Any:
    return msgspec.convert(text, kind, strict=False)


def request_id_of(headers: dict[bytes, bytes]) -> str:
    """The client's own request id if it is fit for a log, or else a new one."""
    given = headers.get(b"x-request-id")
    return given.decode() if given and REQUEST_ID.fullmatch(given) else _ids.randbytes(8).hex()


async def _holding(place: AsyncExitStack, answer: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """A download that is made as it is sent keeps its place to the end."""
    async with place:
        await send_unless_stalled(answer, scope, receive, send)


async def _body(receive: Receive, call: Call, limit: int, too_large: str, stall: float | None = None) -> bytes:
    body = bytearray()

    def take(chunk: bytes, announced: int = 0) -> None:
        if max(announced, len(body) + len(chunk)) > limit:
            raise TooLarge(Phrase(too_large, megabytes=limit >> 20))
        body.extend(chunk)

    take(b"", _announced(call))
    await _receive(receive, take, stall)
    return bytes(body)


def _announced(call: Call) -> int:
    return int(call.request_headers.get(b"content-length", 0))


async def _receive(receive: Receive, take: Callable[[bytes], None], stall: float | None) -> None:
    while True:
        message: Any = await (receive_within(receive, stall) if stall else receive())
        if message["type"] != "http.request":
            raise Invalid("body", Phrase("request.cut_short"))
        take(message.get("body", b""))
        if not message.get("more_body"):
            return

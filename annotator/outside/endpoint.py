"""One chat completion from the OpenAI-compatible endpoint at ITSUGORO_LLM_URL.

Requests are asynchronous only so that one can be dropped half-way, when it is late or its job is cancelled.
"""

import asyncio
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import httpx
from django.conf import settings
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from annotator.errors import RefusedError
from annotator.outside.runs import is_this_machine
from learning.text.storable import clean

PAUSES = (1, 4, 15, 60)  # seconds between the tries for one entry, unless the endpoint names a time
_TRIES_AFTER_A_FAULT = 2
_LONGEST_PAUSE = 600
_CONNECT_SECONDS = 10
_TICK = 0.5
_MOST_BYTES = 5_000_000
_BUSY = (429, 503)
# Called twice a second while waiting, with whether that is a pause between tries. It may raise to stop.
Tick = Callable[[bool], None]


class UnusableReplyError(Exception):
    """It costs one entry. `cause` is a key of `runs.CAUSES`, and `detail` the endpoint's own words."""

    def __init__(self, cause: str, detail: str = "") -> None:
        self.cause, self.detail = cause, detail


class _Reply(NamedTuple):
    status: int
    retry_after: str
    body: bytes

    @property
    def pause(self) -> float | None:
        if self.retry_after.isascii() and self.retry_after.isdigit():
            return float(self.retry_after)
        moment = parse_http_date_safe(self.retry_after)
        return moment and moment - time.time()

    @property
    def complaint(self) -> str:
        """Some endpoints repeat the key in it."""
        said = ""
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            error = json.loads(self.body)["error"]
            said = str(error["message"] if isinstance(error, dict) else error)
        said = said.replace(settings.LLM_KEY, "…") if settings.LLM_KEY else said
        return clean(f"HTTP {self.status} {' '.join(said.split())[:200]}".strip())

    def content(self) -> str:
        try:
            choice = json.loads(self.body)["choices"][0]
            if choice.get("finish_reason") == "length":
                raise UnusableReplyError("cut")
            return str(choice["message"]["content"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise UnusableReplyError("malformed") from None


class Endpoint:
    """Raises `RefusedError` for what would go wrong with every entry."""

    def __init__(self, client: httpx.AsyncClient, runner: asyncio.Runner, model: str, tick: Tick) -> None:
        self._client, self._runner, self._model, self._tick = client, runner, model, tick

    async def _post(self, request: dict[str, Any]) -> _Reply:
        body = bytearray()
        async with (
            asyncio.timeout(settings.LLM_TIMEOUT),
            self._client.stream("POST", f"{settings.LLM_URL}/chat/completions", json=request) as response,
        ):
            async for part in response.aiter_bytes():
                body += part
                if len(body) > _MOST_BYTES:
                    raise UnusableReplyError("malformed")
        return _Reply(response.status_code, response.headers.get("Retry-After", ""), bytes(body))

    def _send(self, request: dict[str, Any]) -> _Reply:
        task = self._runner.get_loop().create_task(self._post(request))
        try:
            while not self._runner.run(asyncio.wait([task], timeout=_TICK))[0]:
                self._tick(False)
            return task.result()
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL) as error:
            message = _("%(address)s cannot be reached: %(cause)s")
            cause = str(error) or type(error).__name__
            raise RefusedError(message % {"address": settings.LLM_URL, "cause": cause}) from None
        except TimeoutError:
            raise UnusableReplyError("late") from None
        except httpx.HTTPError:
            raise UnusableReplyError("cut") from None
        finally:
            if task.cancel():
                self._runner.run(asyncio.wait([task]))

    def _pause(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._tick(True)
            time.sleep(min(left, _TICK))

    def _send_until_heard(self, request: dict[str, Any]) -> _Reply:
        for tries, usual in enumerate(PAUSES, 1):
            reply = self._send(request)
            worth_repeating = reply.status in _BUSY or (reply.status >= 500 and tries < _TRIES_AFTER_A_FAULT)
            pause = usual if reply.pause is None else reply.pause
            if not worth_repeating or pause > _LONGEST_PAUSE:
                return reply
            self._pause(pause)
        return self._send(request)

    def complete(self, instructions: str, text: str, schema: dict[str, Any], most_tokens: int) -> str:
        reply = self._send_until_heard(
            {
                "model": self._model,
                "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": text}],
                "response_format": {
                    "type": "json_schema",
                    "json_schema": {"name": "answers", "strict": True, "schema": schema},
                },
                "temperature": 0,
                "max_tokens": most_tokens,
                "stream": False,
            }
        )
        if reply.status == 200:
            return reply.content()
        if reply.status in (401, 403):  # its words may hold part of the key
            message = _("The endpoint refused access (HTTP %(status)d). Check ITSUGORO_LLM_KEY.")
            raise RefusedError(message % {"status": reply.status})
        if reply.status in _BUSY:
            raise RefusedError(_("The endpoint is busy or its rate limit is used up. Resume later."))
        if reply.status < 400 or reply.status in (402, 404, 405):
            message = _("Check ITSUGORO_LLM_URL and the model's name. The endpoint said: %(said)s")
            raise RefusedError(message % {"said": reply.complaint})
        raise UnusableReplyError("refused", reply.complaint)


@contextmanager
def connected(model: str, tick: Tick) -> Iterator[Endpoint]:
    """The text goes only where the admin was told: not after a redirect, nor off this machine by a proxy."""
    client = httpx.AsyncClient(
        headers={"Authorization": f"Bearer {settings.LLM_KEY}"} if settings.LLM_KEY else {},
        timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
        follow_redirects=False,
        trust_env=not is_this_machine(settings.LLM_URL),
    )
    with asyncio.Runner() as runner:
        try:
            yield Endpoint(client, runner, model, tick)
        finally:
            runner.run(client.aclose())

"""What every request is checked for, and every response is sent with."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
UPLOADS = re.compile(r"/api/corpora/[^/]+/(imports|suggestions)")
_LARGEST_BODY = 2_500_000  # for all but uploads


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return JsonResponse({"detail": _("An address cannot hold a NUL character.")}, status=400)
    if not UPLOADS.fullmatch(request.path) and int(request.META.get("CONTENT_LENGTH") or 0) > _LARGEST_BODY:
        return JsonResponse({"detail": _("The request is too large.")}, status=413)
    return None


def protect(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = _refusal(request) or get_response(request)
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware

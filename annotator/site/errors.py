"""Errors as the API and the pages give them."""

import sys
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotator.errors import RefusedError, explain


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RecursionError):
        return Response({"detail": _("The JSON is nested too deeply.")}, 400)
    if message := explain(error):
        return Response({"detail": message}, 409 if isinstance(error, RefusedError) else 503)
    return exception_handler(error, context)


def _page(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """Rendered without the request, since the database may be what is broken."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return HttpResponse(render_to_string("site/error.html", {"message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _(
        "This request cannot be used. If you came by another host name, set ITSUGORO_URL to that address."
    )
    return _page(request, 400, message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, str(exception))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _page(request, 403, _("This form has expired. Go back, reload the page and try again."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(
        request, 404, _("There is nothing at this address, or it is in a corpus that you do not belong to.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    return _page(
        request,
        500,
        (error and explain(error)) or _("Something went wrong. The server's log has the details."),
    )

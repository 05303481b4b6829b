"""What every page and API endpoint of a corpus is built on."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, cast

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.core.paginator import Page, Paginator
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from annotator.accounts.access import Access, access_to
from annotator.accounts.models import Role
from annotator.corpus.models import Corpus

Context = dict[str, Any]
PAGE_SIZE = 50


def user_of(request: HttpRequest | Request) -> User:
    """The signed-in user; the middleware and the API's permissions have turned away everyone else."""
    return cast(User, request.user)


def corpus_page(
    template: str, role: Role = Role.ANNOTATOR
) -> Callable[[Callable[..., Context]], Callable[..., HttpResponse]]:
    """Make a page of `view(request, access, ...)`, which returns the template's context."""

    def decorate(view: Callable[..., Context]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def page(request: HttpRequest, corpus: str, **kwargs: Any) -> HttpResponse:
            access = access_to(user_of(request), corpus)
            access.require(role)
            context = {"access": access, "corpus": access.corpus, **kwargs, **view(request, access, **kwargs)}
            return render(request, template, context)

        return page

    return decorate


def page_of(request: HttpRequest, rows: Any) -> Page:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


class Pages(PageNumberPagination):
    page_size = PAGE_SIZE
    page_size_query_param = "size"
    max_page_size = 500


@cache
def _checker(serializer: Callable[[], BaseSerializer]) -> BaseSerializer:
    """A new serializer copies all its fields, and validating keeps no state in one."""
    return serializer()


class Api(GenericAPIView):
    pagination_class: type[Pages] | None = Pages

    def valid(self, serializer: Callable[[], BaseSerializer], data: Any) -> Any:
        return _checker(serializer).run_validation(data)

    def paged(self, rows: Any, show: Callable[[Any], Any] | None = None) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(show(page) if show else self.get_serializer(page, many=True).data)


class CorpusApi(Api):
    """Checks the caller's role before any handler runs. Writing is for admins unless a view says otherwise."""

    read_role = Role.ANNOTATOR
    write_role = Role.ADMIN
    access: Access

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.corpus_name = kwargs.pop("corpus")
        return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        found = request.auth
        self.access = found if isinstance(found, Access) else access_to(user_of(request), self.corpus_name)
        self.corpus = self.access.corpus
        self.access.require(self.read_role if request.method in SAFE_METHODS else self.write_role)

    def handle_exception(self, exc: Exception) -> Response:
        """Whatever went wrong because the corpus was removed half-way through is no fault of the server's."""
        is_database_error = isinstance(exc, IntegrityError | ObjectDoesNotExist)
        if is_database_error and not Corpus.objects.filter(name=self.corpus_name).exists():
            exc = Http404(_("There is no such corpus."))
        return super().handle_exception(exc)

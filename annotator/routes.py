"""How a package lists its addresses. `site.urls` puts each `urls` module's lists under their prefixes."""

from collections.abc import Iterable, Mapping

from django.urls import URLPattern, path, register_converter
from django.urls.converters import StringConverter
from rest_framework.views import APIView


def register_choice(name: str, values: Iterable[str]) -> None:
    """Let an address hold `<name:...>`, which matches only these values."""
    register_converter(type(name, (StringConverter,), {"regex": "|".join(values)}), name)


def endpoints(views: Mapping[str, type[APIView]]) -> list[URLPattern]:
    return [path(route, view.as_view()) for route, view in views.items()]

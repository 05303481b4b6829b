"""The API's schema, and a page that shows it."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

Schema = dict[str, Any]


@cache
def schema() -> Schema:
    from drf_spectacular.authentication import SessionScheme
    from drf_spectacular.extensions import OpenApiAuthenticationExtension
    from drf_spectacular.generators import SchemaGenerator

    class Bearer(OpenApiAuthenticationExtension):  # registers itself
        target_class = "annotator.accounts.authentication.TokenAuthentication"
        name = "token"

        def get_security_definition(self, auto_schema: Any) -> Schema:
            return {"type": "http", "scheme": "bearer"}

    class Session(SessionScheme):
        target_class = "annotator.accounts.authentication.PageAuthentication"

    return SchemaGenerator().get_schema(public=True)


class SchemaFile(APIView):
    schema = None

    def get(self, request: Request) -> Response:
        return Response(schema())


def _resolve(shape: Schema) -> Schema:
    shape = {**shape, **shape.get("allOf", [{}])[0]}
    return (
        schema()["components"]["schemas"][shape["$ref"].rpartition("/")[2]] | shape
        if "$ref" in shape
        else shape
    )


def _type(shape: Schema) -> str:
    shape = _resolve(shape)
    if shape.get("type") == "array":
        return f"list of {_type(shape.get('items', {}))}"
    values = " | ".join(str(value) for value in shape.get("enum", ()) if value)
    return (values or shape.get("format") or shape.get("type", "any")) + (
        ", or null" if shape.get("nullable") else ""
    )


def _fields(shape: Schema, prefix: str = "") -> Iterator[tuple[str, str, str]]:
    shape = _resolve(shape)
    for name, field in _resolve(shape.get("items", shape)).get("properties", {}).items():
        yield prefix + name, _type(field), field.get("description", "")
        yield from _fields(field, f"{prefix}{name}.")


def _body(message: Schema) -> list[tuple[str, str, str]]:
    return [
        field
        for content in list(message.get("content", {}).values())[:1]
        for field in _fields(content["schema"])
    ]


def _parts(operation: Schema) -> list[tuple[str, list[tuple[str, str, str]]]]:
    parameters = [
        (p["name"], _type(p["schema"]), p.get("description", "")) for p in operation.get("parameters", ())
    ]
    asked = [("Parameters", parameters), ("Request", _body(operation.get("requestBody", {})))]
    replies = [(f"Response {status}", _body(reply)) for status, reply in operation["responses"].items()]
    return [part for part in asked if part[1]] + replies


def reference(request: HttpRequest) -> HttpResponse:
    operations = [
        {
            "method": method.upper(),
            "path": path,
            "description": operation.get("description", ""),
            "parts": _parts(operation),
        }
        for path, methods in schema()["paths"].items()
        for method, operation in methods.items()
    ]
    return render(request, "site/reference.html", {"operations": operations})

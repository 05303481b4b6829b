"""The API's schema, and a page that shows it."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

Schema = dict[str, Any]
_LIMITS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} items",
    "default": "default {}",
}


class Field(NamedTuple):
    name: str
    type: str
    required: bool
    description: str


def list_path_choices(result: Schema, **context: Any) -> Schema:
    """drf-spectacular gives the values of a `routes.register_choice` only as the pattern `^a|b$`."""
    for methods in result["paths"].values():
        for operation in methods.values():
            for parameter in operation.get("parameters", ()):
                pattern = parameter["schema"].get("pattern", "")
                if parameter["in"] == "path" and re.fullmatch(r"\^[\w|-]+\$", pattern):
                    parameter["schema"] = {"type": "string", "enum": pattern[1:-1].split("|")}
    return result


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


def _allowed(shape: Schema) -> Iterator[str]:
    """What narrows a type down, in words."""
    if values := [
        json.dumps(value, ensure_ascii=False) for value in shape.get("enum", ()) if value is not None
    ]:
        yield " | ".join(values)
    for keyword, wording in _LIMITS.items():
        if keyword in shape:
            yield wording.format(json.dumps(shape[keyword], ensure_ascii=False))
    if shape.get("nullable"):
        yield "or null"


def _type(shape: Schema) -> str:
    shape = _resolve(shape)
    name = shape.get("format") or shape.get("type", "any")
    if name == "array":
        name = f"list of {_type(shape.get('items', {}))}"
    return ", ".join([name, *_allowed(shape)])


def _fields(shape: Schema, prefix: str = "") -> Iterator[Field]:
    shape = _resolve(shape)
    shape = _resolve(shape.get("items", shape))
    for name, field in shape.get("properties", {}).items():
        yield Field(
            prefix + name, _type(field), name in shape.get("required", ()), field.get("description", "")
        )
        yield from _fields(field, f"{prefix}{name}.")


def _body(message: Schema) -> list[Field]:
    return [
        field
        for content in list(message.get("content", {}).values())[:1]
        for field in _fields(content["schema"])
    ]


def _parts(operation: Schema) -> list[tuple[str, list[Field]]]:
    parameters = [
        Field(p["name"], _type(p["schema"]), p.get("required", False), p.get("description", ""))
        for p in operation.get("parameters", ())
    ]
    asked = [("Parameters", parameters), ("Request", _body(operation.get("requestBody", {})))]
    replies = [
        (f"Response {status}", [field._replace(required=False) for field in _body(reply)])
        for status, reply in operation["responses"].items()
    ]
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

"""The fields above a Markdown post, in the forms that Jekyll, Hugo, Hexo, Astro and Zenn read."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any, NamedTuple

import yaml
from django.utils.translation import gettext as _

from annotator.exchange.readers.headings import fold
from annotator.exchange.readers.problems import UnreadableError


def _yaml(source: str) -> Any:
    # The base loader builds nothing but strings, lists and mappings. Hexo lets tabs indent.
    return yaml.load(re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), source), yaml.BaseLoader)


def _json(source: str) -> Any:
    return json.loads(source if source.lstrip().startswith("{") else f"{{{source}}}")


class _Form(NamedTuple):
    pattern: str
    parse: Callable[[str], Any]


_FIELDS = r"(?P<fields>(?:[ \t]*+(?:#.*)?\n)*+(?:[\"'\w\[-][^\n:=\]]*+[:=\]](?s:.*?))??)"
# With no line to open them, fields are told from prose by a key that site generators know.
_KNOWN_KEY = "(?:title|date|layout|published|draft|tags|categories|permalink|updated)"
_YAML_LINE = r"(?:[A-Za-z_][\w-]*:|[ \t#]|- ).*\n|\n"
_FORMS = (
    _Form(rf"-{{3,}}[ \t]*\n{_FIELDS}^(?:-{{3,}}|\.\.\.)[ \t]*$", _yaml),
    _Form(rf"\+\+\+[ \t]*\n{_FIELDS}^\+\+\+[ \t]*$", tomllib.loads),
    _Form(r'(?:;{3,}\n\s*+)?(?P<fields>\{?\s*+"\w+" ?:(?s:.*?))^;{3,}[ \t]*$', _json),
    _Form(r'(?:---\n)?(?P<fields>\{\s*+"\w+" ?:(?:.*\}|(?s:.*?)^\}))[ \t]*$(?:\n---$)?', _json),
    _Form(rf"(?=(?:{_YAML_LINE})*?{_KNOWN_KEY}:)(?P<fields>(?=[A-Za-z_])(?:{_YAML_LINE})++)-{{3,}}[ \t]*$", _yaml),
)  # fmt: skip


def split(text: str) -> tuple[dict[str, str], str]:
    """The fields, under their keys as `fold` spells them, and the post."""
    start = len(text) - len(text.lstrip())
    for form in _FORMS:
        if match := re.compile(form.pattern, re.MULTILINE).match(text, start):
            return _fields(form, match), text[match.end() :]
    return {}, text


def _fields(form: _Form, match: re.Match[str]) -> dict[str, str]:
    try:
        found = form.parse(match["fields"])
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = 1 + match.string.count("\n", 0, match.start("fields")) + (mark.line if mark else 0)
        raise UnreadableError(
            _("The front matter cannot be read, at or after line %(line)s.") % {"line": line}
        ) from error
    return {fold(key): _scalar(value) for key, value in found.items()} if isinstance(found, dict) else {}


def _scalar(value: Any) -> str:
    """An author may be a list of names, or a mapping that has a name."""
    if isinstance(value, list):
        value = value[0] if value else ""
    if isinstance(value, dict):
        value = value.get("name", "")
    return "" if isinstance(value, list | dict) or value in (None, "null", "~") else str(value)

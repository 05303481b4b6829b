from django import template

from annotator.tagging.guides import as_html

register = template.Library()
register.filter("markdown", as_html)

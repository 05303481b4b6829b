from django.urls import URLPattern

corpus_pages: list[URLPattern] = []
corpus_api: list[URLPattern] = []

from django.urls import path

from annotator.exchange import api, pages
from annotator.exchange.export import CONTENT_TYPES
from annotator.exchange.export_tables import TABLES
from annotator.routes import endpoints, register_choice

register_choice("table", TABLES)
register_choice("ending", CONTENT_TYPES)

corpus_pages = [
    path("data/", pages.data, name="data"),
    path("data/<int:id>/", pages.one_import, name="import"),
]
corpus_api = endpoints(
    {
        "entries/<int:id>": api.RemovableEntry,
        "imports": api.Imports,
        "imports/<int:id>": api.OneImport,
        "imports/<int:id>/preview": api.Preview,
        "imports/<int:id>/start": api.StartImport,
        "imports/<int:id>/loss": api.ImportLoss,
        "export/model": api.ModelDownload,
        "export/<table:table>.<ending:ending>": api.Download,
        "export/<table:table>/count": api.RowCount,
    }
)

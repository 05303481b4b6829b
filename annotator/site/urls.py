"""Every address."""

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import include, path, register_converter
from django.urls.converters import StringConverter
from django.views.i18n import JavaScriptCatalog, set_language

from annotator.accounts import api as accounts_api
from annotator.accounts import pages as accounts
from annotator.corpus.models import DATES, KINDS, SENTENCES
from annotator.exchange import api as exchange_api
from annotator.exchange import pages as exchange
from annotator.exchange.export import CONTENT_TYPES
from annotator.exchange.export_tables import TABLES
from annotator.explore import api as explore_api
from annotator.explore import pages as explore
from annotator.jobs import api as jobs_api
from annotator.site import api, errors, pages, reference
from annotator.tagging import api as tagging_api
from annotator.tagging import pages as tagging
from annotator.training import api as training_api
from annotator.training import pages as training

for _name, _values in {
    "kind": KINDS,
    "table": TABLES,
    "ending": CONTENT_TYPES,
    "pile": ("conflicts", "suspects"),
}.items():
    register_converter(type(_name, (StringConverter,), {"regex": "|".join(_values)}), _name)

corpus_pages = [
    path("", pages.home, name="home"),
    path("tag/", tagging.tag, {"kind": SENTENCES}, name="tag"),
    path("dates/", tagging.tag, {"kind": DATES}, name="dates"),
    path("answers/<kind:kind>/", tagging.answers, name="answers"),
    path("entries/", tagging.entries, name="entries"),
    path("entries/<int:id>/", tagging.entry, name="entry"),
    path("review/", tagging.review_page, name="review"),
    path("review/<kind:kind>/<pile:pile>/", tagging.settle, name="settle"),
    path("words/", training.words, name="words"),
    path("models/", training.models, name="models"),
    path("explore/", explore.sentences, name="explore"),
    path("explore/dates/", explore.days, name="explore-days"),
    path("explore/text/", explore.text, name="explore-text"),
    path("data/", exchange.data, name="data"),
    path("data/<int:id>/", exchange.one_import, name="import"),
    path("people/", tagging.people, name="people"),
    path("settings/", pages.settings, name="settings"),
]

corpus_api = [
    path(route, view.as_view())
    for route, view in {
        "<kind:kind>/work": tagging_api.Work,
        "<kind:kind>/answers": tagging_api.MyAnswers,
        "<kind:kind>/conflicts": tagging_api.Conflicts,
        "<kind:kind>/suspects": tagging_api.Suspects,
        "<kind:kind>/agreement": tagging_api.Agreement,
        "status": api.Status,
        "entries": tagging_api.Entries,
        "entries/<int:id>": exchange_api.RemovableEntry,
        "entries/<int:id>/dates": tagging_api.MarkDate,
        "items/<int:id>": tagging_api.OneItem,
        "items/<int:id>/split": tagging_api.Split,
        "items/<int:id>/join": tagging_api.Join,
        "items/<int:id>/flags": tagging_api.FlagItem,
        "flags": tagging_api.Flags,
        "flags/<int:id>": tagging_api.OneFlag,
        "train": training_api.Train,
        "check": training_api.Check,
        "models": training_api.Versions,
        "models/<int:id>/activate": training_api.RollBack,
        "words": training_api.Words,
        "words/undo": training_api.UndoWord,
        "jobs": jobs_api.Jobs,
        "jobs/<int:id>": jobs_api.OneJob,
        "imports": exchange_api.Imports,
        "imports/<int:id>": exchange_api.OneImport,
        "imports/<int:id>/preview": exchange_api.Preview,
        "imports/<int:id>/start": exchange_api.StartImport,
        "imports/<int:id>/loss": exchange_api.ImportLoss,
        "export/<table:table>.<ending:ending>": exchange_api.Download,
        "export/<table:table>/count": exchange_api.RowCount,
        "search/sentences": explore_api.SearchSentences,
        "search/sentences.csv": explore_api.SentencesCsv,
        "search/dates": explore_api.SearchDays,
        "search/dates.csv": explore_api.DaysCsv,
        "analyze": explore_api.Analyze,
        "members": tagging_api.Members,
        "members/<int:id>": accounts_api.OneMember,
        "members/<int:id>/reset": accounts_api.PasswordReset,
        "invitations": accounts_api.Invitations,
        "invitations/<int:id>": accounts_api.OneInvitation,
    }.items()
]

urlpatterns = [
    path("api/corpora/<str:corpus>/", include(corpus_api)),
    path("api/corpora/<str:corpus>", api.OneCorpus.as_view(), name="api"),
    path("api/corpora", api.Corpora.as_view()),
    path("api/sample", api.Sample.as_view()),
    path("api/tokens", accounts_api.Tokens.as_view()),
    path("api/tokens/<int:id>", accounts_api.OneToken.as_view()),
    path("api/schema.json", reference.SchemaFile.as_view(), name="schema"),
    path("api/", reference.reference, name="reference"),
    path("c/<str:corpus>/", include(corpus_pages)),
    path("", pages.start, name="start"),
    path("corpora/", pages.corpora, name="corpora"),
    path("account/", accounts.account, name="account"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("link/<str:secret>/", accounts.follow_link, name="link"),
    path("language/", login_not_required(set_language), name="language"),
    path(
        "messages.js",
        login_not_required(JavaScriptCatalog.as_view(packages=["annotator.site"])),
        name="messages",
    ),
    path("health", pages.health),
]

handler400, handler403 = errors.bad_request, errors.forbidden
handler404, handler500 = errors.not_found, errors.server_error

"""Every address. The packages with screens of their own list theirs in a `urls` module."""

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog, set_language

from annotator.accounts import api as accounts_api
from annotator.accounts import pages as accounts
from annotator.exchange import urls as exchange
from annotator.explore import urls as explore
from annotator.jobs import api as jobs_api
from annotator.outside import urls as outside
from annotator.routes import endpoints
from annotator.site import api, errors, home, pages, people, reference
from annotator.study import urls as study
from annotator.tagging import urls as tagging
from annotator.training import urls as training

_PACKAGES = (tagging, training, exchange, outside, explore, study)

corpus_pages = [
    path("", home.home, name="home"),
    path("people/", people.people, name="people"),
    path("settings/", pages.settings, name="settings"),
    *(page for package in _PACKAGES for page in package.corpus_pages),
]
corpus_api = [
    *(endpoint for package in _PACKAGES for endpoint in package.corpus_api),
    *endpoints(
        {
            "status": api.Status,
            "jobs": jobs_api.Jobs,
            "jobs/<int:id>": jobs_api.OneJob,
            "members": people.Members,
            "members/<int:id>": accounts_api.OneMember,
            "members/<int:id>/reset": accounts_api.PasswordReset,
            "invitations": accounts_api.Invitations,
            "invitations/<int:id>": accounts_api.OneInvitation,
        }
    ),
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

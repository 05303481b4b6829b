"""Django's settings. What a user may change comes from `environment`."""

from pathlib import Path

from annotator import environment

_PACKAGE = Path(__file__).parent
# `templates` and `static` stand beside the package in a checkout, and inside it in a wheel.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

HOME = environment.data_folder()
PUBLIC_URL = environment.public_url()
REDIS_URL = environment.redis_url()
LLM_URL, LLM_KEY, LLM_TIMEOUT = environment.llm_url(), environment.llm_key(), environment.llm_timeout()
SECRET_KEY = environment.secret_key(HOME)
DATABASES = {"default": environment.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "annotator.corpus",
    "annotator.search",
    "annotator.accounts",
    "annotator.jobs",
    "annotator.suggestions",
    "annotator.tagging",
    "annotator.training",
    "annotator.outside",  # before `exchange`, whose `import` command it extends
    "annotator.exchange",
    "annotator.explore",
    "annotator.study",
    "annotator.site",
    "django.contrib.auth",  # after `site`, which extends its `changepassword` command
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "annotator.site.middleware.protect",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "annotator.accounts.authentication.SignInRequired",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "annotator.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "annotator.site.filters"],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # names carry no hash, so browsers must ask again after an upgrade

DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(PUBLIC_URL.hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
HTTPS = bool(PUBLIC_URL and PUBLIC_URL.scheme == "https")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_REDIRECT_EXEMPT = [r"^health$"]
# Cookies ignore ports, so the usual names would clash with any other Django app on localhost.
SESSION_COOKIE_NAME = "itsugoro_session"
CSRF_COOKIE_NAME = "itsugoro_csrf"
LANGUAGE_COOKIE_NAME = "itsugoro_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
DATA_UPLOAD_MAX_NUMBER_FILES = 2000

# With SQLite every process has this folder, so a copy of each session in it is as true as the row, and is quicker
# to read. PostgreSQL's servers may share no folder, and signing out on one must hold on all.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    SESSION_ENGINE = "django.contrib.sessions.backends.cached_db"
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
            "LOCATION": HOME / "sessions",
        }
    }

CSRF_FAILURE_VIEW = "annotator.site.errors.stale_form"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "start"
LOGOUT_REDIRECT_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
] + [{"NAME": "annotator.accounts.passwords.FreshStart"}]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = "UTC"

JOBS = {
    "import": "annotator.exchange.tasks.run_import",
    "analyze": "annotator.exchange.shards.analyze_shard",
    "remove": "annotator.exchange.tasks.remove_import",
    "train": "annotator.training.tasks.train",
    "learn": "annotator.training.tasks.learn",
    "refit": "annotator.training.tasks.refit_next",
    "rescore": "annotator.training.tasks.rescore",
    "switch": "annotator.training.tasks.switch",
    "check": "annotator.training.tasks.check",
    "suggest": "annotator.outside.tasks.suggest",
    "evaluate": "annotator.study.publishing.tasks.evaluate",
    "release": "annotator.study.publishing.tasks.release",
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotator.accounts.authentication.TokenAuthentication",
        "annotator.accounts.authentication.PageAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "annotator.site.errors.api_error",
    "DEFAULT_METADATA_CLASS": None,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Itsugoro",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": r"/api(/corpora/\{corpus\})?",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["annotator.site.reference.list_path_choices"],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}

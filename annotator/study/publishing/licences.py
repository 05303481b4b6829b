"""The licences that a release can name, under the ids that dataset cards use."""

from django.utils.translation import gettext_lazy as _

NOT_CHOSEN = "unknown"
LICENCES = {
    NOT_CHOSEN: _("None: all rights reserved"),
    "cc-by-4.0": "CC BY 4.0",
    "cc-by-sa-4.0": "CC BY-SA 4.0",
    "cc-by-nc-4.0": "CC BY-NC 4.0",
    "cc-by-nc-sa-4.0": "CC BY-NC-SA 4.0",
    "cc0-1.0": "CC0 1.0",
    "odc-by": "ODC-By 1.0",
    "mit": "MIT",
    "apache-2.0": "Apache 2.0",
    "other": _("Terms that are given separately"),
}

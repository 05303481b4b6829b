"""Signing up and signing in."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.accounts.models import IMPORT_ANNOTATOR, SignInAttempt
from annotator.accounts.names import corpora_with_answers_by

THROTTLE_MINUTES = 15
TRIES_FOR_A_NAME = 5  # from one address, so that a stranger cannot lock someone else out
TRIES_FOR_AN_ADDRESS = 50


class SignUpForm(UserCreationForm):
    def clean_username(self) -> str:
        name = super().clean_username()
        if name and name.casefold() == IMPORT_ANNOTATOR:
            raise ValidationError(_("That name is kept for imported labels."))
        return name


class FirstAdminForm(SignUpForm):
    """The site's admin answers under their user name everywhere, so they must own any answers that have it."""

    def clean(self) -> dict[str, Any] | None:
        name = self.cleaned_data.get("username")
        corpora = corpora_with_answers_by(name) if name else []
        if corpora:
            self.fields["mine"] = forms.BooleanField(label=_("Those answers are mine"), required=False)
            if not self["mine"].data:
                message = _(
                    "%(corpora)s has imported answers under this name. Choose another, or claim them below."
                )
                self.add_error("username", message % {"corpora": ", ".join(corpora)})
        return super().clean()


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        SignInAttempt.objects.filter(at__lt=timezone.now() - timedelta(minutes=THROTTLE_MINUTES)).delete()
        name, address = self.cleaned_data["username"].casefold()[:150], self.request.META["REMOTE_ADDR"]
        # Counted before the password is checked, so that guesses sent together cannot slip past.
        attempt = SignInAttempt.objects.create(username=name, address=address)
        from_here = SignInAttempt.objects.filter(address=address)
        if (
            from_here.filter(username=name).count() > TRIES_FOR_A_NAME
            or from_here.count() > TRIES_FOR_AN_ADDRESS
        ):
            attempt.delete()
            message = _("Too many wrong passwords. Try again in %(minutes)d minutes.")
            raise ValidationError(message % {"minutes": THROTTLE_MINUTES})
        cleaned = super().clean()
        from_here.filter(username=name).delete()
        return cleaned

"""What a new password brings to an end."""

from django.contrib.auth.models import User

from annotator.accounts.models import Link, SignInAttempt


class FreshStart:
    """Django tells each password validator of a new password, whether a page, a link or a command set it."""

    def password_changed(self, password: str, user: User) -> None:
        Link.objects.filter(user=user, used_by=None).delete()
        SignInAttempt.objects.filter(username=user.username.casefold()).delete()

    def validate(self, password: str, user: User | None = None) -> None:
        """Any password will do."""

    def get_help_text(self) -> str:
        return ""

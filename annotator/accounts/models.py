from typing import Any

from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotator.corpus.models import Corpus

# Imported labels that name nobody belong to this annotator, so no account may take the name.
IMPORT_ANNOTATOR = "import"


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    ANNOTATOR = 1, _("Annotator")
    REVIEWER = 2, _("Reviewer")
    ADMIN = 3, _("Admin")

    @property
    def slug(self) -> str:
        return self.name.lower()


class Member(models.Model):
    """Answers carry the annotator's name, not a link to this row, so they outlive any change to it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    name = models.TextField()  # on their answers; see `names`
    role = models.PositiveSmallIntegerField(choices=Role)
    active = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("user", "corpus", name="member_once"),
            models.UniqueConstraint("corpus", "name", name="member_name_once"),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.corpus}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = self.name or self.user.username
        super().save(*args, **kwargs)


class Link(models.Model):
    """A one-time link. It invites to `corpus`, or resets the password of `user`, or makes the first admin."""

    digest = models.CharField(max_length=64, unique=True)
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role, null=True)
    annotator = models.TextField(default="")  # whose imported answers the invited person continues
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    made_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    used_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"link {self.pk}"


class Token(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class SignInAttempt(models.Model):
    """Stands until the attempt succeeds or grows old."""

    username = models.CharField(max_length=150)
    address = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.username} at {self.at}"

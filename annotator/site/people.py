"""People: a corpus's members, with how each is doing."""

from dataclasses import asdict

from django.contrib.auth.models import User
from django.http import HttpRequest
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import Access, may_reset
from annotator.accounts.api import RoleField
from annotator.accounts.links import open_invitations
from annotator.accounts.models import Role
from annotator.accounts.names import unclaimed_names
from annotator.accounts.views import Context, CorpusApi, corpus_page
from annotator.study.diagnosis.people import Effort, efforts_in


class MemberSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="The name on their answers.")
    username = serializers.CharField()
    role = RoleField()
    active = serializers.BooleanField()
    answers = serializers.IntegerField()
    seconds = serializers.FloatField(allow_null=True, help_text="The median for a recent answer.")
    kappa = serializers.FloatField(allow_null=True)


class Members(CorpusApi):
    read_role = Role.ADMIN

    @extend_schema(responses=MemberSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Members, with each one's count, pace and agreement."""
        efforts = efforts_in(self.corpus)
        rows = [
            {
                "id": member.pk,
                "name": member.name,
                "username": member.user.username,
                "role": Role(member.role).slug,
                "active": member.active,
            }
            | asdict(efforts.get(member.name, Effort()))
            for member in self.corpus.members.select_related("user").order_by("id")
        ]
        return self.paged(rows, list)


@corpus_page("accounts/people.html", Role.ADMIN)
def people(request: HttpRequest, access: Access) -> Context:
    efforts = efforts_in(access.corpus)
    members = [
        (member, efforts.pop(member.name, Effort()), may_reset(access.user, member.user))
        for member in access.corpus.members.select_related("user").order_by("id")
    ]
    return {
        "members": members,
        "others": sorted(efforts.items()),
        "invitations": open_invitations(access.corpus),
        "unclaimed": sorted(unclaimed_names(access.corpus)),
        "roles": list(Role),
        "site_admins": set(User.objects.filter(is_superuser=True).values_list("username", flat=True)),
    }

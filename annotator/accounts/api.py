"""Tokens, invitations, and changes to members."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts import links
from annotator.accounts.members import change_member
from annotator.accounts.models import Link, Role
from annotator.accounts.tokens import make_token
from annotator.accounts.views import Api, CorpusApi, user_of
from annotator.errors import RefusedError


class RoleField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__([role.slug for role in Role], **kwargs)

    def to_representation(self, value: Any) -> str:
        return Role(value).slug

    def to_internal_value(self, data: Any) -> Any:
        return Role[super().to_internal_value(data).upper()]


class TokenSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=100)
    created = serializers.DateTimeField(read_only=True)


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(read_only=True)


class InvitationSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    role = RoleField()
    days = serializers.IntegerField(min_value=1, max_value=90, default=7, write_only=True)
    annotator = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="An imported annotator, whose answers become this person's.",
    )
    expires = serializers.DateTimeField(read_only=True)


class LinkSerializer(serializers.Serializer):
    url = serializers.URLField()
    expires = serializers.DateTimeField()


class MemberChangeSerializer(serializers.Serializer):
    role = RoleField(required=False)
    active = serializers.BooleanField(required=False)
    name = serializers.CharField(
        required=False,
        help_text="An imported annotator, whose answers become this member's. Those under their old name stay there.",
    )


def _show_link(request: Request, link: Link, path: str) -> Response:
    return Response({"url": request.build_absolute_uri(path), "expires": link.expires}, 201)


class Tokens(Api):
    serializer_class = TokenSerializer

    @extend_schema(responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your API tokens."""
        return self.paged(user_of(request).tokens.all())

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make a token. Its secret is shown only this once."""
        token, secret = make_token(user_of(request), self.valid(TokenSerializer, request.data)["name"])
        return Response({**TokenSerializer(token).data, "secret": secret}, 201)


class OneToken(Api):
    serializer_class = TokenSerializer

    def delete(self, request: Request, id: int) -> Response:
        """Revoke one of your tokens."""
        get_object_or_404(user_of(request).tokens, pk=id).delete()
        return Response(status=204)


class Invitations(CorpusApi):
    read_role = Role.ADMIN
    serializer_class = InvitationSerializer

    @extend_schema(responses=InvitationSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Invitations that can still be used."""
        return self.paged(links.open_invitations(self.corpus))

    @extend_schema(responses={201: LinkSerializer})
    def post(self, request: Request) -> Response:
        """Make a link that admits one person."""
        return _show_link(
            request, *links.invite(self.access, **self.valid(InvitationSerializer, request.data))
        )


class OneInvitation(CorpusApi):
    serializer_class = InvitationSerializer

    def delete(self, request: Request, id: int) -> Response:
        """Withdraw an invitation."""
        invitation = get_object_or_404(self.corpus.invitations, pk=id)
        if invitation.used_by:
            raise RefusedError(_("%(name)s has already joined by this link.") % {"name": invitation.used_by})
        invitation.delete()
        return Response(status=204)


class OneMember(CorpusApi):
    serializer_class = MemberChangeSerializer

    def patch(self, request: Request, id: int) -> Response:
        """Change a member's role or name, or deactivate them. Their labels stay."""
        member = get_object_or_404(self.corpus.members, pk=id)
        changes = self.valid(MemberChangeSerializer, request.data)
        if member.user == self.access.user and changes.keys() & {"role", "active"}:
            raise RefusedError(_("Another admin must change your own role."))
        change_member(member, changes)
        return Response(MemberChangeSerializer(member).data)


class PasswordReset(CorpusApi):
    @extend_schema(request=None, responses={201: LinkSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Make a link with which a member sets a new password."""
        member = get_object_or_404(self.corpus.members, pk=id)
        return _show_link(request, *links.reset_link(self.access.user, member.user))

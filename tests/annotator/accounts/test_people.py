from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from annotator.accounts.links import first_admin_link
from annotator.accounts.models import Link, Member, Role, SignInAttempt
from annotator.corpus.models import Corpus

PASSWORD = "evening-primrose-7"


def sign_up(link, name):
    return Client().post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(name, password, address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/sign-in/", {"username": name, "password": password})


@pytest.mark.django_db
def test_the_first_admins_link_works_only_while_there_is_no_admin(client):
    assert "There is no admin yet" in client.get("/").content.decode()
    first, second = first_admin_link(), first_admin_link()
    sign_up(first, "root")
    assert sign_up(second, "late").status_code == 410
    assert list(User.objects.values_list("username", "is_superuser")) == [("root", True)]


def test_an_invitation_admits_one_person_in_its_role(admin):
    link = admin.call("POST", "invitations", {"role": "reviewer"})["url"]
    assert sign_up(link, "first").url == "/c/diaries/"
    assert sign_up(link, "second").status_code == 410
    member = Member.objects.get(user__username="first")
    assert (member.role, member.user.is_superuser) == (Role.REVIEWER, False)


def test_someone_with_an_account_joins_by_accepting(admin, person):
    guest = person("guest", None)
    guest.post(admin.call("POST", "invitations", {"role": "annotator"})["url"])
    assert guest.send("GET", "entries").status_code == 200


def test_an_invitation_expires(admin):
    link = admin.call("POST", "invitations", {"role": "admin", "days": 1})["url"]
    Link.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert sign_up(link, "late").status_code == 410


def test_a_deactivated_admins_invitations_die(admin):
    link = admin.call("POST", "invitations", {"role": "admin"})["url"]
    Member.objects.update(active=False)
    assert sign_up(link, "back-door").status_code == 410


def test_nobody_can_take_the_name_of_imported_labels(admin):
    link = admin.call("POST", "invitations", {"role": "annotator"})["url"]
    assert "kept for imported labels" in sign_up(link, "Import").content.decode()


def test_a_reset_link_sets_the_password_and_ends_sessions_and_tokens(admin, person):
    forgetful = person("forgetful")
    secret = forgetful.call("POST", "/api/tokens", {"name": "script"})["secret"]
    link = admin.call("POST", f"members/{forgetful.user.memberships.get().pk}/reset")["url"]
    Client().post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert sign_in("forgetful", PASSWORD).status_code == 302
    assert forgetful.send("GET", "entries").status_code == 401
    assert Client().get("/api/corpora", headers={"Authorization": f"Bearer {secret}"}).status_code == 401


def test_an_admin_cannot_take_over_someone_who_is_in_another_corpus(admin, person):
    shared = person("shared").user
    Member.objects.create(corpus=Corpus.objects.create(name="private"), user=shared, role=Role.ADMIN)
    assert (
        admin.send("POST", f"members/{shared.memberships.get(corpus__name='diaries').pk}/reset").status_code
        == 409
    )


def test_people_change_their_own_password(admin):
    admin.post(
        "/account/", {"old_password": "first-password", "new_password1": PASSWORD, "new_password2": PASSWORD}
    )
    assert sign_in("admin", PASSWORD).status_code == 302
    assert admin.send("GET", "entries").status_code == 200


def test_wrong_passwords_shut_out_only_that_address_and_only_for_a_while(person):
    person("admin", is_superuser=True)
    for _ in range(5):
        sign_in("admin", "guess")
    assert "Too many wrong passwords" in sign_in("admin", "first-password").content.decode()
    assert sign_in("admin", "first-password", "127.0.0.2").status_code == 302
    SignInAttempt.objects.update(at=timezone.now() - timedelta(minutes=16))
    assert sign_in("admin", "first-password").status_code == 302


def test_a_token_works_until_it_is_revoked(admin):
    token = admin.call("POST", "/api/tokens", {"name": "script"})
    script = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token['secret']}"})
    assert script.post("/api/corpora/diaries/train", {}, "application/json").status_code == 202
    admin.call("DELETE", f"/api/tokens/{token['id']}")
    assert script.get("/api/corpora").status_code == 401


def test_deactivating_someone_keeps_their_labels(admin, person, diaries):
    leaver = person("leaver")
    leaver.answer(leaver.lease()[0], "night", seconds=3)
    admin.call("PATCH", f"members/{leaver.user.memberships.get().pk}", {"active": False})
    assert leaver.send("POST", "sentences/work").status_code == 404
    assert [row["annotator"] for row in admin.export("annotations")] == ["leaver"]
    listed = admin.call("GET", "members")["results"][-1]
    assert (listed["active"], listed["answers"], listed["seconds"]) == (False, 1, 3)

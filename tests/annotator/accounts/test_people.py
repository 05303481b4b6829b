import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from annotator.accounts.access import access_to
from annotator.accounts.links import first_admin_link
from annotator.accounts.models import Link, Member, Role, SignInAttempt
from annotator.corpus.models import Corpus

PASSWORD = "evening-primrose-7"


def member(person):
    return f"members/{person.user.memberships.get().pk}"


def invite(admin, **fields):
    return admin.call("POST", "invitations", {"role": "annotator", **fields})["url"]


def reset_link(admin, person):
    return admin.call("POST", f"{member(person)}/reset")["url"]


def sign_up(link, name, password=PASSWORD, **more):
    return Client().post(link, {"username": name, "password1": password, "password2": password, **more})


def set_password(link, password=PASSWORD):
    return Client().post(link, {"new_password1": password, "new_password2": password})


def change_password(person, old, address="/account/"):
    fields = {"old_password": old, "new_password1": PASSWORD, "new_password2": PASSWORD}
    return person.post(address, fields, follow=True)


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


@pytest.mark.parametrize(
    ("away", "back"), [({"active": False}, {"active": True}), ({"role": "reviewer"}, {"role": "admin"})]
)
def test_an_admins_links_die_for_good_with_their_rights(admin, person, away, back):
    other = person("other", Role.ADMIN)
    made = [invite(other, role="admin"), reset_link(other, person("forgetful"))]
    admin.call("PATCH", member(other), away)
    assert admin.call("GET", "invitations")["count"] == 0
    admin.call("PATCH", member(other), back)
    assert [Client().get(link).status_code for link in made] == [410, 410]


def test_an_invitation_changes_no_member_and_stays_for_a_newcomer(admin, person):
    root, leaver, annotator = person("root", None, is_superuser=True), person("leaver"), person("annotator")
    link = invite(admin, role="reviewer")
    admin.call("PATCH", member(leaver), {"active": False})
    before = list(Member.objects.values())
    assert "deactivated" in leaver.post(link).content.decode()
    for insider in (root, admin, annotator):
        assert "already belong" in insider.post(link).content.decode()
    assert list(Member.objects.values()) == before
    assert sign_up(link, "newcomer").url == "/c/diaries/"


def test_the_second_half_of_a_double_click_also_succeeds(admin, person):
    link, guest = invite(admin), person("guest", None)
    assert [sign_up(link, "hasty").url for _ in range(2)] == ["/c/diaries/"] * 2
    assert sign_up(link, "hasty", "another-password-8").status_code == 410
    assert admin.call("GET", "invitations")["count"] == 0
    link = invite(admin)
    assert [guest.post(link).url for _ in range(2)] == ["/c/diaries/"] * 2
    link = reset_link(admin, guest)
    assert [set_password(link).url for _ in range(2)] == ["/"] * 2
    assert set_password(link, "another-password-8").status_code == 410
    assert sign_in("guest", PASSWORD).status_code == 302


def test_a_used_invitation_is_not_said_to_be_withdrawn(admin):
    link = invite(admin)
    [listed] = admin.call("GET", "invitations")["results"]
    sign_up(link, "quick")
    assert "quick has already joined" in admin.send("DELETE", f"invitations/{listed['id']}").json()["detail"]


def test_a_reset_link_dies_when_the_password_changes(admin, person):
    forgetful = person("forgetful")
    link = reset_link(admin, forgetful)
    change_password(forgetful, "first-password")
    assert set_password(link, "another-password-8").status_code == 410


@pytest.mark.parametrize("by_command", [False, True])
def test_a_new_password_lifts_the_sign_in_block(admin, person, monkeypatch, by_command):
    forgetful = person("Forgetful")
    for _ in range(5):
        sign_in("Forgetful", "guess")
    if by_command:
        monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
        call_command("changepassword", "Forgetful")
    else:
        set_password(reset_link(admin, forgetful))
    assert sign_in("Forgetful", PASSWORD).status_code == 302


def test_only_a_password_change_that_worked_says_so(admin):
    done = change_password(admin, "first-password")
    assert "has been changed" in done.content.decode()
    assert (
        "has been changed" not in change_password(admin, "wrong", done.redirect_chain[-1][0]).content.decode()
    )
    assert "has been changed" not in admin.get("/account/").content.decode()


def test_a_page_acts_only_for_the_person_who_opened_it(admin, person):
    opened_by = re.search(r'data-person="(.*?)"', admin.page("people/"))[1]
    other = person("other", Role.ADMIN)
    for browser in (admin, other):
        browser.defaults["HTTP_X_ITSUGORO_PERSON"] = opened_by
    for method, path in [("POST", "train"), ("POST", "/api/tokens"), ("GET", "entries")]:
        refused = other.send(method, path)
        assert (refused.status_code, "Someone else" in refused.json()["detail"]) == (401, True)
    assert admin.send("POST", "train").status_code == 202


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
    for path in ("entries", "/c/diaries/tag/", "/corpora/"):
        assert "You have been deactivated in diaries" in leaver.send("GET", path).content.decode()
    assert leaver.send("POST", "sentences/work").status_code == 403
    assert [row["annotator"] for row in admin.export("annotations")] == ["leaver"]
    listed = admin.call("GET", "members")["results"][-1]
    assert (listed["active"], listed["answers"], listed["seconds"]) == (False, 1, 3)


@pytest.fixture
def imported(admin):
    """An answer by `taro`, who has no account."""
    admin.add(
        "entry,position,text,event,time_slot,annotator\nfirst,0,朝に走った。,1,朝,taro\n", "answers.csv"
    )


def name_of(username):
    return access_to(User.objects.get(username=username), "diaries").name


@pytest.mark.parametrize("has_account", [False, True])
def test_joining_takes_over_no_imported_answers(admin, person, imported, has_account):
    if has_account:
        person("taro", Role.ANNOTATOR, Corpus.objects.create(name="other")).post(invite(admin))
    else:
        sign_up(invite(admin), "taro")
    listed = admin.call("GET", "members")["results"][-1]
    assert (name_of("taro"), listed["username"], listed["answers"]) == ("taro (2)", "taro", 0)

    admin.call("PATCH", f"members/{listed['id']}", {"name": "taro"})
    assert (name_of("taro"), admin.call("GET", "members")["results"][-1]["answers"]) == ("taro", 1)
    assert admin.send("PATCH", member(admin), {"name": "taro"}).status_code == 409
    admin.call("PATCH", f"members/{listed['id']}", {"name": "taro (2)"})
    assert name_of("taro") == "taro (2)"


def test_an_invitation_can_hand_imported_answers_to_one_person(admin, imported):
    first, second = invite(admin, annotator="taro"), invite(admin, annotator="taro")
    sign_up(first, "yamada")
    assert name_of("yamada") == "taro"
    assert sign_up(second, "other").status_code == 410
    for name in ("taro", "admin", "nobody"):
        assert admin.send("POST", "invitations", {"role": "annotator", "annotator": name}).status_code == 409


def test_the_first_admin_must_claim_answers_that_have_their_name(imported):
    link = first_admin_link()
    assert "Those answers are mine" in sign_up(link, "taro").content.decode()
    assert sign_up(link, "taro", mine="on").status_code == 302

"""The API keeps its queries for who is calling, and must never keep their answers."""

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.test import Client

from annotator.accounts.models import Member, Role, Token
from annotator.accounts.tokens import make_token
from annotator.corpus.models import Corpus

FLAGS = "/api/corpora/diaries/flags"
# Each change is made behind the app's back, as another process would make it. Then come a page's status and a token's.
CHANGES = {
    "demoted": (lambda: Member.objects.update(role=Role.ANNOTATOR), 403, 403),
    "deactivated": (lambda: Member.objects.update(active=False), 403, 403),
    "removed": (lambda: Member.objects.filter(corpus__name="diaries").delete(), 404, 404),
    "account closed": (lambda: User.objects.update(is_active=False), 401, 401),
    "new password": (lambda: User.objects.update(password=make_password("another")), 401, 200),
    "token revoked": (lambda: Token.objects.all().delete(), 200, 401),
    "corpus renamed": (lambda: Corpus.objects.filter(name="diaries").update(name="old"), 404, 404),
}


def program_of(user):
    return Client(headers={"Authorization": f"Bearer {make_token(user, 'script')[1]}"})


@pytest.mark.parametrize("change", CHANGES)
def test_access_ends_with_the_very_next_request(person, change):
    page = person("reviewer", Role.REVIEWER)
    Member.objects.create(corpus=Corpus.objects.create(name="other"), user=page.user, role=Role.ADMIN)
    callers = page, program_of(page.user)
    assert [caller.get(FLAGS).status_code for caller in callers] == [200, 200]
    make, *expected = CHANGES[change]
    make()
    assert [caller.get(FLAGS).status_code for caller in callers] == expected


def test_a_copied_cookie_stops_working_at_sign_out(person):
    page, copy = person("reviewer", Role.REVIEWER), Client()
    copy.cookies["itsugoro_session"] = page.cookies["itsugoro_session"].value
    assert copy.get(FLAGS).status_code == 200
    page.post("/sign-out/")
    assert copy.get(FLAGS).status_code == 401


def test_the_sites_admin_is_not_bound_by_a_membership_elsewhere(person):
    root = person("root", Role.ANNOTATOR, Corpus.objects.create(name="other"), is_superuser=True)
    assert root.call("GET", "/api/corpora/diaries")["name"] == "diaries"
    assert [root.get(path).status_code for path in (FLAGS, "/api/corpora/none/flags")] == [200, 404]
    User.objects.update(is_superuser=False)
    assert root.get(FLAGS).status_code == 404


def test_a_member_their_role_and_the_corpus_are_read_in_one_query(person, django_assert_max_num_queries):
    page = person("annotator")
    for caller, queries in [(page, 2), (program_of(page.user), 1)]:  # a page's session may take one more
        with django_assert_max_num_queries(queries):
            assert caller.get(FLAGS).status_code == 403

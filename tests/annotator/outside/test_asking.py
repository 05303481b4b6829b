"""Asking a language model, played by a mock on loopback."""

import json

import pytest
from django.core.exceptions import ImproperlyConfigured

from annotator import environment
from annotator.jobs import runner
from annotator.jobs.models import Job
from annotator.outside import endpoint
from annotator.suggestions.models import Suggestion
from tests.support.llm import Handler, completion

KEY = "sk-not-to-be-shown"


@pytest.fixture
def ask(admin, rows, mock, settings, monkeypatch):
    """Runs the model to its end, and gives its set."""
    settings.LLM_URL, settings.LLM_KEY = mock.url, KEY
    monkeypatch.setattr(endpoint, "PAUSES", (0, 0))

    def run(**options):
        runner.run(runner.claim(admin.call("POST", "suggest", {"model": "small", **options})["id"]))
        return admin.call("GET", "suggestions")["results"][0]

    return run


def status(code, **headers):
    return lambda request: request.reply({"error": {"message": f"No luck with {KEY}"}}, code, **headers)


def test_it_is_off_until_an_address_is_set(admin, rows, settings):
    settings.LLM_URL = ""
    for method in ("GET", "POST"):
        assert "ITSUGORO_LLM_URL" in admin.send(method, "suggest", {"model": "small"}).json()["detail"]
    assert "data-suggest" not in admin.page("models/")


@pytest.mark.parametrize(
    "address", ["127.0.0.1:1", "http://me:secret@127.0.0.1/v1", "http://127.0.0.1/v1?key=secret"]
)
def test_a_bad_address_is_refused_without_being_repeated(monkeypatch, address):
    monkeypatch.setenv("ITSUGORO_LLM_URL", address)
    with pytest.raises(ImproperlyConfigured) as refusal:
        environment.llm_url()
    assert "secret" not in str(refusal.value)


def test_it_says_what_would_go_where_then_sends_whole_entries_with_the_guide(admin, corpus, rows, mock, ask):
    admin.call("PATCH", "/api/corpora/diaries", {"rules": "おやつは昼とする。"})
    plan = admin.call("GET", "suggest", {"model": "small"})
    assert (plan["address"], plan["entries"], plan["items"], mock.requests) == (mock.url, 6, 60, [])
    assert plan["characters"] == sum(len(entry.text) for entry in corpus.entries.all())
    mock.answer = {row["text"]: row["answer"] for row in rows}.get
    found = ask()
    assert (found["covered"], found["job"]["state"], corpus.answers.count()) == (60, "done", 0)
    assert [list(request.texts.values()) for request in mock.requests] == [
        [row["text"] for row in rows[start : start + 10]] for start in range(0, 60, 10)
    ]
    first = mock.requests[0]
    assert (first.path, first.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    for part in ("18:00–3:59", "おやつは昼とする。"):
        assert part in first.body["messages"][0]["content"]
    assert "writer-" not in json.dumps(first.body)
    admin.call("PATCH", f"suggestions/{found['id']}", {"stands": True})
    assert [row["predicted"] for row in admin.export("sentences")] == [row["answer"] for row in rows]


def test_dates_are_asked_too(admin, mock, ask):
    admin.add("8月5日に夏祭りがあります。")
    mock.answer = lambda text: "content"
    found = ask(kind="dates")
    assert found["covered"] == found["total"] > 0
    assert mock.requests[-1].texts == {"1": "8月5日"}


def test_held_out_entries_go_first(corpus, rows, mock, ask):
    corpus.items.filter(entry__key=rows[45]["entry"], position=5).update(votes=1, label=0, audit=True)
    assert ask(limit=1)["comparisons"][0]["items"] == 1


def test_a_bad_reply_costs_only_its_entry_which_the_next_run_asks_again(admin, mock, ask, settings):
    mock.script = [
        lambda request: request.reply(completion('{"1": "ni', "length")),
        lambda request: request.reply(completion('{"1": "night"}')),
        lambda request: request.reply(b'{"choices"', Content_Length=500),
        lambda request: request.reply(b"<html>"),
        status(400),
    ]
    found = ask()
    assert [failure["cause"] for failure in found["failures"]] == [
        "cut",
        "malformed",
        "cut",
        "malformed",
        "refused",
    ]
    assert (found["covered"], found["job"]["state"]) == (10, "done")
    assert "No luck" in admin.page("models/")
    assert KEY not in admin.page("models/") + json.dumps(found)
    settings.LLM_TIMEOUT, mock.script = 0.2, [Handler.hang]
    assert ask(limit=1)["failures"][-1]["cause"] == "late"
    settings.LLM_TIMEOUT, sent = 60, len(mock.requests)
    found = ask()
    assert (found["covered"], found["failed"], len(mock.requests) - sent) == (60, 0, 5)


def test_a_rate_limit_is_waited_out_for_as_long_as_the_endpoint_says(mock, ask, monkeypatch):
    pauses = []
    monkeypatch.setattr(endpoint.Endpoint, "_pause", lambda self, seconds: pauses.append(seconds))
    mock.script = [status(429, Retry_After=7), status(503), Handler.answer, status(500)]
    assert (ask()["covered"], pauses) == (60, [7, 0, 0])


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([status(429)] * 3, "rate limit"),
        ([status(429, Retry_After=86400)], "rate limit"),
        ([status(401)], "ITSUGORO_LLM_KEY"),
        ([status(404)], "model's name"),
        ([status(307, Location="/elsewhere")], "HTTP 307"),
    ],
)
def test_what_would_fail_for_every_entry_stops_the_run_and_keeps_the_rest(mock, ask, script, cause):
    mock.script = [Handler.answer, *script]
    found = ask()
    assert (found["covered"], found["job"]["state"], len(mock.requests)) == (10, "failed", 1 + len(script))
    assert cause in found["job"]["message"]
    assert KEY not in found["job"]["message"]


def test_an_endpoint_that_is_down_is_named(mock, ask):
    mock.stop()
    assert f"{mock.url} cannot be reached" in ask()["job"]["message"]


def test_text_goes_only_to_the_address_that_was_agreed(admin, mock, ask, settings):
    assert admin.send("POST", "suggest", {"model": "small", "address": f"{mock.url}/old"}).status_code == 409
    job = admin.call("POST", "suggest", {"model": "small", "address": mock.url})
    assert admin.send("POST", "suggest", {"model": "small"}).status_code == 409  # a double click
    settings.LLM_URL = f"{mock.url}/new"
    runner.run(runner.claim(job["id"]))
    assert "Nothing was sent" in Job.objects.get(pk=job["id"]).message
    assert (mock.requests, Suggestion.objects.count()) == ([], 0)

import pytest
from django.core.files.base import ContentFile
from django.db import OperationalError

from annotator.corpus import tokens
from annotator.corpus.load import load
from annotator.corpus.models import Corpus, Entry, Import, TokenType
from annotator.errors import RefusedError
from annotator.exchange import intake, removal, uploads
from annotator.exchange.importer import import_sources
from annotator.exchange.readers import read_bytes


def is_stored(word):
    return TokenType.objects.filter(line__startswith=word).exists()


def words_of(entry):
    return "".join(token.surface for token in load([entry.pk]).parsed.tokens.sentence(0))


def import_in_steps(corpus, monkeypatch, texts, between):
    """Stores one entry at a time, and calls `between` after the first."""
    monkeypatch.setattr(intake, "_GROUP_ENTRIES", 1)
    batch = corpus.imports.create(name="steps", started=True)
    waiting = [between]

    def progress(stage, done):
        if batch.entries.exists() and waiting:
            waiting.pop()(Import.objects.get(pk=batch.pk))

    table = "\n".join(["text", *texts]).encode()
    import_sources(batch, read_bytes("a.csv", table, corpus.zone), 1, progress)


def test_the_words_of_removed_text_go_unless_other_text_has_them(admin, remove_last):
    admin.add("麒麟を見た。", "a.txt")
    admin.add("麒麟と駱駝を見た。", "b.txt")
    remove_last()
    assert (is_stored("麒麟"), is_stored("駱駝")) == (True, False)
    admin.call("DELETE", f"entries/{admin.entry()['id']}")
    assert not TokenType.objects.exists()


def test_a_running_import_stores_again_a_word_that_was_swept(corpus, monkeypatch):
    texts = ["駱駝を見た。", "駱駝に乗った。"]
    import_in_steps(corpus, monkeypatch, texts, lambda batch: removal.remove_entry(batch.entries.get()))
    assert words_of(Entry.objects.get()) == "駱駝に乗った。"


def test_a_word_that_comes_back_during_the_sweep_is_kept(admin, monkeypatch):
    admin.add("駱駝を見た。", "a.txt")
    search = tokens._unused

    def search_and_import():
        monkeypatch.undo()
        unused = search()
        admin.add("駱駝に乗った。", "b.txt")
        return unused

    monkeypatch.setattr(tokens, "_unused", search_and_import)
    removal.remove_entry(Entry.objects.get())
    assert words_of(Entry.objects.get()) == "駱駝に乗った。"


def test_no_report_quotes_a_removed_entry(admin, send_back):
    admin.add("駱駝を見た。")
    assert send_back([admin.export("sentences")[0] | {"time_slot": "night"}])["changes"]
    admin.call("DELETE", f"entries/{admin.entry()['id']}")
    assert "駱駝" not in str(admin.call("GET", "imports"))


@pytest.mark.parametrize("remove", [removal.remove_import, lambda batch: removal.remove_corpus(batch.corpus)])
def test_an_import_that_is_removed_meanwhile_stops_and_leaves_nothing(corpus, monkeypatch, remove):
    with pytest.raises(RefusedError, match="was removed"):
        import_in_steps(corpus, monkeypatch, ["起きた。", "寝た。"], remove)
    assert [model.objects.count() for model in (Import, Entry, TokenType)] == [0, 0, 0]


def test_an_import_that_is_removed_before_it_runs_never_does(admin, jobs):
    batch = admin.upload({"a.txt": "寝た。"})
    admin.call("DELETE", f"imports/{batch['id']}")
    assert admin.send("POST", f"imports/{batch['id']}/start").status_code == 409
    jobs()
    assert [model.objects.count() for model in (Import, Entry)] == [0, 0]


def cut_after_one_part(error):
    class Cut(ContentFile):
        def read(self, size):
            if self.tell():
                raise error
            return super().read(size)

    with pytest.raises(type(error)):
        uploads.keep(Corpus.objects.get(), [Cut(("text\n" + "寝た。\n" * 150_000).encode(), "a.csv")])


def test_an_upload_cut_by_a_kill_cannot_be_started(admin):
    cut_after_one_part(KeyboardInterrupt())
    [batch] = admin.call("GET", "imports")["results"]
    assert "not arrived whole" in admin.page(f"data/{batch['id']}/")
    assert admin.send("GET", f"imports/{batch['id']}/preview").status_code == 409
    assert admin.send("POST", f"imports/{batch['id']}/start").status_code == 409
    assert admin.send("DELETE", f"imports/{batch['id']}").status_code == 204


def test_an_upload_cut_by_a_full_disk_gives_the_room_back(corpus):
    cut_after_one_part(OperationalError("database or disk is full"))
    assert not Import.objects.exists()

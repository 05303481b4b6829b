"""The sample corpus: invented diaries, model-labelled in part."""

from pathlib import Path

from django.core.files.base import ContentFile

from annotator import db
from annotator.corpus.models import Corpus
from annotator.exchange import uploads

_FILE = Path(__file__).with_name("sample.jsonl")


def sample_corpus() -> Corpus:
    with db.writing():
        corpus = Corpus.objects.filter(is_sample=True).first()
        if corpus is None:
            name = "sample"
            while Corpus.objects.filter(name=name).exists():
                name += "_"
            corpus = Corpus.objects.create(name=name, is_sample=True)
            file = ContentFile(_FILE.read_bytes(), "invented-and-model-labelled.jsonl")
            uploads.start_import(uploads.keep(corpus, [file]))
    return corpus

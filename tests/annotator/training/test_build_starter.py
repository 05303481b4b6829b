import numpy as np
import pytest
from django.core.management import call_command

from learning.task import SENTENCES
from tests.support.diaries import sentence_rows, write_csv


@pytest.mark.django_db(transaction=True)
def test_it_writes_a_model_and_a_checksum_of_each_labelled_sentence(tmp_path):
    call_command("import", str(write_csv(tmp_path / "diaries.csv", sentence_rows(6, labelled=4))))
    call_command("build_starter", "sentences", "-o", str(tmp_path))
    assert SENTENCES.methods.load((tmp_path / "slots.npz").read_bytes()).method == "best"
    assert len(np.load(tmp_path / "slots-trained-on.npy")) == 40

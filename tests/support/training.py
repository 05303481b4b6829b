"""Steps that the tests of training share."""

import re

from tests.support.diaries import sentence_rows


def no_report(stage, done):
    pass


def tag(who, truth, count):
    """Returns the cards that were answered."""
    cards = who.lease(count)
    actions = [{"key": str(c["id"]), "item": c["id"], "answer": truth[c["text"]]} for c in cards]
    who.call("POST", "sentences/work", {"actions": actions})
    return cards


def train(admin, jobs, **options):
    job = admin.call("POST", "train", options)
    jobs()
    return admin.call("GET", f"jobs/{job['id']}")


def figures(page):
    """The scores on a page, in order."""
    return re.findall(r'<dd><span class="figure">(.*?)<', page)


def add_diaries(admin, entries, **options):
    """Unlabelled diaries in which no text is repeated. Gives the right answer for each sentence."""
    rows = list(sentence_rows(entries, **options))
    for number, row in enumerate(rows):
        row["text"] = f"{row['text'][:-1]}（その{options.get('seed', 0)}・{number}）。"
    admin.add_rows(rows, f"diaries-{options.get('seed', 0)}.csv")
    return {row["text"]: row["answer"] for row in rows}

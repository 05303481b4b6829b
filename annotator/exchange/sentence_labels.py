"""The labels that a table brings for an entry that is already stored."""

from django.utils.translation import gettext as _

from annotator.corpus.models import SENTENCES, answer_name
from annotator.exchange.day_corrections import IncomingDay
from annotator.exchange.matching import Match
from annotator.exchange.merging import Incoming
from annotator.exchange.records import EntryRecord
from annotator.exchange.report import Change, ImportReport, Place
from annotator.exchange.resaved import alike
from learning.document import iso


def _was_edited(record: EntryRecord, match: Match) -> bool:
    """Whether an exported entry has come back with other changes than to its labels."""
    document, entry = record.document, match.entry
    pairs = [(document.author, entry.author), (document.title, entry.title)]
    pairs += [(cell, entry.extra.get(heading, cell)) for heading, cell in record.extra.items()]
    day = iso(document.published).partition("T")[0]
    if not entry.published.startswith(day) or any(cell and not alike(cell, stored) for cell, stored in pairs):
        return True
    return record.by_sentence and any(
        position not in match.sentences or not alike(text, match.sentences[position].text)
        for position, text in record.sentence_texts().items()
    )


def labels_for(record: EntryRecord, file: str, match: Match, report: ImportReport) -> list[Incoming]:
    if match.at_home and _was_edited(record, match):
        report.leave_out(file, record.row, "entry_edits", 1)
    incoming = []
    for position, label in record.labels:
        sentence = match.sentences.get(position)
        if sentence is None:
            cause = _("The row is not the sentence that it was exported as. Were only some columns sorted?")
            report.refuse(file, label.row, cause)
            continue
        if label.receipt and not (match.at_home and label.receipt.item_id == sentence.id):
            label = label.without_receipt()
        place = Place(match.entry.id, match.entry.key, sentence.text)
        if not sentence.retired:
            incoming.append(Incoming(sentence.id, label, file, place))
        elif label.edited or not label.receipt:
            wanted, cause = answer_name(SENTENCES, label.answer), _("It has been split or joined since.")
            report.clash(Change(file, label.row, *place, label.annotator, None, wanted, cause))
    return incoming


def days_for(record: EntryRecord, file: str, match: Match, report: ImportReport) -> list[IncomingDay]:
    incoming = []
    for position, cell in record.days:
        sentence = match.sentences.get(position)
        if sentence and not sentence.retired:
            place = Place(match.entry.id, match.entry.key, sentence.text)
            at_home = match.at_home and cell.item_id == sentence.id
            incoming.append(IncomingDay(sentence.id, cell, file, place, at_home))
        elif cell.value != cell.exported:
            report.leave_out(file, cell.row, "lost_days", 1)
    return incoming

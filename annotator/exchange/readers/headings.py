"""The fields that a table can hold, and the headings that name them."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

EXTRA = "extra"  # the one field that several columns can be read as
FIELDS = {
    "text": _("Text"),
    "entry": _("Entry id"),
    "author": _("Author"),
    "published": _("Date posted"),
    "title": _("Title"),
    "url": _("URL"),
    "status": _("Status (draft or published)"),
    "position": _("Sentence position"),
    "event": _("Event (1 or 0)"),
    "time_slot": _("Time slot"),
    "label": _("Label"),
    "annotator": _("Annotator"),
    "answered_at": _("Time of the answer"),
    "seconds": _("Seconds taken"),
    "settles": _("Settles a conflict (1 or 0)"),
    "start": _("Start offset"),
    "end": _("End offset"),
    "boundaries": _("Sentence boundaries"),
    "blind": _("Given blind (1 or 0)"),
    "receipt": _("Receipt of an export"),
    EXTRA: _("Extra column, kept with the entry"),
}

# As `fold` spells them. When a table has two headings for a field, the one listed first wins.
_HEADINGS = {
    "text": "text 本文 sentence 文 body content テキスト 文章 記事本文 投稿本文 日記本文 ブログ本文 "
    "内容 投稿内容 記事内容 postcontent contentrendered contenttext fulltext contents 日記 記事 メモ data",
    "entry": "entry entryid 記事id 記事番号 エントリー エントリ エントリーid エントリid 投稿id 文書id "
    "日記id postid articleid documentid docid id",
    "author": "author 著者 著者名 投稿者 投稿者名 筆者 作者 書き手 執筆者 作成者 writer authorname "
    "postauthor creator blogger 名前 ユーザー名",
    "published": "published 投稿日時 投稿日 公開日時 公開日 publishedat publisheddate publishdate "
    "datepublished pubdate postdate postedat posted 日時 日付 年月日 date datetime 作成日時 作成日 "
    "createdat created timestamp",
    "title": "title タイトル 記事タイトル 題名 件名 表題 見出し posttitle titlerendered subject headline",
    "url": "url 記事url permalink link リンク パーマリンク",
    "status": "status poststatus ステータス 公開状態 状態",
    "position": "position 文番号 文位置 位置 sentenceindex sentencenumber sentenceno",
    "event": "event isevent 出来事 イベント イベント文 イベント判定",
    "time_slot": "timeslot 時間帯 slot 時間帯ラベル timeofday",
    "label": "labelname label labels ラベル cats choice choices annotations",
    "annotator": "annotator アノテーター アノテータ 作業者 注釈者 回答者 タグ付け者 username user",
    "answered_at": "answeredat 回答日時",
    "seconds": "seconds leadtime 秒数",
    "settles": "settles",
    "start": "start 開始位置",
    "end": "end 終了位置",
    "boundaries": "boundaries",
    "blind": "blind",
    "receipt": "receipt",
}
_RANKED = {
    heading: (rank, field)
    for field, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split())
}
_ORNAMENT = re.compile(r"(?<=.)[(\[][^()\[\]]*[)\]]|[\W_]")


def fold(name: str) -> str:
    """A heading or label without its case, width, punctuation and bracketed notes."""
    return _ORNAMENT.sub("", unicodedata.normalize("NFKC", name[:100]).casefold())


def recognise(headings: Sequence[str]) -> dict[str, int]:
    """The column of each field that the headings name."""
    known = [(_RANKED[name], column) for column, name in enumerate(map(fold, headings)) if name in _RANKED]
    return {field: column for (_rank, field), column in sorted(known, reverse=True)}

"""Words that hint at what a date is for. All are matched against folded text."""

import re

from learning.dates.finding.words import any_of

_TOPICS = {
    "upkeep": "更新 投稿 掲載 作成 登録日 公開日 追記 修正 改訂 改定 記事 配信 執筆 追加 アップ "
    "post update modified published created edit",
    "rights": "© copyright (c) rights since",
    "archive": "アーカイブ 過去 月別 年別 バックナンバー ログ カレンダー archive calendar",
    "news": "新着 お知らせ ニュース トピックス 最新 最近 更新履歴 関連 ランキング new topics recent",
    "reply": "コメント トラックバック 返信 名前 さん より: comment trackback permalink id:",
    "event": "開催 日時 日程 期間 期日 期限 締切 締め切 〆切 発売 予定 開始 開演 開場 開講 終了 実施 会期 会場 "
    "受付 募集 休業 休館 休診 休み 時点 現在 生まれ 撮影 から まで",
    "history": "沿革 略歴 経歴 学歴 職歴 年表 歴史 設立 創業 創立 卒業 入学 入社 修了 受賞 就任 誕生 生年 業績 history",
    "citation": "pp. vol no. 論文 学会 研究 出版 発行 刊 著 誌 proc journal 『 』",
}
_TOPIC_OF = {word: topic for topic, words in _TOPICS.items() for word in words.split()}
_TOPIC_WORD = re.compile(any_of(_TOPIC_OF))

# What comes straight after a date.
FOLLOWER = re.compile(
    r"[\s,|@-]{0,6}(?:(?P<clock_range>\d\d?[:時]\d*分?\s?[~-])|(?P<clock>(?:at )?\d\d?:\d\d|\d\d時\d\d分)"
    r"|(?P<hour>午[前後]|\d\d?時)|(?P<range>(?<=[~-] )\d|(?<=[~-])\d|~)|(?P<count>[(\[]\d+件?[)\]]))"
)
# The name of the field that a date fills, on its own line or in the cell before: 更新日, 収容時期.
FIELD = re.compile(
    r"(?:(?P<upkeep>(?:更新|投稿|掲載|作成|登録|公開|追記|補足|修正|改[訂定]|記入|執筆|質問|回答|制定)(?:日時?|年月日)?"
    r"|(?i:posted|updated?|modified|published|created|edited|date)(?: on| at)?(?:\W{1,2}[A-Z][a-z]{2,8})?"
    r"|©|\([cC]\))"
    r"|(?P<other>[一-龥]日|日[時程]|時期|期[間限日]|締め?切り?|〆切|設立|創[業立]|発[行売]|開催))[\W_]{0,5}\Z"
)
VERB = re.compile(
    r"\W{0,2}(?:[0-9:]{4,8} ?)?に?"
    r"(?:(?P<upkeep>(?:最終)?(?:更新|改[訂定])|投稿|掲載|作成|追記|修正|制定|記(?![一-龥])|(?i:up|by |posted))"
    r"|(?P<other>開催|発売|実施|生まれ|撮影|締切|予定|より|から|まで))"
)
# What the items of a dated list tell of.
ITEM_TOPICS = {
    "upkeep": re.compile("更新|追加|掲載|アップし|リニューアル|開設|ページ|サイト|お知らせ|について|案内"),
    "event": re.compile(
        "第[0-9]+回|(?:勉強|研究|発表|交流|懇親|演奏|[講集大総例])会|会場|公演|講演|セミナー|ゼミ"
        "|ホール|劇場|教室|会議室|合宿|試合|於|祭"
    ),
    "version": re.compile(r"[0-9]\.[0-9]+(?![0-9./])|(?i:ver)"),
    "report": re.compile("ました|ます"),
    "figures": re.compile(r"\A[\W0-9]{8}"),
}
# What the line above a dated list calls it.
SECTIONS = {
    "news": re.compile(
        "(?i:what'?s new|news|topics)|ニュース|新着|お知らせ|更新(?:情報|履歴)|トピックス|最[新近]の|記事"
    ),
    "history": re.compile(
        "(?i:history|changelog|release)|沿革|[略経学職]歴|年表|歴史|変更履歴|業績|実績|リリース"
    ),
    "event": re.compile("(?i:event|schedule)|イベント|予定|日程|行事|スケジュール|公演|プログラム"),
}


def topics_in(text: str) -> set[str]:
    return {_TOPIC_OF[word] for word in _TOPIC_WORD.findall(text.lower())}

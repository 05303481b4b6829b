"""What tells a date from its look-alikes: fractions, versions, lengths of time, names and idioms."""

import re
from dataclasses import dataclass
from functools import cached_property

_REACH = 24


@dataclass(frozen=True)
class Guard:
    """Regular expressions on the folded text around a match. An empty one has no say.

    `before` and `after` refuse it, unless it is `sure` or `sure_before`. A match that is `doubtful`
    is refused unless `vouched` follows it. `sure` and `doubtful` are tried at its start.
    """

    before: str = ""
    after: str = ""
    sure: str = ""
    sure_before: str = ""
    doubtful: str = ""
    vouched: str = ""

    @cached_property
    def _compiled(self) -> list[re.Pattern[str]]:
        behind = [rf"(?:{source})\Z" if source else "(?!)" for source in (self.before, self.sure_before)]
        ahead = [source or "(?!)" for source in (self.after, self.sure, self.doubtful, self.vouched)]
        return [re.compile(source, re.MULTILINE) for source in (*behind, *ahead)]

    def allows(self, text: str, start: int, end: int) -> bool:
        before, sure_before, after, sure, doubtful, vouched = self._compiled
        reach = max(0, start - _REACH)
        if sure.match(text, start) or (self.sure_before and sure_before.search(text, reach, start)):
            return True
        if after.match(text, end) or (doubtful.match(text, start) and not vouched.match(text, end)):
            return False
        return not (self.before and before.search(text, reach, start))


_KANJI = "一-龥々"
_NUMBER = "[0-9一二三四五六七八九十百千何数]"
_ALWAYS = "(?=.)"
_COUNTER = (
    r" ?(?:[円人名個本枚件回点票台冊杯匹頭歩倍番号位歳才字行語株万億割粒束袋缶丁片玉切量%℃度階席曲話巻戸歩]"
    r"(?![日催])|ドル|ユーロ|カップ|キロ|グラム|メートル|センチ|インチ|ページ|ポイント|ピクセル|バイト|カロリー|サイズ"
    r"|スケール|チップ|コ|文字|時間|種類|世帯|(?i:[kmcg]?[gmlb]|cc|px|kcal|[kmg]?hz|ms|rpm|dpi|yen)(?![A-Za-z])|[x×*] ?[0-9])"
)
_LABEL = (
    r"(?i:ver(?:sion)?|rev(?:ision)?|no|vol|pp?|tel|fax|id|isbn|issn|rfc|iso|jis|cve|port|build)[.:]? ?"
    r"|(?:バージョン|番号|電話|型番|品番|ポート|内線|[〒第#№])[:はが]? ?"
)
_PRODUCT = (
    r"(?<![A-Za-z])(?!(?i:on|at|in|by|since|from|to|until|date|posted|updated?|modified) )[A-Za-z+]+ ?\(?"
)
_RECURRING = "(?:毎[週月年]|隔[週月]|例年)"

# 説明日, 以来年々, 日本年金, 共同日, 名前の日, べんきょう
NOT_INSIDE_A_WORD = (
    "(?!(?<=[説証発判不透照声文表解究鮮])明|(?<=[以将出本従元未由外伝到往])来|(?<=[日基資見脚絵])本|(?<=[共合協混一])同"
    "|(?<=[以午名手直事寸駅])前|(?<=[優宛勤連指])先|(?<=[過消除撤死])去|(?<=[担該相本適])当|(?<=[目年月順])次|(?<=[昨古])今"
    "|(?<=[復新])旧|(?<=[んうっいちゅし])きょう|(?<![\\s、。,.!?「(はもてらでがにと])(?<=.)(?:あす|けさ|あした|ことし|きのう))"
)
SEASON_ENDS = f"(?:(?![{_KANJI}]|休み|ば[てん]|[らめ]|バテ|コミ)|(?=[頃以号発公開予放完実]))"
PART_ENDS = "(?!て|ま[しすっりる]|[たるっ]|(?<=[頭初始末])[一-龥々](?<![頃以発公開予現時締迄]))"
# 締切の3日前 and 出発する2日前, but not 私の3年前の写真.
AFTER_AN_OCCASION = f"(?:(?<=[{_KANJI}ァ-ー]の)|(?<=する)|(?<=れる))(?!.{{2,6}}前の)"

# Tried on every expression: 毎週月曜日, 毎年6月, 毎週土曜と日曜.
RECURRING = Guard(
    before=rf"{_RECURRING}[の、 ]?(?:第?[0-9一-五、・,]{{0,5}}[月火水木金土日](?:曜日?)?(?:[と、・,や~]|に加えて|および|及び|から))*",
    after="ごと|毎に",
)
WORD = Guard(
    after=(
        r"(?<=今日)(?:[こ此]の(?:頃|ごろ|ころ)|的|子|では|に(?:おい|おけ|至)|の(?:日本|社会|世界)|び)"
        r"|(?<=明日)(?:[香菜美葉]|は(?:我|わ)が身)|(?<=昨日)の(?:(?:こと|事)の)?(?:よう|様)|(?<=明朝)(?:体|系|フォント|体)"
        r"|(?<=[今前同明]日)本(?:[でのはがに人語国一代]|シリーズ)|(?<=前日)(?:比|譚)|(?<=前夜)祭|(?<=[前同][年月週])[比代齢輩配]"
        r"|(?<=きょう)(?:だい|[みりしかきそつどゆょ]|と[うふ])|(?<=あす)(?:[かなみ]|ぱら)|(?<=あさって)(?:の方|いる|[たみお])"
        r"|(?<=ことし)[かた]|(?<=けさ)[せれなん]|(?<=ゆうべ)[んき]|(?<=その年)[齢代で頃]|(?<=[次前]の[年月日週])[齢代記付程曜本刊]"
        r"|(?<=[今本]年)金|(?<=今週)刊"
    )
)
OFFSET = Guard(before=rf"{_NUMBER}[、,~.・-]?|紀元|[万億]")
CODE = Guard(before=_LABEL)
AMOUNT = Guard(before=_LABEL, after=_COUNTER)
YEAR_MONTH = Guard(before=f"{_LABEL}|{_PRODUCT}", after=_COUNTER)
VERSION = Guard(
    before=f"{_LABEL}|{_PRODUCT}|[{_KANJI}](?<![日新付])",
    after="-[0-9](?![0-9.]{7})|番|号| ?(?:を|に(?:アップ|更新|上げ)|へ)",
    sure="'",
    doubtful=r"..[.-](?:.[.-]|..[.-].(?![0-9]))",
    vouched=r" [0-9]{1,2}:[0-9]{2}",
)
MODEL = Guard(before=_LABEL, sure="[^A-Z]", doubtful=r". [0-9]")
ERA_MONTH = Guard(before=f"{_LABEL}|{_PRODUCT}", after=_COUNTER, sure="[^A-Z]", doubtful=r"[MT]|. |[HS].\.")
YEAR = Guard(
    before="紀元前|BC ?|約|およそ|[万築]",
    after=r"[間目分]|ぶり|以上|ほど|[くぐ]らい|も|の(?:歴史|時を|眠り)(?<![1-9]年の歴史)|続",
    doubtful="[一二]?千年|1000年",
    vouched="に|から|まで",
    sure="(?:19|20)[0-9]{2}年(?![間目]|ぶり|以上|の歴史)",
)
EARLY_YEAR = Guard(
    before="紀元前|BC ?|約|およそ", sure="西暦", doubtful=_ALWAYS, vouched="(?<!00年)(?:に|頃|ごろ)"
)
SHORT_YEAR = Guard(
    before="約|およそ|[築満歴後]|あと|この|ここ|過去|今後|創業|創立|開業|勤続|懲役",
    after=rf"に{_NUMBER}|に(?:わた|渡|及|な)|の(?:歴史|時|歳月|間|月日|付き合)",
    sure="'|0[0-9]",
    doubtful=_ALWAYS,
    vouched="(?:(?<=[6-9][0-9]年)|(?<=[六七八九].年))(?:に|の|から|頃|ごろ|当時|生まれ|発売|、)",
)
BARE_YEAR = Guard(
    before=rf"{_LABEL}|[A-Za-z{_KANJI}ァ-ー+)] ?|[ぁ-ん×*+^<>]|[0-9]:",
    after=rf"{_COUNTER}|[{_KANJI}ァ-ー]|-[A-Za-z]| ?[=+*]|:[0-9]|を|くらい|ほど|以[上下]",
    sure_before=(
        r"(?:©|Ⓒ|ⓒ|(?i:\(c\)|copyright|copr\.?|since|(?<![a-z])(?:in|from|est\.|spring|summer|autumn|fall|winter)))"
        r"\W{0,3}|(?:©|(?i:\(c\)|copyright))[^\n0-9]{1,22} "
    ),
)
FRACTION = Guard(
    before=rf"{_LABEL}|(?:[大小]さじ|[大小]匙|カップ|約|およそ|確率[はが]?|[全半]体の|縮尺|[=+×*÷]|[0-9]と|[率力]-|(?i:page)|ページ) ?",
    after=(
        rf"{_COUNTER}|程度|ほど|[くぐ]らい|以[上下内]|未満|ずつ|しか|拍子|[弱強]|に(?:[減縮切割薄抑]|な[るっり]|カット|すぎ|過ぎ|満た)"
        r"|を(?:占|超|切|使|入|加|食)|の(?:確率|大きさ|量|サイズ|値|価格|割合|長さ|模型|スケール|人)| ?[=+×*÷]"
    ),
    doubtful="(?:1/[2348]|2/3|3/4)(?![0-9日])",
    vouched=r"(?<=^...)|[にはの、]|から|まで|より| ?[~-]| [0-9]{1,2}[:時]|[発開更公締予放]",
)
MONTH = Guard(
    before="停職|懲役|禁錮|減給|[唯統均]",
    after=r"(?<=五月)(?:[雨蝿蠅病晴]|人形)|(?<=[一二三]月)(?:ほど|[くぐ]らい|[分半余]|も|以上|[経た][っつち])|間|[額給謝]",
)
DAY = Guard(
    before=(
        rf"(?:[週約丸全計泊第毎各満]|まる|あと|残り|[^0-9一-十今先来同翌][月年]に?|週(?:間)?に|この|ここ|およそ|たった|わずか|最[大長短低]|平均|過去"
        rf"|(?:期間|日数|納期|休み|休暇|有給|滞在)[はがを:]?|{_NUMBER}[、,.~]) ?"
    ),
    after=(
        rf"[にで、 ]?{_NUMBER}++(?![時:日月])|[にで、 ]?{_NUMBER}+時間|に(?:つき|わた|渡|及|分け|な[るっり]|[延短][長縮])"
        r"(?:(?<=つき)|(?<=わた)|(?<=[渡及])|(?<=分け)|(?<=[長縮]))|は(?:かか|掛か|必要|持)|の(?:休[みか暇]|間|猶予|うち|旅|連休|日程|滞在)"
        r"|が(?:経|た[っつち]|過)|を(?:かけ|要|費|過)|と(?:かから|経た|持た)"
    ),
    doubtful=_ALWAYS,
    vouched=(
        r"(?:(?<![^0-9][1一]日)(?<!^[1一]日)|(?<=[十廿二三]一日))"
        r"(?:[にはのがと、,]|から|まで|より|です|でした|だ(?!け)|頃|ごろ|以[降前後]| ?[~(:-]| ?$| ?[0-9]{1,2}[:時]|[朝昼夜夕午未深早正発開公締現])"
        r"|付|(?<=1日)(?:から|より|まで|に(?!.{0,8}(?:量|数|回|度))| ?~)|(?<=一日)(?:から|より|に(?!し|.{0,8}(?:量|数|回|度)))"
    ),
)
WEEKDAY = Guard(
    after="大工|ロード|劇場|洋画|ドラマ|サスペンス|美術館|版|学校|画家|プログラ|出勤|どうでしょう|は?定休|のたび",
    before="定休日?[はが: ]*",
)
SEASON = Guard(
    before=f"[{_KANJI}]", doubtful=_ALWAYS, vouched="に(?!な|し|も|近|向)|から|まで|頃|ごろ|以降| ?~"
)
OCCASION = Guard(
    before=f"[{_KANJI}](?<![日年])|(?<=年末)",
    after="年始|調整|ジャンボ|婚|起業|締め|払い|は?(?:いつも|たいてい|定休)",
)

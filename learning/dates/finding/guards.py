"""What tells a date from its look-alikes: fractions, versions, lengths of time, names and idioms."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from learning.numerals import NUMERALS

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


def _either(*sources: str) -> str:
    return "|".join(sources)


_KANJI = "一-龥々"
_NUMERAL = f"[{NUMERALS}]"
_NUMBER = f"[{NUMERALS}何数]"
_ALWAYS = "."
_ROUGHLY = "約|およそ"
_OR_SO = "ほど|程度|[くぐ]らい|以[上下内]|未満"
_COUNTER = _either(
    "[円人名個本枚件回点票台冊杯匹頭歩倍番号位歳才字行語株万億割粒束袋缶丁片玉切量%℃度階席曲話巻戸秒](?![日催])",
    " ?(?:円|ドル|ユーロ|カップ|キロ|グラム|メートル|センチ|インチ|ページ|ポイント|ピクセル|バイト|カロリー)",
    " ?(?:サイズ|スケール|文字|時間|種類|世帯|[x×*] ?[0-9]|[個本枚人件](?![一-龥]))",
    " ?(?i:[kmcg]?[gmlb]|cc|px|kcal|[kmg]?hz|ms|rpm|dpi|yen)(?![A-Za-z])",
)
_LABEL = _either(
    "(?<![A-Za-z])(?i:ver(?:sion)?|rev(?:ision)?|no|vol|pp?|tel|fax|id|is[bs]n|rfc|iso|jis|port|build)[.:]? ?",
    "(?:バージョン|番号|電話|型番|品番|内線|[〒第№])[:はが]? ?",
)
# An English word before a number is the name of a product, unless it is one that leads up to a date.
_PRODUCT = r"(?<![A-Za-z])(?!(?i:on|at|in|by|since|from|to|until|date|posted|updated?) )[A-Za-z+]+ ?\(?"

# Pieces of patterns.
NOT_INSIDE_A_WORD = "(?!{})".format(
    _either(
        "(?<=[説証発判不透照声文表解究鮮])明",  # 説明日
        "(?<=[以将出本従元未由外伝到往])来",  # 以来年々
        "(?<=[日基資見脚絵])本",  # 日本年金
        "(?<=[共合協混一])同",
        "(?<=[以午名手直事寸駅])前",
        "(?<=[優宛勤連指])先",
        "(?<=[過消除撤死])去",
        "(?<=[担該相本適])当",
        "(?<=[目年月順])次",
        "(?<=[昨古])今",
        "(?<=[復新])旧",
        "(?<=[んうっいちゅし])きょう",  # べんきょう
        r"(?<=[^\s、。,.!?「(はもてらでがにと])(?<!また)(?<!じゃあ)(?:あす|けさ|あした|ことし|きのう)",
    )
)
# Not the start of a word or a name: 夏休み, 春巻, 秋葉原.
SEASON_ENDS = "(?!{})".format(
    _either(
        "休[みのはにもを暇]|ば[てん]|[らめ]|バテ|コミ|[夏秋冬]|[服物祭色]|学期|子(?![供ど])",
        "(?<=春)(?:[巻雨菊樹闘画節分]|一番|日(?!本))|(?<=夏)[目至草希]|(?<=秋)[田葉刀元分桜雨晴篠吉]|(?<=冬)[瓜至眠将]",
    )
)
# Not 今年初めて, 今年初の, 今月終わりました or 今年初詣.
PART_ENDS = (
    "(?!め?て|ま[しすっりる]|[たるっ]|(?<=[今本去昨来]年初)[のと]"
    f"|(?<=[頭初始末])(?![頃以発公開予現時締迄])[{_KANJI}])"
)
# 締切の3日前 and 出発する2日前, but not 私の3年前の写真.
AFTER_AN_OCCASION = f"(?:(?<=[{_KANJI}ァ-ー]の)|(?<=[すれ]る))(?!.{{2,6}}前の)"

# For every partial date: 毎週月曜日, 毎年6月, 毎週土曜と日曜.
RECURRING = Guard(
    before="(?:毎[週月年]|隔[週月]|例年)[のは、 ]?"
    f"(?:第?[{NUMERALS}、・,]{{0,5}}[月火水木金土日](?:曜日?)?(?:[と、・,や~]|に加えて|および|及び|から))*",
    after="ごと|毎に",
)
WORD = Guard(
    after=_either(
        "(?<=今日)(?:[こ此]の(?:頃|ごろ|ころ)|的|子(?![供ど])|では|に(?:おい|おけ|至)|び(?![っし]))",
        "(?<=今日)の(?:日本|社会|世界)(?:[でにはの]|社会)",
        "(?<=明日)(?:香(?![港川])|[菜葉]|美(?![容術味])|は[我わ]が身)",
        "(?<=昨日)の(?:(?:こと|事)の[よ様]|ように[思覚感])",
        "(?<=明朝)(?:[体系]|フォント)",
        "(?<=[今前同]日)本(?:[でのはがに人語国一代]|シリーズ)",
        "(?<=前[日夜])[比譚祭]",
        "(?<=[前同][年月週])(?:[比代齢輩配]|同[月期])",
        "(?<=その年)[齢代で頃]",
        "(?:(?<=(?:毎[週月年回度日]|つも)同じ.)|(?<=[^こあ]と同じ.))",
        "(?<=同じ年)(?:[齢代頃数月収輩上下だでなと]|[くぐ]らい|ごろ|の(?:[子人男女友彼方]|いとこ))",
        "(?<=同じ[月日])(?:[々本常課程付記数時額給刊光差をだなと]|の(?:繰|くり))|(?<=同じ週)[刊間]",
        "(?<=[次前]の[年月日週])[齢代記付程曜本刊]",
        "(?<=[今本]年)金(?!メ)",
        "(?<=きょう)(?:だい|か(?!ら)|[みりしきそつどゆょ]|と[うふ])",
        "(?<=あす)(?:か(?!ら)|[なみ]|ぱら)",
        "(?<=あさって)(?:の方|いる|[たみ])",
        "(?<=ことし)(?:か(?!ら)|た)",
        "(?<=けさ)[せれなん]",
        "(?<=ゆうべ)[んき]",
    )
)
OFFSET = Guard(before=f"{_NUMBER}[、,~.・-]?|紀元|[万億]")
CODE = Guard(before=_LABEL)
AMOUNT = Guard(before=_LABEL, after=_COUNTER)
YEAR_MONTH = Guard(before=_either(_LABEL, _PRODUCT), after=_COUNTER)
# 19.03.08 may be a date. 10.1.3 is a version, and 本町12-10-11 an address.
VERSION = Guard(
    before=_either(_LABEL, _PRODUCT, f"(?![日新付稿載])[{_KANJI}]"),
    after="-[0-9](?![0-9.]{7})|[番号]| ?(?:を|に(?:アップ|更新|上げ)|へ)",
    sure="'",
    doubtful="..[.-](?:.[.-]|..[.-].(?![0-9]))",
    vouched=" [0-9]{1,2}:[0-9]{2}| ?(?:更新|掲載|投稿)",
)
ERA_DAY = Guard(before=_LABEL, sure="[^A-Z]", doubtful=". [0-9]|[MTS].-")
ERA_MONTH = Guard(
    before=_either(_LABEL, _PRODUCT), after=_COUNTER, sure="[^A-Z]", doubtful=r"[MT]|. |[HS].\."
)
YEAR = Guard(
    before=f"紀元前|BC ?|{_ROUGHLY}|[万築]",
    after=f"[間目分も続]|ぶり|{_OR_SO}|の(?:歴史|時を|眠り)|(?<=(?:創[業建立]|開[山創基])1[0-7]00年)",
    sure="(?:19|20)[0-9]{2}年(?![間目]|ぶり|以上|(?<=00年)の歴史)",
    doubtful="一?千年|1000年",
    vouched="に|から|まで",
)
EARLY_YEAR = Guard(
    before=f"紀元前|BC ?|{_ROUGHLY}", sure="西暦", doubtful=_ALWAYS, vouched="(?<!00年)(?:に|頃|ごろ)"
)
# 98年 is mostly a year, and 20年 mostly a length of time.
SHORT_YEAR = Guard(
    before=f"{_ROUGHLY}|[築満歴後]|あと|この|ここ|過去|創[業立]|開業|勤続|懲役|生誕|通算|平均|寿命",
    after=f"に{_NUMBER}|に(?:わた|渡|及)|(?<=0年)にな|の(?:歴史|時|歳月|間|月日|付き合)",
    sure="'|0[0-9]",
    doubtful=_ALWAYS,
    vouched="(?<=[6-9六七八九].年)(?:[にの、頃]|から|ごろ|当時|生まれ|発売|最[初後]|以[降前来])",
)
# A year in a name (RubyKaigi 2008) is no date.
BARE_YEAR = Guard(
    before=_either(_LABEL, f"[A-Za-z{_KANJI}ァ-ー+)] ?", "[ぁ-ん×*+^<>]", "[0-9][:-]"),
    after=_either(_COUNTER, _OR_SO, f"[{_KANJI}ァ-ーを_]", "[~-][0-9]{3}|-[A-Za-z]|-$| ?[=+*]|:[0-9]"),
    sure_before=_either(
        r"(?:[©Ⓒⓒ]|(?i:\(c\)|copyright))(?:\W{0,3}|[^\n0-9]{1,22} )",
        r"(?<![A-Za-z])(?i:since|in|from|est\.|spring|summer|autumn|fall|winter)\W{1,3}",
    ),
)
FRACTION = Guard(
    before=_either(
        _LABEL,
        f"(?:[大小](?:さじ|匙)|カップ|{_ROUGHLY}|確率[はが]?|[全半]体の|残り[のはが]?|縮尺|ページ|(?i:page)) ?",
        "[=×÷] ?|[+]|[0-9] ?[と*+] ?|[率力]-",
    ),
    after=_either(
        _COUNTER,
        _OR_SO,
        "ずつ|しか|拍子|[弱強]| ?[=+×*÷]",
        "に(?:[減縮切割薄抑]|な[るっり]|カット|すぎ|過ぎ|満た)",
        "を[占超切使入加食]",
        "の(?:確率|大きさ|量|サイズ|値|価格|割合|長さ|模型|スケール|人)",
        "(?<=(?<![0-9])[1-9]/[1-9])(?:が(?![締〆期誕初最本休当])|を(?!もって|予定))",
    ),
    # Nobody writes these fractions: 03/04, 11/3, 3/17.
    sure="(?:0./|.{1,2}/0|1[0-2]/(?!10)|[2-9]/(?=1[1345789]|[23][0-9]))[0-9]++(?![点個件人枚回]|ページ)",
    doubtful="(?:1/[2348]|2/3|3/4)(?![0-9日])",
    vouched=_either(
        "(?<=^...)(?! ?[のがを])",
        "[には、発開更公締予放]|の(?:予定|日記|[朝昼夕夜午])|から|まで|より| ?[~-]| [0-9]{1,2}[:時]",
    ),
)
MONTH = Guard(
    before="停職|懲役|禁錮|減給|[唯統均]",
    after=_either(
        "(?<=五月)(?:[雨蝿蠅病晴]|人形)",
        f"(?<=(?<!十)一月)[分半余も]|(?<=[一二三]月)(?:{_OR_SO}|[経た][っつち])",
        "[間額給謝]|あたり[のに]?[0-9]|当た?り",
    ),
)
# A number of days or a day of the month: 3日かかる, 3日に届く.
_AS_A_DAY = "から|まで|より|付| ?~"
_AT_LAST = (
    "(?:無事|つい|遂|正式|予定通り|予定どおり)に?|やっと|ようやく|いよいよ|とうとう|めでたく|急遽|初めて"
)
_HAPPENS_ON_A_DAY = _either(
    "退院|出産|誕生|生まれ|入籍|結婚|挙式|手術|受診|永眠|死去|逝去|亡くな",
    "到着|出発|帰[国宅京省りるっ]|来日|上京|着[きくい]|届[きくい]",
    "入[学社荷金居]|卒業|退[職社去]|引っ?越|納[車品]|提出|面接|受験|契約|解禁|開幕|再開|終了|完[成了]|決[定行]",
    "配信|放送|オープン|リリース|スタート",
)
_LASTS = (
    "[連経続継以未程位分中後前超弱強余近毎置遅早休待滞勤働寝無有限保周坊市町]|入院|放置|出勤|プラン|コース"
)
_STRETCH = "に(?:わた|渡|亘|及)|の(?:休暇|間|うち|旅|連休|日程|滞在)"
_NUMBER_OF_DAYS = _either(
    f"に?{_NUMBER}{{1,4}}(?:[回度]|時間)",
    "に(?:つき|分け|短縮)|は(?:かか|掛か|必要|持)|が(?:経|た[っつち]|過)|と(?:かから|経た|持た)|の猶予",
)
# After a week or a time of the year: 先週5日に, but not 先週5日働いた.
DAY_FOLLOWS = (
    f"(?![間目曜]|{_NUMBER_OF_DAYS}|{_STRETCH})(?=[にはの、,(~朝昼夕夜午]|から|まで|です|でした|だっ"
    f"|{_AT_LAST}|(?!{_LASTS})[{_KANJI}ァ-ー])"
)
DAY = Guard(
    before=_either(
        "(?:[週丸全計泊第毎各満]|(?<![予契])約|まる|あと|残り|この|ここ|およそ|たった|わずか|平均|過去|最[大長短低]) ?",
        f"(?<!{_NUMERAL})(?<![今先来同翌])[月年]に? ?|週間?に ?",
        f"(?:期間|日数|納期|休暇|有給|滞在)[はがを:]? ?|{_NUMBER}[、,.~] ?",
    ),
    after=_either(_NUMBER_OF_DAYS, _STRETCH),
    sure=f"^{_NUMERAL}+日 ",
    doubtful=_ALWAYS,
    vouched=_either(
        _AS_A_DAY,
        f"(?:{_AT_LAST})?(?:{_HAPPENS_ON_A_DAY})",
        # Lengths of time are mostly round numbers.
        f"(?<=(?:1[1236-9]|2[2-79])日)(?!{_LASTS})(?:[{_KANJI}ァ-ー]|{_AT_LAST})",
        f"(?<=[0-9]{{2}}日)(?:[{_KANJI}ァ-ー]{{1,6}}[へに])?(?:行[きくっ]|来[まるた]|[戻帰][りるっ]|向か)",
        "[にはのがと、,朝昼夜夕午未深早正発開公締現頃]|を(?:予定|もって)|です|でした|だ(?!け)|ごろ|以[降前後]",
        " ?[(:-]| ?$| ?[0-9]{1,2}[:時]",
    ),
)
# 1日 is far more often "a day" than "the first".
FIRST_DAY = replace(
    DAY, sure="", vouched=f"{_AS_A_DAY}|に(?!し| ?{_NUMBER}++(?![時:])|.{{0,8}}(?:[量数回度]|以上))"
)
DAYS = replace(DAY, after=f"{_NUMBER_OF_DAYS}|の?(?:{_OR_SO})|[かで経分程]|おき|を?要", sure="", doubtful="")
# The end of a range whose start is a date: 5月3日から5日の連休.
LAST_DAY = replace(DAY, before="", after=_NUMBER_OF_DAYS, vouched=f"{DAY.vouched}|あたり|で(?![き終])")
WEEKDAY = Guard(
    before="定休日?[はが: ]*",
    after="(?<=曜)(?:大工|ロード|劇場|洋画|ドラマ|サスペンス|美術館|版|学校|画家|プログラ|出勤)|は?定休|のたび",
)
SEASON = Guard(
    before=f"[{_KANJI}]", doubtful=_ALWAYS, vouched="に(?![なしも近向強弱])|から|まで|頃|ごろ|以降| ?~"
)
# 年末, 月末 and 週末 on their own.
OCCASION = Guard(
    before=f"(?![日年])[{_KANJI}]",
    after="の?[0-9]{1,2}[月日/]|年始|調整|ジャンボ|婚|起業|締め|払い|は?(?:いつも|たいてい|定休)",
)

# What an age, a count or a score follows. These overrule a pattern's own guard.
_IS_ABOUT = "[はがも:]?、? ?(?:約|およそ|推定|まだ|もう)?"
_DAYS_OLD = Guard(
    before=f"(?:(?![午最今前])[{_KANJI}ァ-ー]後|齢|妊娠|入院|禁[煙酒]|連続|生まれて|[てで]から|(?:始め|はじめ)て)(?:約|まだ|もう|わずか)?",
    sure=f"{_NUMERAL}+日 ?\\(",
)
_YEARS_OLD = Guard(
    before=f"(?:齢|寿命|歴史|(?<![建改新増移])築|[没死]後|生誕|[遷建]都|半減期){_IS_ABOUT}",
    sure="(?:19|20)(?!00)[0-9]{2}年",
)
_SCORE = Guard(
    before=_either(
        f"(?:(?<![今年再丁一毎の都])度|[得採評満合]点|点数|評価|スコア|成績|正[解答]数?"
        f"|[率星★☆味]|進捗|調子|(?:テスト|試験|クイズ)で|結果|総合|出来|コスパ|レート){_IS_ABOUT}",
        "(?:満点|[問点]中|段階)[でのは中]?|(?:点数|評価|採点)(?:をつけるなら|するなら|すると|としては|的には)、?",
    ),
    after="満点|正[解答]|の(?:評価|点数|出来|スコア)|を(?:つけ|取[っり])",
    sure="[0-9/]++(?:に(?!な)|から|まで|以降|頃|現在|時点|発表|予定|の(?!評価|点数|出来|スコア)| ?[~(])|0",
)
MEASURES = {"DD日": _DAYS_OLD, "DD": _DAYS_OLD, "YYYY年": _YEARS_OLD, "MM/DD": _SCORE}

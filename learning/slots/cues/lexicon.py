"""Words that tell the time of day, and words that tell how a diary's time moves."""

import re
from enum import IntEnum
from itertools import product
from typing import NamedTuple


class Kind(IntEnum):
    CLOCK = 0
    PLAIN = 1  # names a time of day
    MEAL = 2
    ROUTINE = 3  # nearly always done or seen at that time
    HINT = 4  # often so
    HABIT = 5  # 毎朝: the time of no one event
    SPAN = 6  # crosses slots
    OTHER_DAY = 7
    TODAY = 8
    FUTURE = 9
    ASIDE = 10  # changes the topic
    SEQUEL = 11  # follows straight on
    SCENE = 12  # moving, eating and meeting: what an outing is told in
    INTENTION = 13  # at the end of a sentence, makes it a plan or a duty
    LATELY = 14
    NOTHING = 15  # hides a shorter phrase


STATED_KINDS = (Kind.CLOCK, Kind.PLAIN)  # they state a time, where the others name what is done at one


class Row(NamedTuple):
    """The words mean the hours from `first` up to `end`; 25 is 1 a.m. `trust` is how often they do.

    `words` are parted by spaces, and `a|b+c|d` is short for `ac ad bc bd`.
    """

    kind: Kind
    first: int
    end: int
    trust: float
    words: str


def _untimed(kind: Kind, words: str) -> Row:
    return Row(kind, 4, 28, 0, words)


_MEALS = "飯|めし|メシ|ご飯|ごはん|御飯|ゴハン|餉|げ|食会|食後|食前|食時"
PLAIN, MEAL, ROUTINE, HINT = Kind.PLAIN, Kind.MEAL, Kind.ROUTINE, Kind.HINT

LEXICON = (
    Row(PLAIN, 4, 7, 0.95, "早朝 明け方 明方 あけ方 夜明け 夜明 払暁 早暁 今暁 朝方 朝がた 朝早く 朝はやく"),
    Row(PLAIN, 4, 8, 0.8, "夜が明ける 日の出 ご来光 御来光 朝焼け 朝焼 朝日 朝陽 朝もや 朝靄 朝霧 朝露 暁"),
    Row(PLAIN, 5, 10, 0.95, "朝 今朝 けさ 翌朝 昨朝 朝+一|イチ|いち|一番|っぱら|来|のうち"),
    Row(PLAIN, 8, 11, 0.93, "午前 午前中 午前休 午前半休"),
    Row(PLAIN, 11, 12, 0.93, "昼|お昼|ひる+前|近く"),
    Row(PLAIN, 11, 14, 0.95, "昼|お昼|おひる+|頃|ごろ|時|どき|休み|休|休憩 正午 午頃"),
    Row(PLAIN, 13, 15, 0.95, "昼|お昼|ひる|午+過ぎ|すぎ 昼下がり 昼下り 午後一 午後イチ 昼一 昼イチ"),
    Row(PLAIN, 13, 16, 0.93, "午後 午后 午後休 午後半休"),
    Row(PLAIN, 11, 16, 0.9, "昼間 日中 真昼 真っ昼間 昼日中 白昼"),
    Row(PLAIN, 16, 18, 0.95, "夕方 夕 夕刻 今夕 昨夕 夕暮れ 夕暮 夕ぐれ 日暮れ 日没 薄暮 黄昏 暮れ方"),
    Row(PLAIN, 16, 18, 0.85, "夕日 夕陽 夕焼け 夕焼 夕やけ 夕映え 夕空 夕景 西日 夕闇 日の入り サンセット"),
    Row(PLAIN, 16, 18, 0.75, "日が|陽が|日も|陽も+暮れる|くれる|沈む|傾く|落ちる 暗くなる前 薄暗くなる"),
    Row(PLAIN, 19, 24, 0.95, "夜 晩 今夜 今晩 今宵 宵 宵の口 夜間 夜分 夜半 前夜 当夜 同夜 夜来"),
    Row(PLAIN, 19, 26, 0.93, "昨夜 昨晩 夕べ 一昨夜 一昨晩 先夜 一晩 一夜 一晩中 終夜"),
    Row(PLAIN, 23, 28, 0.95, "深夜 夜中 真夜中 夜更け 夜ふけ 深更 夜遅く 夜おそく 夜通し 未明 丑三つ"),
    Row(PLAIN, 23, 26, 0.85, "日付|日付け+が変わる|が変る|をまたぐ|を跨ぐ|を越える|を超える"),
    Row(PLAIN, 6, 10, 0.9, "夜勤|深夜勤|徹夜|完徹|当直|宿直|オール|夜行|夜行バス|泊まり+明け|あけ|明|上がり"),
    # Kana that MeCab cuts up or takes for another word, and dialect.
    Row(PLAIN, 5, 10, 0.9, "けさがた 今朝がた 今朝方 あさがた あさいち あさっぱら そうちょう 朝ま よあけ"),
    Row(PLAIN, 11, 16, 0.9, "おひる ひるま ひんま まっぴるま まひる ひるやすみ ひるさがり ひるどき"),
    Row(
        PLAIN,
        16,
        18,
        0.9,
        "ゆうがた ゆーがた 夕がた ゆう方 ゆうぐれ ゆうこく ひぐれ 日の暮れ 夕さり ゆうやけ",
    ),
    Row(PLAIN, 18, 24, 0.9, "晩方 ばんがた 晩がた ばんげ 晩げ よさり 夜さり 夜さ こんや こんばん ヨル"),
    Row(PLAIN, 19, 24, 0.9, "よる+、|に|は|から|まで|ごろ きのう|昨日|きょう|今日|日+の+よる|ばん"),
    Row(PLAIN, 19, 26, 0.9, "ゆんべ よんべ ゆーべ ゆうべ 夕んべ さくばん"),
    Row(PLAIN, 23, 28, 0.9, "よなか まよなか 夜なか 真よなか よ中 よふけ よるおそく よどおし しんや+に|まで"),
    Row(
        MEAL, 6, 9, 0.93, f"朝食 朝+{_MEALS}|マック|ラー|定食|カレー|パン|粥 あさ+ごはん|ご飯|めし モーニング"
    ),
    Row(MEAL, 10, 13, 0.8, "朝昼+兼用|ごはん|ご飯 ブランチを+食べる|とる"),
    Row(
        MEAL,
        11,
        14,
        0.93,
        f"昼食 昼|お昼+{_MEALS} ランチ ランチタイム ランチ会 給食 午餐 ひる|おひる+ごはん|ご飯|めし",
    ),
    Row(
        MEAL,
        18,
        21,
        0.93,
        f"夕食 夕|晩|夜+{_MEALS} ディナー 晩餐 晩餐会 ばん|よる|ゆう+ごはん|ご飯|めし ゆうはん",
    ),
    Row(MEAL, 20, 26, 0.9, "夜食 晩酌 寝酒 ナイトキャップ"),
    Row(ROUTINE, 5, 10, 0.85, "起床 早起き 早起 寝起き 起き抜け 寝坊 朝寝坊 朝寝 二度寝 寝癖 寝ぐせ"),
    Row(ROUTINE, 4, 11, 0.7, "起きる 目覚める 目覚め 目覚まし 目覚し 起き出す 飛び起きる 初日の出 始発"),
    Row(ROUTINE, 2, 10, 0.7, "目が|眼が+覚める|さめる|醒める 目を|眼を+覚ます|さます"),
    Row(ROUTINE, 5, 10, 0.85, "朝+刊|礼|会|練|活|風呂|湯|市|散歩|ラン|シャン|帰り|ヨガ|の会 ラジオ体操"),
    Row(ROUTINE, 7, 10, 0.7, "出勤 出社 登校 登園 出勤前 一限 1限 1限目 チェックアウト ゴミ出し ごみ出し"),
    Row(ROUTINE, 6, 9, 0.7, "弁当|お弁当+作り|を作る|を詰める 通勤ラッシュ 園に+送る|預ける 旗当番"),
    Row(ROUTINE, 12, 16, 0.85, "昼+寝|風呂|飲み|酒|公演|の部|練 お昼寝 午睡 アフタヌーンティー マチネ"),
    Row(ROUTINE, 13, 16, 0.7, "三限 3限 四限 4限"),
    Row(ROUTINE, 16, 18, 0.7, "放課後 下校 学校帰り 夕刊 夕立 夕涼み 夕寝 夕散歩 五限 5限"),
    Row(ROUTINE, 18, 21, 0.7, "退勤 退社 終業 終業後 定時退社 仕事|会社+帰り|の帰り|終わり|が終わってから"),
    Row(ROUTINE, 18, 23, 0.8, "飲み会 呑み会 忘年会 新年会 宴会 二次会 2次会 三次会 居酒屋 合コン コンパ"),
    Row(ROUTINE, 19, 23, 0.8, "花火 花火大会 夜+景|空|桜|道|店|市|風|会|練|遊び|釣り|ラン|散歩|カフェ"),
    Row(ROUTINE, 19, 23, 0.8, "星空 月夜 月明かり 月見 お月見 ナイター ビアガーデン 天体観測 肝試し"),
    Row(ROUTINE, 18, 23, 0.75, "ライトアップ イルミネーション レイトショー 残業 キャンプファイヤー ソワレ"),
    Row(ROUTINE, 18, 24, 0.75, "夜祭 前夜祭 宵宮 宵山 通夜 お通夜 夜公演 夜の部 除夜 年越し 紅白歌合戦"),
    Row(ROUTINE, 22, 27, 0.85, "就寝 就床 就眠 消灯 寝落ち 寝る前 夜更かし 夜ふかし 徹夜 早寝 熱帯夜"),
    Row(ROUTINE, 22, 27, 0.85, "終電 終バス 終車 最終電車 夜泣き 夜行 夜勤 夜なべ 夜汽車"),
    Row(ROUTINE, 21, 26, 0.75, "床|眠り+につく|に就く 床|布団|ベッド+に入る|に潜る 寝かしつけ 寝かしつける"),
    Row(ROUTINE, 22, 27, 0.65, "寝+付く|つく|付ける|つける|付き|つき|苦しい|静まる 眠れる おやすみなさい"),
    Row(HINT, 6, 10, 0.45, "通勤 通学 遅刻 始業 開店 洗顔 身支度 朝顔 トースト 満員電車 寝過ごす おはよう"),
    Row(HINT, 6, 10, 0.45, "朝ドラ シリアル グラノーラ 雨戸を開ける カーテンを開ける 行ってきます 霜柱"),
    Row(HINT, 7, 12, 0.3, "出発 家を出る 出立 洗濯 二限 2限 開門 開園 登山口 布団を干す 健康診断 開会式"),
    Row(HINT, 11, 15, 0.45, "弁当 お弁当 定食 学食 社食 ピクニック 炎天下 日向ぼっこ 日替わり"),
    Row(HINT, 10, 16, 0.3, "食堂 日差し 陽射し 青空 日焼け 運動会 遠足 動物園 海水浴 ブランチ 木陰"),
    Row(HINT, 14, 16, 0.5, "おやつ お茶する ティータイム"),
    Row(HINT, 15, 20, 0.35, "チェックイン お迎え 閉館 閉園 下山 帰路 帰途 家路 学童 洗濯物を取り込む"),
    Row(HINT, 17, 23, 0.35, "帰宅 帰宅後 家に帰る 家に着く 定時 帰り道"),
    Row(HINT, 18, 24, 0.55, "懇親会 打ち上げ 歓迎会 送別会 歓送迎会 飲みに行く 飲み屋 宅飲み 家飲み 乾杯"),
    Row(HINT, 19, 26, 0.5, "バー スナック はしご酒 泥酔 酔っ払う 酔っぱらう ほろ酔い 盆踊り 飲み放題"),
    Row(HINT, 18, 23, 0.3, "ビール 日本酒 焼酎 ワイン ハイボール 酔う 焼肉 焼き鳥 鍋 ライブ 開演 閉店"),
    Row(HINT, 19, 24, 0.4, "風呂 お風呂 入浴 銭湯 風呂上がり 湯船 こんばんは パジャマ"),
    Row(HINT, 19, 26, 0.55, "泊まる 泊る 泊まり 宿泊 一泊 車中泊 野宿"),
    Row(HINT, 19, 26, 0.45, "満月 三日月 月食 月光 月が出る 流れ星 流星 流星群 天の川 星 星座 蛍 ホタル"),
    Row(HINT, 18, 26, 0.45, "真っ暗 暗くなる 焚き火 提灯 街灯 ネオン 懐中電灯 暗闇"),
    Row(HINT, 22, 27, 0.55, "寝る 眠る 爆睡 熟睡 寝入る 布団 夢を見る おやすみ"),
    _untimed(Kind.HABIT, "毎+朝|晩|夜|夕|日|週|回|年 朝晩 朝夕 昼夜 日夜 連日 連夜 夜な夜な 朝型 夜型"),
    _untimed(
        Kind.HABIT, "いつも 普段 ふだん 日頃 たいてい 大抵 たいがい 大概 日々 日課 習慣 ルーティン 欠かさず"
    ),
    _untimed(
        Kind.HABIT,
        "毎+月|度 まい+あさ|ばん|にち 基本的に 通常 時々 ときどき たまに しょっちゅう 決まって 必ず",
    ),
    _untimed(Kind.HABIT, "平日|休日|週末|土日|休みの日|仕事の日|雨の日+は は+だいたい|大体|基本|よく|ほぼ"),
    _untimed(
        Kind.HABIT, "だいたい 大体 こと|事|日+が多い|もある|がある こと|よう+にし+ている|てる|ています|てます"
    ),
    _untimed(Kind.LATELY, "最近 近頃 このごろ この頃 このところ ここ数日"),
    _untimed(
        Kind.INTENTION, "なきゃ なくちゃ なくては ないと ねば なければ なあかん んと 予定 つもり よてい"
    ),
    _untimed(
        Kind.INTENTION, "なきゃ|なくちゃ|なくては|ないと|ねば|なければ+いけない|ならない|ならぬ|だめ|ダメ"
    ),
    _untimed(Kind.SPAN, "一日中 1日中 終日 丸一日 まる一日 丸1日 朝から+晩|夜|夕方+まで 昼も夜も 朝昼晩"),
    _untimed(Kind.OTHER_DAY, "翌日 次の日 あくる日 昨日 一昨日 前日 先日 この前 この間 こないだ 後日"),
    _untimed(Kind.OTHER_DAY, "先週 先月 去年 昨年 以前 昔 当時 今週 今月 今年 週末 初日 最終日 日目 ある日"),
    _untimed(Kind.OTHER_DAY, "月|火|水|木|金|土|日+曜|曜日"),
    _untimed(Kind.TODAY, "今日 本日 この日 その日 当日"),
    _untimed(Kind.FUTURE, "明日 明後日 明朝 明晩 来週 来月 来年 今度"),
    _untimed(
        Kind.ASIDE, "ところで さて そういえば そう言えば ちなみに 余談 閑話休題 さておき 話は変わる 追記"
    ),
    _untimed(Kind.SEQUEL, "その後 そのあと それから そのまま そして そこで すると そしたら ついでに 続いて"),
    _untimed(
        Kind.SEQUEL, "次に 次は しばらく やがて ようやく やっと 結局 直後 途中 道中 帰り 食後 早速 まずは"
    ),
    _untimed(Kind.SCENE, "到着 着く 向かう 移動 出る 出かける 出掛ける 行く 戻る 帰る 寄る 立ち寄る 歩く"),
    _untimed(
        Kind.SCENE, "乗る 降りる 入る 入店 入場 乗車 下車 乗り換える 通る 渡る 登る 下る 走る 散歩 散策"
    ),
    _untimed(Kind.SCENE, "休憩 一休み 並ぶ 待つ 食べる 食う 頂く 飲む 注文 頼む 食事 会う 集合 合流 解散"),
    _untimed(Kind.SCENE, "別れる 来る 訪ねる 駅 店 会場"),
    _untimed(Kind.NOTHING, "朝日新聞 テレビ朝日 テレ朝 モーニング娘 ランチャー 昼夜逆転 夜行性 一朝一夕"),
    _untimed(
        Kind.NOTHING, "いつも+の|より|通り|どおり|と 普段+の|より|通り|と に|にも+よる こんばんわ 午後の紅茶"
    ),
    _untimed(Kind.NOTHING, "日中+関係|戦争|韓|友好 平安朝 シリアル+番号|ポート|通信 スナック菓子"),
    _untimed(Kind.NOTHING, "問題|事件|事故|障害|地震|エラー|こと|事|何|現象|トラブル+|が|は|も+起きる"),
    _untimed(Kind.NOTHING, "スクロール|ツール|サイド|タスク|メニュー|アドレス|ステータス|ドリンク+バー"),
)

ROW_OF_WORD = {
    "".join(parts): row
    for row in LEXICON
    for word in row.words.split()
    for parts in product(*(choices.split("|") for choices in word.split("+")))
}
_NAMES_A_TIME = re.compile("[朝昼夕夜晩]")


def is_cue_word(word: str) -> bool:
    """Whether the lexicon gives this word a time of day."""
    return word in ROW_OF_WORD and ROW_OF_WORD[word].trust > 0


def is_plain_time_word(word: str) -> bool:
    """Whether the word names its time of day, as 朝, 夕食, 正午 and ランチ do."""
    return bool(_NAMES_A_TIME.search(word)) or (
        word in ROW_OF_WORD and ROW_OF_WORD[word].kind in (PLAIN, MEAL)
    )

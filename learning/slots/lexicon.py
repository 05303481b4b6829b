"""Words that tell the time of day, and words that tell how a diary's time moves. General knowledge only."""

from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    CLOCK = 0
    PLAIN = 1  # names a time of day
    MEAL = 2
    ROUTINE = 3  # nearly always done at that time
    HINT = 4  # often done at that time
    HABIT = 5  # 毎朝: the time of no one event
    SPAN = 6  # crosses slots
    OTHER_DAY = 7
    TODAY = 8
    FUTURE = 9
    ASIDE = 10  # changes the topic
    SEQUEL = 11  # follows straight on
    SCENE = 12  # moving, eating and meeting: what an outing is told in
    NOTHING = 13  # hides a shorter phrase


class Row(NamedTuple):
    """The words mean the hours from `first` up to `end`; 25 is 1 a.m. `trust` is how often they do."""

    kind: Kind
    words: str
    first: int = 4
    end: int = 28
    trust: float = 0.0


def _compounds(heads: str, tails: str) -> str:
    return " ".join(head + tail for head in heads.split() for tail in tails.split())


_MEAL = "食 飯 めし メシ ご飯 ごはん 御飯 ゴハン 餉 げ 食会 食後 食前 食時"

LEXICON = (
    Row(Kind.PLAIN, "早朝 明け方 明方 あけがた あけ方 夜明け 夜明 払暁 暁 黎明 朝方 朝早く 朝はやく 始発", 4, 7, 0.95),
    Row(Kind.PLAIN, "夜が明ける 日の出 ご来光 御来光 初日の出 朝焼け 朝焼 朝日 朝陽 朝もや 朝靄 朝霧 朝露", 4, 8, 0.85),
    Row(Kind.PLAIN, "朝 あさ 今朝 けさ 翌朝 昨朝 朝一 朝イチ 朝いち 朝一番 朝っぱら 朝来 今暁 朝のうち 朝がた", 5, 10, 0.95),
    Row(Kind.PLAIN, "午前 午前中 ごぜん 午前休 午前半休", 8, 11, 0.93),
    Row(Kind.PLAIN, "昼前 お昼前 ひる前 昼近く", 11, 12, 0.93),
    Row(Kind.PLAIN, "昼 お昼 ひる おひる 正午 昼頃 昼ごろ 昼時 昼どき 昼休み 昼休 お昼休み 昼休憩 午頃 午", 11, 14, 0.95),
    Row(Kind.PLAIN, "昼過ぎ 昼すぎ お昼過ぎ お昼すぎ 昼下がり 昼下り ひるすぎ 午後一 午後イチ 午過ぎ", 13, 15, 0.95),
    Row(Kind.PLAIN, "午後 ごご 午后 午後休 午後半休", 13, 16, 0.93),
    Row(Kind.PLAIN, "昼間 ひるま 日中 真昼 真っ昼間 白昼", 11, 16, 0.9),
    Row(Kind.PLAIN, "夕方 夕 夕刻 ゆうがた 夕がた 夕暮れ 夕暮 夕ぐれ 日暮れ 日暮 日没 薄暮 黄昏 たそがれ 暮れ方", 16, 18, 0.95),
    Row(Kind.PLAIN, "夕日 夕陽 夕焼け 夕焼 夕やけ 夕映え 夕空 夕景 西日 夕闇 日の入り サンセット", 16, 18, 0.85),
    Row(Kind.PLAIN, _compounds("日が 陽が 日も 陽も", "暮れる 沈む 傾く 落ちる") + " 暗くなる前 薄暗くなる", 16, 18, 0.75),
    Row(Kind.PLAIN, "夜 よる 晩 今夜 今晩 こんや 今宵 宵 夜間 夜分 夜半 前夜 当夜 同夜 初夜 夜来 夜々", 19, 24, 0.95),
    Row(Kind.PLAIN, "昨夜 昨晩 ゆうべ 夕べ 昨夕 一昨夜 一昨晩 先夜 一晩 一夜 一晩中 終夜", 19, 26, 0.93),
    Row(Kind.PLAIN, "深夜 夜中 真夜中 よなか 夜更け 夜ふけ 深更 夜遅く 夜おそく 夜通し 未明 丑三つ", 23, 28, 0.95),
    Row(Kind.PLAIN, _compounds("日付が 日付けが 日が", "変わる") + " 日付をまたぐ 日付を跨ぐ 日付変更", 23, 26, 0.85),
    Row(Kind.MEAL, _compounds("朝", _MEAL) + " あさごはん モーニング 朝マック 朝ラー 朝定食 朝カレー 朝パン", 6, 9, 0.93),
    Row(Kind.MEAL, "ブランチ 朝昼兼用 朝昼ごはん", 10, 13, 0.8),
    Row(Kind.MEAL, _compounds("昼 お昼", _MEAL) + " ランチ ランチタイム 給食 午餐 中食 ひるめし ひるごはん", 11, 14, 0.93),
    Row(Kind.MEAL, _compounds("夕 晩 夜", _MEAL).replace("夜食 ", "") + " ディナー 晩餐 晩餐会 ばんごはん ゆうはん", 18, 21, 0.93),
    Row(Kind.MEAL, "夜食 晩酌 寝酒 ナイトキャップ", 20, 26, 0.9),
    Row(Kind.ROUTINE, "起床 早起き 早起 寝起き 起き抜け 寝坊 朝寝坊 朝寝 二度寝 寝ぼう 寝癖 寝ぐせ", 5, 10, 0.85),
    Row(Kind.ROUTINE, "起きる おきる 目覚める 目ざめる めざめる 目覚め 目覚まし 目覚し 起き出す 飛び起きる", 5, 10, 0.7),
    Row(Kind.ROUTINE, _compounds("目が 眼が", "覚める さめる 醒める") + " " + _compounds("目を 眼を", "覚ます さます"), 5, 10, 0.7),
    Row(Kind.ROUTINE, "朝刊 朝礼 朝会 朝練 朝活 朝風呂 朝湯 朝市 朝散歩 朝ラン 朝シャン ラジオ体操 朝帰り", 5, 10, 0.85),
    Row(Kind.ROUTINE, "出勤 出社 登校 登園 出勤前 一限 1限 一時間目 1限目 チェックアウト ゴミ出し ごみ出し", 7, 10, 0.7),
    Row(Kind.ROUTINE, "昼寝 お昼寝 ひるね 午睡 昼風呂 昼飲み 昼酒 アフタヌーンティー マチネ 昼公演 昼の部", 12, 16, 0.85),
    Row(Kind.ROUTINE, "三限 3限 四限 4限", 13, 16, 0.7),
    Row(Kind.ROUTINE, "放課後 下校 夕刊 夕立 夕涼み 夕寝 五限 5限", 16, 18, 0.7),
    Row(Kind.ROUTINE, "退勤 退社 終業 仕事帰り 会社帰り 仕事終わり 仕事の帰り 会社の帰り 終業後 定時退社", 18, 21, 0.7),
    Row(Kind.ROUTINE, "飲み会 呑み会 忘年会 新年会 宴会 二次会 2次会 三次会 居酒屋 合コン コンパ 夜会 ビアガーデン", 18, 23, 0.8),
    Row(Kind.ROUTINE, "花火 花火大会 夜景 夜空 星空 夜桜 夜道 夜店 夜市 夜風 月夜 月明かり 月見 お月見 ナイター", 19, 23, 0.8),
    Row(Kind.ROUTINE, "ライトアップ イルミネーション レイトショー 夜祭 前夜祭 通夜 お通夜 夜公演 夜の部 除夜 残業", 18, 23, 0.75),
    Row(Kind.ROUTINE, "就寝 就床 就眠 消灯 寝落ち 寝る前 夜更かし 夜ふかし 徹夜 終電 終バス 夜泣き 夜行 夜勤 早寝", 22, 27, 0.85),
    Row(Kind.ROUTINE, "床につく 床に就く 床に入る 布団に入る ベッドに入る 眠りにつく 寝かしつけ 寝かしつける", 21, 26, 0.75),
    Row(Kind.ROUTINE, "寝付く 寝つく 寝付ける 寝つける 寝付き 寝つき 眠れる 寝苦しい おやすみ おやすみなさい", 22, 27, 0.65),
    Row(Kind.HINT, "通勤 通学 遅刻 始業 開店 洗顔 身支度 朝顔 トースト 満員電車 寝過ごす おはよう 朝ドラ", 6, 10, 0.45),
    Row(Kind.HINT, "出発 家を出る 出立 洗濯 二限 2限 開門 開園 登山口", 7, 12, 0.3),
    Row(Kind.HINT, "弁当 お弁当 定食 学食 社食 食堂 ピクニック 炎天下 日差し 陽射し 青空 日向ぼっこ", 11, 15, 0.35),
    Row(Kind.HINT, "おやつ お茶する ティータイム 3時のおやつ", 14, 16, 0.5),
    Row(Kind.HINT, "チェックイン お迎え 閉館 閉園 下山 帰路 帰途 家路", 15, 20, 0.35),
    Row(Kind.HINT, "帰宅 帰宅後 家に帰る 家に着く 定時 帰り道", 17, 23, 0.35),
    Row(Kind.HINT, "懇親会 打ち上げ 歓迎会 送別会 歓送迎会 飲みに行く 飲み屋 宅飲み バー 乾杯 泥酔 酔っ払う", 18, 24, 0.55),
    Row(Kind.HINT, "ビール 日本酒 焼酎 ワイン ハイボール 酔う 焼肉 焼き鳥 鍋 ライブ 開演 閉店", 18, 23, 0.3),
    Row(Kind.HINT, "風呂 お風呂 入浴 銭湯 風呂上がり 湯船 泊まる 泊る 宿泊 一泊 こんばんは", 19, 24, 0.4),
    Row(Kind.HINT, "満月 三日月 月食 月光 流れ星 流星 流星群 天の川 星 蛍 ホタル 真っ暗 暗くなる 焚き火 提灯", 19, 26, 0.45),
    Row(Kind.HINT, "寝る ねる 眠る ねむる 爆睡 熟睡 寝入る 布団 夢を見る", 22, 27, 0.55),
    Row(Kind.HABIT, "毎朝 毎晩 毎夜 毎夕 毎日 毎週 毎回 毎年 朝晩 朝夕 昼夜 日夜 連日 連夜 夜な夜な 朝型 夜型"),
    Row(Kind.HABIT, "最近 近頃 このごろ この頃 このところ いつも 普段 ふだん 日頃 たいてい 日々 ここ数日"),
    Row(Kind.SPAN, "一日中 1日中 終日 丸一日 まる一日 丸1日 朝から晩まで 朝から夜まで 朝から夕方まで 昼も夜も"),
    Row(Kind.OTHER_DAY, "翌日 次の日 あくる日 昨日 きのう 一昨日 おととい 前日 先日 この前 この間 こないだ 後日"),
    Row(Kind.OTHER_DAY, "先週 先月 去年 昨年 以前 昔 当時 今週 今月 今年 週末 初日 最終日 日目 ある日"),
    Row(Kind.OTHER_DAY, _compounds("月 火 水 木 金 土 日", "曜 曜日")),
    Row(Kind.TODAY, "今日 きょう 本日 この日 その日 当日"),
    Row(Kind.FUTURE, "明日 あした あす 明後日 あさって 明朝 明晩 来週 来月 来年 今度 予定 つもり"),
    Row(Kind.ASIDE, "ところで さて そういえば そう言えば ちなみに 余談 閑話休題 それはさておき 話は変わる 追記 そうそう"),
    Row(Kind.SEQUEL, "その後 そのあと それから そのまま そして そこで すると そしたら ついでに 続いて 次に 次は"),
    Row(Kind.SEQUEL, "しばらく やがて ようやく やっと 結局 直後 途中 道中 帰り 食後 そこから さっそく 早速 まずは"),
    Row(Kind.SCENE, "到着 着く 向かう 移動 出る 出かける 出掛ける 行く 戻る 帰る 寄る 立ち寄る 歩く 乗る 降りる"),
    Row(Kind.SCENE, "入る 入店 入場 乗車 下車 乗り換える 通る 渡る 登る 下る 走る 散歩 散策 休憩 一休み 並ぶ 待つ"),
    Row(Kind.SCENE, "食べる 食う いただく 頂く 飲む 注文 頼む 食事 会う 集合 合流 解散 別れる 来る 訪ねる 駅 店 会場"),
    Row(Kind.NOTHING, "朝日新聞 テレビ朝日 モーニング娘 王様のブランチ ランチャー 昼夜逆転 夜行性 千夜一夜 一朝一夕"),
    Row(Kind.NOTHING, "が起きる がおきる は起きない 平安朝 王朝 日中関係 日中戦争 日中韓 による 鍋島 ステータスバー"),
    Row(Kind.NOTHING, "によると によれば スクロールバー ツールバー サイドバー タスクバー メニューバー アドレスバー"),
)  # fmt: skip

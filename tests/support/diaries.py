"""Made-up diaries of any size, whose right answers are known."""

import csv
import random

PHRASES = {
    "morning": [
        "朝ごはんに{food}を食べた。",
        "早起きして{place}まで歩いた。",
        "寝坊して{thing}を家に忘れた。",
        "通勤の途中で{person}に会った。",
    ],
    "daytime": [
        "お昼は{place}で{food}を食べた。",
        "昼休みに{thing}を買った。",
        "午後は{person}と{place}へ出かけた。",
    ],
    "evening": ["夕方、{place}に寄った。", "夕焼けを{person}と眺めた。", "日が暮れる前に{thing}を片付けた。"],
    "night": [
        "夜は{person}と{food}を食べた。",
        "{place}で花火を見た。",
        "寝る前に{thing}を磨いた。",
        "残業して{place}から帰宅した。",
    ],
    "unknown": [
        "{place}で新しい{thing}を見つけた。",
        "{person}から{thing}が届いた。",
        "{month}月{day}日に{place}を予約した。",
    ],
    "non_event": [
        "{food}はやっぱり{place}の近くの店がいちばんおいしいと思う。",
        "{person}はいつも{thing}を大切にしている。",
        "来週こそは{place}へ行って、ゆっくり{food}でも食べたい。",
        "{thing}というものは、値段が高ければ長持ちするわけでもないらしい。",
        "{place}は広くて静かなので、{person}にも向いているかもしれない。",
    ],
}
FILLERS = {
    "food": ["うどん", "カレー", "おにぎり", "ラーメン", "焼き魚", "サンドイッチ", "味噌汁", "餃子", "蕎麦"],
    "place": ["公園", "図書館", "駅前", "商店街", "河原", "市役所", "港", "喫茶店", "神社", "美術館", "温泉"],
    "thing": ["傘", "時計", "自転車", "手帳", "カメラ", "靴", "眼鏡", "鞄", "万年筆", "鍋"],
    "person": ["母", "弟", "同僚", "先輩", "友人", "祖父", "隣の人"],
    "month": range(1, 13),
    "day": range(1, 29),
}
COLUMNS = ["entry", "position", "author", "published", "title", "text", "event", "time_slot"]


def label_cells(answer):
    return {"event": "0", "time_slot": ""} if answer == "non_event" else {"event": "1", "time_slot": answer}


def sentence_rows(entries, labelled=0, length=10, seed=0):
    """The first `labelled` entries have labels. Each row also has its right `answer`."""
    rng = random.Random(seed)
    for number in range(entries):
        about = {
            "entry": f"diary-{seed}-{number}",
            "author": f"writer-{number % 7}",
            "title": f"日記 {number}",
        }
        about["published"] = f"{2010 + number % 9}-{1 + number % 12:02}-{1 + number % 28:02}"
        for position in range(length):
            answer = rng.choices(list(PHRASES), [2, 2, 1, 2, 2, 6])[0]
            text = rng.choice(PHRASES[answer]).format(
                **{key: rng.choice(words) for key, words in FILLERS.items()}
            )
            labels = label_cells(answer) if number < labelled else {"event": "", "time_slot": ""}
            yield {**about, "position": position, "text": text, **labels, "answer": answer}


def write_csv(path, rows, columns=COLUMNS):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path

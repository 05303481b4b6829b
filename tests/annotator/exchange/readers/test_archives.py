import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.exchange.readers import limits

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
ACTOR = "https://example.com/ap/users/17"


@pytest.fixture(params=["folder", "zip"])
def read_files(request, read_path, tmp_path):
    def read_files(files):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content if isinstance(content, str) else json.dumps(content))
        (tmp_path / "a.zip").write_bytes(packed.getvalue())
        zipfile.ZipFile(packed).extractall(tmp_path / "folder")
        return read_path(tmp_path / ("a.zip" if request.param == "zip" else "folder"))

    return read_files


@pytest.mark.parametrize("root", ["", "Takeout/", "Takeout/Blogger/", "Takeout/Blogger/Blogs/日記/"])
def test_a_blogger_takeout_gives_only_its_posts_from_whichever_folder(read_files, root):
    feed = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><content>{}</content></entry></feed>'.format
    files = {
        "Takeout/archive_browser.html": "<p>一覧",
        "Takeout/Blogger/Albums/日記/a.jpg.json": {"title": "a.jpg"},
        "Takeout/Blogger/Blogs/日記/feed.atom": feed("歩いた。"),
        "Takeout/Blogger/Blogs/日記/followers.csv": "a,b\n1,2\n",
        "Takeout/Blogger/Blogs/日記/settings.csv": "blog_name,blog_locale\n日記,ja\n",
        "Takeout/Blogger/Blogs/日記/theme-classic.html": "<p>テーマ",
        "Takeout/Blogger/Blogs/日記/theme-layouts.xml": "<html><p>テーマ</p></html>",
        "Takeout/Blogger/Comments/他/feed.atom": feed("いいですね"),
        "Takeout/Blogger/Profile/profile.csv": "a,b\n1,2\n",
    }
    found = read_files({name.removeprefix(root): v for name, v in files.items() if name.startswith(root)})
    assert (found.texts, found.refused) == (["歩いた。"], [])


def script(name, wrapper, *items):
    return f"window.YTD.{name}.part0 = " + json.dumps([{wrapper: item} for item in items], indent=2)


def tweet(number, text, **more):
    return {
        "id_str": str(number),
        "full_text": text,
        "created_at": f"Tue Jun 01 15:10:0{number} +0000 2010",
    } | more


LINKS = {
    "urls": [{"url": "https://t.co/a", "expanded_url": "https://example.com"}],
    "media": [{"url": "https://t.co/b"}],
}
EDITED = {"initial": {"editTweetIds": ["4", "5"]}}
X_ARCHIVE = {
    "Your archive.html": "<p>Your archive",
    "assets/js/LICENSE.txt": "licence",
    "data/README.txt": "about",
    "data/account.js": script("account", "account", {"username": "hana"}),
    "data/direct-messages.js": script("direct_messages", "dmConversation", {"text": "秘密"}),
    "data/deleted-tweets.js": script("deleted_tweets", "tweet", tweet(8, "消した")),
    "data/twitter-circle-tweet.js": script("twitter_circle_tweet", "tweet", tweet(3, "内緒")),
    "data/note-tweet.js": script(
        "note_tweet", "noteTweet", {"createdAt": "2010-06-01T15:10:06.000Z", "core": {"text": "長い" * 200}}
    ),
    "data/tweets.js": script(
        "tweets",
        "tweet",
        tweet(1, "&lt;b&gt;麺\nなう https://t.co/a https://t.co/b", entities=LINKS),
        tweet(2, "RT @other: 他人"),
        tweet(3, "内緒"),
        tweet(4, "誤字", edit_info=EDITED),
        tweet(5, "直した", edit_info=EDITED),
    ),
    "data/tweets-part1.js": script("tweets", "tweet", tweet(6, "長い" * 70 + "…")),
}


def test_an_x_archive_gives_only_its_owners_public_posts(read_files):
    found = read_files(
        {f"twitter/{name}": text for name, text in X_ARCHIVE.items()} | {"diary.txt": "寝た。"}
    )
    assert found.texts == ["寝た。", "長い" * 200, "<b>麺\nなう https://example.com", "直した"]
    post = found.documents[2]
    assert (post.key, post.author, str(post.published)) == ("1", "hana", "2010-06-02 00:10:01+09:00")
    assert (set(found.left_out), found.refused) == ({"not_a_post", "repost", "private", "superseded"}, [])


def test_a_protected_account_has_no_public_posts(read_files):
    history = script("protected_history", "protectedHistory", {"action": "Protect"})
    assert read_files(X_ARCHIVE | {"data/protected-history.js": history}).texts == []


def test_an_archives_photos_count_toward_no_limit(read_files, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 9000)
    assert len(read_files(X_ARCHIVE | {"data/tweets_media/1.mp4": "a" * 10_000}).texts) == 3


def test_an_old_twitter_archive_gives_each_post_once(read_files):
    own = {
        "id_str": "1",
        "text": "起きた",
        "created_at": "2010-06-01 22:00:00 +0000",
        "user": {"screen_name": "hana"},
    }
    found = read_files(
        {
            "index.html": "<p>Twitter",
            "tweets.csv": "tweet_id,text\n1,起きた\n2,他人\n",
            "data/js/tweet_index.js": "var tweet_index = []",
            "data/js/tweets/2010_06.js": "Grailbird.data.tweets_2010_06 = \n"
            + json.dumps([own, {"text": "他人", "retweeted_status": {}}]),
        }
    )
    assert (found.document.text, found.document.author, found.document.published.hour) == (
        "起きた",
        "hana",
        7,
    )


def toot(text, to, cc=()):
    note = {"id": f"{ACTOR}/{text}", "content": f"<p>{text}</p>", "published": "2020-01-01T15:00:00Z"}
    return {"type": "Create", "actor": ACTOR, "object": note | {"to": to, "cc": cc}}


def test_a_mastodon_archive_gives_only_its_owners_public_posts(read_files):
    followers = [f"{ACTOR}/followers"]
    items = [
        toot("公開", [PUBLIC], followers),
        toot("未収載", followers, [PUBLIC]),
        toot("フォロワー限定", followers),
        toot("DM", ["https://example.com/users/b"]),
        {"type": "Announce", "to": [PUBLIC], "object": "https://example.com/other"},
    ]
    context = {"@context": "https://www.w3.org/ns/activitystreams", "type": "OrderedCollection"}
    found = read_files(
        {
            "actor.json": {"preferredUsername": "hana", "summary": "自己紹介"},
            "likes.json": context | {"orderedItems": ["https://example.com/other"]},
            "outbox.json": context | {"orderedItems": items},
        }
    )
    assert [(d.text, d.author, str(d.published)) for d in found.documents] == [
        (text, "hana", "2020-01-02 00:00:00+09:00") for text in ("公開", "未収載")
    ]
    assert (found.left_out, found.refused) == (["not_a_post"] * 2 + ["private"] * 2 + ["repost"], [])


def test_a_day_one_journal_gives_its_text_without_markdown_or_photos(read_files):
    text = "# 散歩 \\(朝\\)\n![](dayone-moment://AB12)\n\n3\\.5km歩いた\\!"
    entry = {
        "uuid": "A",
        "text": text,
        "creationDate": "2020-01-01T05:00:00Z",
        "timeZone": "America/Vancouver",
    }
    journal = {"metadata": {"version": "1.0"}, "entries": [entry, entry | {"uuid": "B", "isAllDay": True}]}
    timed, all_day = read_files({"Journal.json": journal, "photos/a.jpeg": "x"}).documents
    assert (timed.key, timed.title, timed.text) == ("A", "散歩 (朝)", "散歩 (朝)\n\n3.5km歩いた!")
    assert (str(timed.published), str(all_day.published)) == ("2020-01-01 14:00:00+09:00", "2019-12-31")


KEYS = st.sampled_from(
    "tweet full_text id_str created_at entities urls type object to content text creationDate isAllDay "  # noqa: SIM905
    "timeZone data annotations result value choices annotation_id id label Comments".split()
)
VALUES = st.recursive(
    st.sampled_from([None, True, 1, "", "朝", "Create", PUBLIC, "\0\ud800", "2020-01-01T00:00:00Z"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=6),
)


@given(
    st.sampled_from(
        [
            "window.YTD.tweets.part0 = %s",
            '{"type": "OrderedCollection", "orderedItems": %s}',
            '{"metadata": {"version": "1.0"}, "entries": %s}',
            '[{"data": {"text": "朝"}, "annotations": %s}]',
            "%s",
        ]
    ),
    st.lists(st.dictionaries(KEYS, VALUES, max_size=8), max_size=3),
)
def test_no_shape_of_json_raises_or_gives_text_that_cannot_be_stored(read, frame, items):
    for document in read("a.json", frame % json.dumps(items)).documents:
        assert document.key
        assert b"\0" not in (document.text + document.title + document.key + document.author).encode()


@given(st.lists(st.sampled_from([*"*>|<[]():-=\n朝", "||<", "http://a", "<!--", "1209643200", "f:id:a"])))
def test_no_hatena_notation_loses_the_text_before_it(read, pieces):
    body = "歩いた。\n" + "".join(pieces)
    found = read(
        "a.xml",
        f'<diary><day date="2008-05-01"><body>{body.replace("<", "&lt;").replace(">", "&gt;")}</body></day></diary>',
    )
    assert found.document.text.startswith("歩いた。")

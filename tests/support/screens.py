"""Reading the tagging screens, and what they have saved."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved")


def answers(client, kind="sentences"):
    """The label of each item that the person has answered, by its id as the page gives it."""
    return {
        str(card["id"]): card["label"] for card in client.call("GET", f"{kind}/answers?size=500")["results"]
    }


def first_entry(client):
    return client.call("GET", f"entries/{client.call('GET', 'entries')['results'][0]['id']}")


def labels(client, kind="sentences"):
    return [(card["text"], card["label"]) for card in first_entry(client)[kind]]

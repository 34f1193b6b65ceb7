"""Links as released versions wrote them. Add to saved_links.json; never change a link in it."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

SAVED = json.loads(Path(__file__).with_name("saved_links.json").read_text("utf-8"))
WORK = """() => {
  const { panel, state } = normnorm.shown.store;
  const text = (value) => String(typeof value === "boolean" ? Number(value) : value);
  const work = Object.values(panel.controls).filter((c) => c.kind === "work");
  return Object.fromEntries(work.map((c) => [c.key, text(state[c.key])]));
}"""


@pytest.mark.parametrize("saved", SAVED, ids=[f"format {s['format']}: {urlsplit(s['link']).path}" for s in SAVED])
def test_a_saved_link_opens_whole(open_url, server, saved):
    visit = open_url(server.url + saved["link"])
    expect(visit.alert).to_have_count(0)
    # A student's answers are read from a link, but never written to the address.
    held = visit.query | visit.page.evaluate(WORK)
    assert held.items() >= dict(parse_qsl(urlsplit(saved["link"]).query)).items()
    assert [words for words in saved["shows"].split(" … ") if words not in visit.text] == []

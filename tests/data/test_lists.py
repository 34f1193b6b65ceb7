"""The static site reads a plain list in the browser. It must agree with the reader, or else refuse."""

import json

from normnorm.data import read_table
from normnorm.parts.your_data.loading import LIST_RULES
from tests.support.formulas import run_host

READ = {
    "171 168.5 180": [171, 168.5, 180],
    "height\n171,5\n\n168,25": [171.5, 168.25],
    "1, 2, 3,": [1, 2, 3],
    "1,2,3": [1, 2, 3],
    "97,7; 98,1;99": [97.7, 98.1, 99],
    "12 500; 13 200": [12500, 13200],
    "−1.5 +2\n1e−2": [-1.5, 2, 0.01],
    "1,234.5\n987.25": [1234.5, 987.25],
    "NA\n1\n2": [1, 2],
    "312 ms 298 ms": [312, 298],
}
REFUSED = {
    "12 500": "doubt",
    "1 000 000": "doubt",
    "1,234": "doubt",
    "171,168,180": "doubt",
    "171\n18O": "word",
    "171 cm\n1.7 m": "unit",
    "1\n2e60": "word",
    "1 71\n2 68": "table",
    "1 " * 11: "many",
    "height": "empty",
}


def read_in_browser(texts):
    rules = json.dumps(LIST_RULES | {"most": 10})
    return run_host(
        f'{json.dumps(texts)}.map((text) => modules["reading/lists.js"].readList(text, {rules}))', "reading/lists.js"
    )


def test_a_list_is_read_as_the_reader_reads_it_or_is_refused():
    texts = [*READ, *REFUSED]
    results = read_in_browser(texts)
    assert {text: r.get("values", r.get("problem")) for text, r in zip(texts, results, strict=True)} == READ | REFUSED
    assert {text: read_table(text).values().numbers.tolist() for text in READ} == READ

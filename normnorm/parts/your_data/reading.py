"""Python's side of Your data: a file and the user's choices go in, and a small answer comes back."""

import re
from dataclasses import dataclass, field

import numpy as np

import normnorm.data.text
import normnorm.data.workbook  # noqa: F401  Both are loaded now, so that no visitor's job is charged for it.
from normnorm.core.numeric import Floats
from normnorm.core.sample import Sample
from normnorm.core.shape import remarks
from normnorm.data import Doubt, Table, Values, read_table
from normnorm.parts.examples import reaction_times
from normnorm.paths import ASSETS
from normnorm.ui.formula import Json

MOST_VALUES = 5_000  # Of more, the page gets a random sample, and the rest as the means of batches.
BATCHES = 60
SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_LENGTH = 60, 12, 40
GROUP_COLUMNS = 50
LONGEST_NAME, LONGEST_UNIT = 90, 40


@dataclass(frozen=True)
class DataSet:
    title: str
    file: str
    story: str
    credit: str
    choices: Json = field(default_factory=dict)


DATA_SETS = {
    "sleep": DataSet(
        "Sleep study",
        "sleepstudy.csv",
        "People's reaction times were measured on each day of a spell of short sleep.",
        "Belenky et al. (2003), from R's lme4.",
        {"column": "Day 3 (ms)", "minus": "Day 0 (ms)"},
    ),
    "michelson": DataSet(
        "Speed of light (Michelson)",
        "michelson.csv",
        "In 1879 Michelson measured the speed of light in five experiments.",
        "Michelson (1879), from R's datasets.",
    ),
    "newcomb": DataSet(
        "Light times (Newcomb)",
        "newcomb.csv",
        "In 1882 Newcomb timed light over a fixed distance, again and again.",
        "Newcomb (1882), as given by Stigler (1977).",
    ),
}


def read(file: bytes | None, choices: Json) -> Json:
    """A fault is part of the answer, beside all that was read before it, so that the user can choose again."""
    choices = _switched(choices)
    answer: Json = {"choices": choices}
    try:
        table = _table(file, choices)
        answer |= _offered(table, choices)
        answer["sample"] = _sample(table, choices)
    except Doubt as doubt:
        replies = [[words.capitalize(), {name: value}] for words, (name, value) in doubt.answers.items()]
        answer |= {"problem": doubt.question, "replies": replies}
    except ValueError as fault:
        answer["problem"] = str(fault)
    return answer


def example(key: str) -> Json:
    return read(None, {"source": key, "title": DATA_SETS[key].title} | DATA_SETS[key].choices)


def _table(file: bytes | None, choices: Json) -> Table:
    source: bytes | str = _bundled(choices["source"]) if file is None else file
    if choices.get("typed") and file is not None:
        source = file.decode(errors="replace")
    options = ("sheet", "decimal", "header", "skip", "keep", "missing")
    return read_table(source, **{key: choices[key] for key in options if choices.get(key) is not None})


def _bundled(key: str) -> str:
    if key != "sleep":
        return (ASSETS / DATA_SETS[key].file).read_text("utf-8")
    # A row for each person and a column for each day, as a teacher would keep them.
    people = [[f"{time:.15g}" for time in times] for times in reaction_times()]
    return "\n".join(map(",".join, [[f"Day {day} (ms)" for day in range(10)], *people]))


def _switched(choices: Json) -> Json:
    """The choices, with any line in `switch` given its new role: "names", "used" or "left out"."""
    choices = dict(choices)
    if "switch" not in choices:
        return choices
    line, old_role, role = choices.pop("switch")
    lists = {key: [other for other in choices.get(key) or [] if other != line] for key in ("skip", "keep")}
    if role == "names":
        return choices | lists | {"header": line}
    lists["keep" if role == "used" else "skip"].append(line)
    return choices | lists | ({"header": 0} if old_role == "names" else {})


def _offered(table: Table, choices: Json) -> Json:
    """What each menu lists, and the table as it was read. Choices that are not on offer are settled afresh."""

    def settle(key: str, options: list[str], fallback: str | None) -> list[str]:
        choices[key] = choices.get(key) if choices.get(key) in options else fallback
        return options

    menus = {"sheet": settle("sheet", table.sheets, table.sheet)}
    menus["column"] = settle("column", table.number_columns or table.columns, table.suggested)
    menus["minus"] = settle("minus", [name for name in table.number_columns if name != choices["column"]], None)
    others = [name for name in table.columns[:GROUP_COLUMNS] if name not in (choices["column"], choices["minus"])]
    counts = {name: len(table.groups(name)) for name in others}
    menus["by"] = settle("by", [name for name in others if 1 < counts[name] < table.size], None)

    rows = table.rows(SHOWN_ROWS)
    filled = [k for k in range(len(rows[0].cells)) if any(row.cells[k] for row in rows)][:SHOWN_COLUMNS]
    shown = [[row.line, row.role, [row.cells[k][:SHOWN_LENGTH] for k in filled]] for row in rows]
    return {"menus": menus, "rows": shown, "used": table.size}


def _sample(table: Table, choices: Json) -> Json:
    column, minus, by = choices["column"], choices["minus"], choices["by"]
    groups = table.grouped(column, by, minus=minus) if by else {}
    groups = {label: values for label, values in groups.items() if len(values.numbers)}
    group = choices["group"] = choices.get("group") if choices.get("group") in groups else next(iter(groups), None)
    values = groups[group] if group else table.values(column, minus=minus)
    name, unit = _name_and_unit(values.name)
    told = {"missing": values.missing, "notes": " ".join(values.notes), "remarks": " ".join(remarks(values.numbers))}
    named = {"name": name, "unit": unit, "group": _short(group or ""), "labels": list(groups)}
    return named | told | _batched(values.numbers) | _compared(groups)


def _short(text: str) -> str:
    """Fit for a link."""
    return "".join(letter if letter.isprintable() else " " for letter in text)[:LONGEST_NAME]


def _name_and_unit(name: str) -> tuple[str, str]:
    """ "After (ms) − Before (ms)" is "After − Before", in ms."""
    unit = re.search(rf" \(([^\d()][^()]{{0,{LONGEST_UNIT - 1}}})\)$", name)
    if unit and all(part.endswith(unit[0]) for part in name.split(" − ")):
        return _short(name.replace(unit[0], "")), _short(unit[1])
    return "Value" if name in ("Column 1", "All values") else _short(name), ""


def _batched(numbers: Floats) -> Json:
    """Single values, then batches of [size, mean], and the sum of squares within the batches."""
    single = np.zeros(len(numbers), bool)
    single[np.random.default_rng(1).permutation(len(numbers))[:MOST_VALUES]] = True
    rest = np.random.default_rng(2).permutation(numbers[~single])
    batches = [Sample.of(batch) for batch in np.array_split(rest, BATCHES) if len(batch)]
    return {
        "values": numbers[single].tolist(),
        "batches": [[batch.n, batch.mean] for batch in batches],
        "within": sum((batch.n - 1) * (batch.sd or 0) ** 2 for batch in batches),
    }


def _compared(groups: dict[str, Values]) -> Json:
    """Each group as [label, n, mean, SD], and their pooled SD, which is 0 if nothing shows it."""
    samples = {label: Sample.of(values.numbers) for label, values in groups.items()}
    freedom = sum(sample.n - 1 for sample in samples.values())
    squares = sum((sample.n - 1) * (sample.sd or 0) ** 2 for sample in samples.values())
    rows = [[_short(label)[:40], sample.n, sample.mean, sample.sd] for label, sample in samples.items()]
    return {"groups": rows, "pooled": (squares / max(freedom, 1)) ** 0.5}

"""Python's side of Your data: a file and the user's choices go in, and a small answer comes back."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

import normnorm.data.text
import normnorm.data.workbook  # noqa: F401  Both are loaded now, so that no visitor's job is charged for it.
from normnorm.core.numeric import Floats
from normnorm.core.sample import Sample
from normnorm.data import Doubt, Table, Values, read_table
from normnorm.data.errors import quoted, rounded, shortened
from normnorm.data.shape import remarks
from normnorm.examples import reaction_times
from normnorm.paths import ASSETS
from normnorm.ui.formula import Json

MOST_VALUES = 5_000  # Of more, the page gets a random sample, and the rest as the means of batches.
BATCHES = 60
SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_LENGTH = 60, 12, 40
GROUP_COLUMNS, MOST_GROUPS = 50, 100
LONGEST_NAME, LONGEST_LABEL, LONGEST_UNIT = 90, 40, 40


@dataclass(frozen=True)
class DataSet:
    title: str
    file: str
    quantity: str  # What a question calls the values, until the user chooses other columns.
    story: str
    credit: str
    choices: Json = field(default_factory=dict)


DATA_SETS = {
    "sleep": DataSet(
        "Sleep study",
        "sleepstudy.csv",
        "the change in reaction time",
        "People slept very little for several days, and their reaction times were measured each day.",
        "Belenky et al. (2003), from R's lme4.",
        {"column": "Day 3 (ms)", "minus": "Day 0 (ms)"},
    ),
    "michelson": DataSet(
        "Speed of light (Michelson)",
        "michelson.csv",
        "Michelson's measurements",
        "In 1879 Michelson measured the speed of light in five experiments.",
        "Michelson (1879), from R's datasets.",
    ),
    "newcomb": DataSet(
        "Light times (Newcomb)",
        "newcomb.csv",
        "Newcomb's measurements",
        "In 1882 Newcomb repeatedly measured the time that light takes to travel a fixed distance.",
        "Newcomb (1882), as given by Stigler (1977).",
    ),
}


def read(file: bytes | None, choices: Json) -> Json:
    """A fault is part of the answer, beside all that was read before it, so that the user can choose again."""
    choices = _switched(choices)
    answer: Json = {"choices": choices}
    try:
        table = _table(file, choices)
        is_chosen = choices.get("column") in table.columns
        answer |= _offered(table, choices)
        if table.has_only_ids and not is_chosen:
            question = f"The only column of numbers is {quoted(table.suggested)}, and it looks like a column of IDs."
            raise Doubt(question, {"use it anyway": ("column", table.suggested)})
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
    shown = [[row.line, row.role, [shortened(rounded(row.cells[k]), SHOWN_LENGTH) for k in filled]] for row in rows]
    return {"menus": menus, "rows": shown, "used": table.size}


def _sample(table: Table, choices: Json) -> Json:
    column, minus, by = choices["column"], choices["minus"], choices["by"]
    groups = table.grouped(column, by, minus=minus) if by else {}
    groups = {label: values for label, values in groups.items() if len(values.numbers)}
    group = choices["group"] = choices.get("group") if choices.get("group") in groups else next(iter(groups), None)
    values = groups[group] if group else table.values(column, minus=minus)
    name, unit = _name_and_unit(values.name)
    told = {"missing": values.missing, "notes": " ".join(values.notes), "remarks": " ".join(remarks(values.numbers))}
    sample: Json = {"name": name, "unit": unit, "labels": list(groups)} | told | _batched(values.numbers)
    if group:
        shown = _distinct(groups, LONGEST_NAME)
        names = {label: f"{name}, {shown[label]}" for label in groups}
        return sample | {"group": shown[group], "compared": name} | _compared(groups, names, group)
    return sample if minus else sample | _columns_compared(table, column)


def _columns_compared(table: Table, own: str) -> Json:
    """Columns in one unit may each be a group, unless the rows start with names."""
    parts = {name: _name_and_unit(name) for name in table.measured_columns}
    is_alike = table.columns[0] in table.number_columns and len({unit for _, unit in parts.values()}) == 1
    if not (is_alike and own in parts and 1 < len(parts) <= MOST_GROUPS):
        return {}
    groups, faults = {}, []
    for name in parts:
        try:
            groups[name] = table.values(name)
        except ValueError as fault:
            cause = fault.question if isinstance(fault, Doubt) else fault
            faults.append(f"{quoted(name)} cannot be compared yet. {cause}")
    names = {column: name for column, (name, _) in parts.items()}
    return {"compared": "Value", "uncompared": " ".join(faults[:3])} | _compared(groups, names, own)


def _short(text: str, most: int = LONGEST_NAME) -> str:
    """Fit for a link."""
    return "".join(letter if letter.isprintable() else " " for letter in shortened(text, most))


def _distinct(labels: Iterable[str], most: int) -> dict[str, str]:
    """A short form of each label. Those that would be the same are numbered."""
    short = {label: _short(rounded(label), most) for label in labels}
    counts = Counter(short.values())
    for place, (label, text) in enumerate(short.items(), 1):
        if counts[text] > 1:
            short[label] = _short(f"{text} ({place})", most)
    return short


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
        "ends": [float(numbers.min()), float(numbers.max())],
        "batches": [[batch.n, batch.mean] for batch in batches],
        "within": sum((batch.n - 1) * (batch.sd or 0) ** 2 for batch in batches),
    }


def _compared(groups: dict[str, Values], names: dict[str, str], own: str) -> Json:
    """Each group as [label, n, mean, SD, its name when it is on the page], and the place of the one that is."""
    labels = _distinct(groups, LONGEST_LABEL)
    samples = {label: Sample.of(values.numbers) for label, values in groups.items()}
    rows = [[labels[label], sample.n, sample.mean, sample.sd, names[label]] for label, sample in samples.items()]
    return {"groups": rows, "own": list(groups).index(own)}

"""Functions of live values. With these, `ui` is the namespace `xp` that the core's formulas take."""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import and_, or_

from normnorm.ui.formula import Expr, Flag, Number, Numbers, Text, Value, live, written
from normnorm.ui.script import loop, variable


def _of_one(function: str) -> Callable[[Number], Expr]:
    return lambda x: written(f"{function}(§)", x)


sqrt, exp, expm1, log, log1p = map(_of_one, ["Math.sqrt", "Math.exp", "Math.expm1", "Math.log", "Math.log1p"])
log10, sinh, asinh = map(_of_one, ["Math.log10", "Math.sinh", "Math.asinh"])
floor, ceil, rounded, is_finite = map(_of_one, ["Math.floor", "Math.ceil", "Math.round", "Number.isFinite"])
normal_cdf, normal_quantile = map(_of_one, ["host.cumulativeNormal", "host.quantileNormal"])


def maximum(*values: Number) -> Expr:
    return written(f"Math.max({','.join('§' * len(values))})", *values)


def minimum(*values: Number) -> Expr:
    return written(f"Math.min({','.join('§' * len(values))})", *values)


def clamp(x: Number, lo: Number, hi: Number) -> Expr:
    return maximum(lo, minimum(hi, x))


def hypot(x: Number, y: Number) -> Expr:
    return written("Math.hypot(§,§)", x, y)


def noise(seed: Number, stream: Number, index: Number) -> Expr:
    """A number between 0 and 1 that looks random, and is the same for everyone with the same three whole numbers."""
    return written("host.noise(§,§,§)", seed, stream, index)


# Choosing


def where(condition: Flag, yes: Value, no: Value) -> Expr:
    """A live `if`. Only the branch that is taken is worked out."""
    if isinstance(condition, Expr):
        return written("(§?§:§)", condition, yes, no)
    return live(yes if condition else no)


def first(*cases: tuple[Flag, Value], otherwise: Value) -> Expr:
    """The result of the first (condition, result) that holds."""
    for condition, result in reversed(cases):
        otherwise = where(condition, result, otherwise)
    return live(otherwise)


def pick(choice: Expr, results: Mapping[str, Value]) -> Expr:
    return first(*((choice == key, result) for key, result in results.items()), otherwise=None)


def is_set(value: Value) -> Expr:
    """False for None, for an item that is not there, and for NaN."""
    return written("host.isSet(§)", value)


def either(value: Value, fallback: Value) -> Expr:
    return where(is_set(value), value, fallback)


def any_of(*conditions: Flag) -> Expr:
    return reduce(or_, conditions, live(False))


def all_of(*conditions: Flag) -> Expr:
    return reduce(and_, [live(condition) for condition in conditions if condition is not True] or [live(True)])


# Text


def formatted(x: Number, pattern: Text) -> Expr:
    """As `format`, with a pattern that may itself be live. A `~` before the letter drops trailing zeros."""
    return written("host.format(§,§)", x, pattern)


def to_number(words: Text) -> Expr:
    return written("Number(§)", words)


def join(items: Value, separator: Text) -> Expr:
    return written("(§??[]).join(§)", items, separator)


def replace(words: Text, pattern: str, replacement: Text) -> Expr:
    """At every match of a regular expression."""
    return written('String(§??"").replace(RegExp(§,"gu"),()=>§)', words, pattern, replacement)


# Lists


def array(items: Value) -> Expr:
    """A list that takes a live index."""
    return live(items)


def length(items: Value) -> Expr:
    return written("(§?.length??0)", items)


def last(items: Value) -> Expr:
    return written("§?.at(-1)", live(items))


def index_of(items: Value, item: Value) -> Expr:
    """−1 if it is not there."""
    return written("(§??[]).indexOf(§)", items, item)


def concat(*lists: Value) -> Expr:
    return written("[].concat(...§)", lists)


def part(items: Value, start: Number, stop: Number) -> Expr:
    """items[start:stop], of a list or of text."""
    return written("§?.slice(§,§)", live(items), start, stop)


def same(one: Value, other: Value) -> Expr:
    """`==` for lists and dicts."""
    return written("host.same(§,§)", one, other)


def merged(*dicts: Value) -> Expr:
    return written("Object.assign({},...§)", dicts)


def extent(values: Numbers) -> Expr:
    """[least, greatest]"""
    return written("host.extent(§)", values)


def order(values: Numbers) -> Expr:
    """The indices that would sort a list."""
    return written("host.order(§)", values)


def tally(count: Number, slots: Numbers, weights: Numbers | None = None) -> Expr:
    """The sum of the weights, 1 unless given, that fall in each of `count` numbered slots."""
    return written("host.tally(§,§,§)", count, slots, weights)


# Loops. Each takes a count, and a function of the index.

_TURNS = "for(let i=0;i<n;i++){{{locals}"
LISTING = "const all=Array(n>0?Math.ceil(n):0);" + _TURNS + "all[i]=a={result}}}return all"


def _loop(template: str, count: Number, start: Value, step: Callable[[Expr, Expr], Value]) -> Expr:
    carried, index = variable(), variable()
    return loop(template, count, start, carried, index, step(carried, index))


def fold(count: Number, start: Value, step: Callable[[Expr, Expr], Value]) -> Expr:
    """Apply step(value, index) `count` times."""
    return _loop(_TURNS + "a={result}}}return a", count, start, step)


def scan(count: Number, start: Value, step: Callable[[Expr, Expr], Value]) -> Expr:
    """As `fold`, but a list of every value on the way."""
    return _loop(LISTING, count, start, step)


def each(count: Number, item: Callable[[Expr], Value]) -> Expr:
    return scan(count, 0, lambda _, index: item(index))


def gather(count: Number, items: Callable[[Expr], Value]) -> Expr:
    """The lists that `items` gives, end to end."""
    return written("[].concat(...§)", each(count, items))


def walk(start: Value, step: Callable[[Expr], Value], until: Callable[[Expr], Flag], most: Number) -> Expr:
    """start, step(start) and so on, ending with the first for which `until` holds, or after `most` steps."""
    template = "const all=[a];" + _TURNS + "a={result};if(a===null)break;all.push(a)}}return all"

    def turn(state: Expr, _: Expr) -> Expr:
        # The step is a loop of one turn, so that nothing of it is worked out once the walk is over.
        return where(until(state), None, fold(1, state, lambda latest, _: step(latest)))

    return _loop(template, most, start, turn)


def sift(count: Number, holds: Callable[[Expr], Flag]) -> Expr:
    """The indices at which it holds."""
    return _loop("const all=[];" + _TURNS + "if({result})all.push(i)}}return all", count, 0, lambda _, i: holds(i))


def total(count: Number, term: Callable[[Expr], Number]) -> Expr:
    return fold(count, 0, lambda running, index: running + term(index))


def running_total(count: Number, term: Callable[[Expr], Number]) -> Expr:
    return scan(count, 0, lambda running, index: running + term(index))


def bisect(holds: Callable[[Expr], Flag], lo: Number, hi: Number, halvings: int = 40) -> Expr:
    """Where between lo and hi `holds` stops being true."""

    def halve(x: Expr, index: Expr) -> Expr:
        trial = x + (hi - lo) * 0.5 ** (index + 1)
        return where(holds(trial), trial, x)

    return fold(halvings, lo, halve)


def count_below(ascending: Numbers, limit: Number) -> Expr:
    """How many items of a sorted list are under the limit."""
    return written("host.countBelow(§,§)", ascending, limit)

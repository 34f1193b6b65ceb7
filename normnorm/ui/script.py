"""Writes formulas as JavaScript. What is used twice gets a name, and what a loop does not change moves out of it."""

from collections import Counter
from collections.abc import Callable, Sequence

from normnorm.ui.formula import Expr, Value, joined, live, single

LOOP = "((n,a"
TURNS = "for(let i=0;i<n;i++){{{locals}"
LISTING = "const all=Array(n>0?Math.ceil(n):0);" + TURNS + "all[i]=a={result}}}return all"


def variable(ndim: int | None = None) -> Expr:
    """Stands for a loop's index or running value while its body is being written."""
    made = Expr(("",), ndim=ndim)
    made.variables = frozenset([made.id])
    return made


def _is_loop(node: Expr) -> bool:
    return node.pieces[0].startswith((LOOP, "host.take(", "host.order("))


def _write(
    roots: Sequence[Expr],
    outside: Callable[[Expr], str | None],
    name: Callable[[Expr, str], str],
    always_named: Callable[[Expr], bool] = lambda _: False,
) -> dict[Expr, str]:
    """The code of each root. `outside` refers to what is defined elsewhere, and `name` defines what is shared."""
    uses, code, waiting = Counter[Expr](), {}, list(roots)
    while waiting:
        uses[node := waiting.pop()] += 1
        if uses[node] == 1:
            if reference := node.pieces[0] if node.literal else outside(node):
                code[node] = reference
            else:
                waiting += node.parts
    for node in sorted(uses.keys() - code.keys(), key=hash):  # A part is always older than its whole.
        filled = node.pieces[0] + "".join(code[p] + after for p, after in zip(node.parts, node.pieces[1:], strict=True))
        code[node] = name(node, filled) if uses[node] > 1 or always_named(node) else filled
    return code


def loop(
    template: str, count: Value, start: Value, carried: Expr, index: Expr, body: Value, ndim: int | None = None
) -> Expr:
    """`template` is a function's body, in `n`, `a` and `i`, with {locals} and {result} for one turn of the loop."""
    body, own = live(body), {carried.id: "a", index.id: "i"}
    taken: list[Expr] = []
    definitions: list[str] = []

    def outside(node: Expr) -> str | None:
        if node.variables & own.keys():
            return own.get(node.id)
        taken.append(node)
        return f"p{len(taken)}"

    def name(_: Expr, code: str) -> str:
        definitions.append(f"const t{len(definitions)}={code};")
        return f"t{len(definitions) - 1}"

    result = _write([body], outside, name)[body]
    inputs = "".join(f",p{k + 1}" for k in range(len(taken)))
    function = f"{LOOP}{inputs})=>{{{template.format(locals=''.join(definitions), result=result)}}})"
    return joined(
        [f"{function}(", *"," * (len(taken) + 1), ")"], [single(count, "A loop's count"), start, *taken], ndim=ndim
    )


def listed(count: Value, start: Value, carried: Expr, index: Expr, item: Value) -> Expr:
    """The loop that makes a list of `item` at each index."""
    made = loop(LISTING, count, start, carried, index, item, ndim=1 + (live(item).ndim or 0))
    if (turns := live(count)).literal and turns.pieces[0].isdigit():
        made.known_size = int(turns.pieces[0])
    return made


class Program:
    """A page's formulas. The host reads one by its number, and a control by its key, as `$(name)`."""

    def __init__(self) -> None:
        self._roots: dict[Expr, int] = {}

    def number_of(self, value: Value) -> int:
        root = live(value)
        if root.variables:
            raise ValueError("A loop's index is used outside its loop.")
        return self._roots.setdefault(root, len(self._roots))

    def formulas(self) -> list[str]:
        numbers, sources = dict(self._roots), {}

        def name(node: Expr, code: str) -> str:
            number = numbers.setdefault(node, len(numbers))
            sources[number] = code
            return f"$({number})"

        def state(node: Expr) -> str | None:
            return node.pieces[0] if node.pieces[0].startswith("$(") else None

        # A loop has a name even if it is used once, or it would run again whenever anything beside it changed.
        code = _write(list(self._roots), state, name, lambda node: node in self._roots or _is_loop(node))
        return [sources.get(number) or code[node] for node, number in numbers.items()]

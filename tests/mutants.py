"""Every program that differs from a given one by one small slip."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitOr: [ast.BitAnd],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Eq: [ast.NotEq],
}
CONFUSED = [
    {"max", "min", "mean", "sum", "median"},
    {"argmax", "argmin"},
    {"maximum", "minimum"},
    {"std", "var"},
    {"cdf", "sf", "pdf"},
    {"sin", "cos"},
    {"ceil", "floor"},
    {"exp", "expm1"},
]


def mutants(source):
    """The source with each of its slips in turn, and a line that names the slip."""
    tree = ast.parse(source)
    arguments = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    for place, node in enumerate(ast.walk(tree)):
        for slip in _slips(node, arguments):
            mutant = copy.deepcopy(tree)
            target = list(ast.walk(mutant))[place]
            target.__class__, target.__dict__ = type(slip), vars(slip)
            yield ast.unparse(mutant), f"{ast.unparse(node)} -> {ast.unparse(slip)}"


def _slips(node, arguments):
    match node:
        case ast.BinOp(left, operator, right):
            yield from (
                ast.BinOp(left, other(), right) for other in OPERATORS.get(type(operator), [])
            )
            yield from (left, right)
            if isinstance(operator, ast.Sub | ast.Div):
                yield ast.BinOp(right, operator, left)
        case ast.Compare(left, [operator], right):
            yield from (ast.Compare(left, [other()], right) for other in OPERATORS[type(operator)])
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            others = [number + 1, number - 1, 2 * number, round(number)]
            yield from (ast.Constant(n) for n in others if repr(n) != repr(number))
        case ast.Name(name, ast.Load()) if name in arguments:
            yield from (ast.Name(other) for other in arguments if other != name)
        case ast.Name(name, ast.Load()):
            yield from map(ast.Name, _confused_with(name))
        case ast.Attribute(owner, name):
            yield from (ast.Attribute(owner, other) for other in _confused_with(name))
        case ast.Call(function, given, keywords):
            yield from given
            for keyword in keywords:
                yield ast.Call(function, given, [k for k in keywords if k is not keyword])


def _confused_with(name):
    return sorted(other for names in CONFUSED if name in names for other in names - {name})

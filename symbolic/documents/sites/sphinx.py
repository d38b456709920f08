"""The settings in a Sphinx `conf.py`, as far as its syntax tree shows them. It is never run."""

import ast
import warnings

from symbolic.terms import limits


def settings_of(code: str) -> dict[str, object]:
    r"""What each name is set to, with None for whatever only running would tell.

    The files that it opens are listed under "file".

    >>> settings_of("m = {'R': r'\\mathbb{R}'}\nc = dict(tex={'macros': m})\nc['x'] = f()")["c"]
    {'tex': {'macros': {'R': '\\mathbb{R}'}}, 'x': None}
    """
    with warnings.catch_warnings(action="ignore"):  # of backslashes in strings that are not raw
        tree = ast.parse(code)
    names: dict[str, object] = {}
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    for statement in sorted(statements, key=lambda node: node.lineno):
        match statement:
            case ast.Assign(targets, value):
                for target in targets:
                    _assign(target, _value(value, names), names)
            case ast.AnnAssign(target, _, ast.expr() as value):
                _assign(target, _value(value, names), names)
            case ast.AugAssign(target, ast.Add(), value):
                _assign(target, _sum(_value(target, names), _value(value, names)), names)
    strings = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    files = [name for name in strings if isinstance(name, str) and name.endswith((".tex", ".sty"))]
    return names | {"file": files}


def _assign(target: ast.expr, value: object, names: dict[str, object]) -> None:
    match target:
        case ast.Name(name):
            names[name] = value
        case ast.Subscript(holder, ast.Constant(key)) if isinstance(
            table := _value(holder, names), dict
        ):
            table[key] = value


def _value(node: ast.expr | None, names: dict[str, object]) -> object:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return names.get(name)
        case ast.List(items) | ast.Tuple(items):
            return [_value(item, names) for item in items]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return {k.value: _value(v, names) for k, v in pairs if isinstance(k, ast.Constant)}
        case ast.Call(ast.Name("dict"), [], keywords):
            return {keyword.arg: _value(keyword.value, names) for keyword in keywords}
        case ast.Subscript(holder, ast.Constant(key)) if isinstance(
            table := _value(holder, names), dict
        ):
            return table.get(key)
        case ast.BinOp(left, ast.Add(), right):
            return _sum(_value(left, names), _value(right, names))
    return None


def _sum(left: object, right: object) -> object:
    """Two strings joined, or else the side that is known."""
    if isinstance(left, str) and isinstance(right, str):
        return (left + right)[: limits.MACRO_CHARACTERS]
    return left or right

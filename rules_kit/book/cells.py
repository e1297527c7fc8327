"""Runs a chapter's code cells without a kernel, for the site and for tests."""

import ast
from typing import Any

from rules_kit.notebook import CONTEXT
from rules_kit.teach.view import Context


def run_cell(source: str, names: dict[str, Any], context: Context) -> Any:
    """Run a cell of the book among a chapter's names, and give the value that it ends with."""
    cell = ast.parse(source)
    last = cell.body[-1] if cell.body else None
    token = CONTEXT.set(context)
    try:
        if not isinstance(last, ast.Expr):
            exec(compile(cell, "<cell>", "exec"), names)
            return None
        exec(compile(ast.Module(cell.body[:-1], []), "<cell>", "exec"), names)
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    finally:
        CONTEXT.reset(token)

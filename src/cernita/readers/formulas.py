"""The leading `'` that keeps a spreadsheet from running a cell of a task CSV file."""

import re

# The task's text stays exact, `- list items` too, unless a spreadsheet would call something in it.
_FORMULA = re.compile(r"\s*+(?:[=@]|[+-](?:.*\w\(|[^|]*+\|.*!))", re.DOTALL)


def inert(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def without_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell

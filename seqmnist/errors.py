"""The one kind of error whose message is written for the user."""

from collections.abc import Iterable

from pydantic import ValidationError


class UserError(Exception):
    """Pages and commands show the message as it is, with no traceback."""


def listed(names: Iterable[str], last: str = "or") -> str:
    *others, final = names
    return f"{', '.join(others)} {last} {final}" if others else final


# What each of pydantic's error types means, for someone who wrote a file by hand.
_PLAINLY = {
    "missing": "is missing",
    "extra_forbidden": "is not a name that belongs here",
    "string_type": "must be text, in quotes",
    "list_type": "must be a list, in [ ]",
    "dict_type": "must be a set of names and values, in { }",
    "float_type": "must be a number",
    "float_parsing": "must be a number",
    "too_short": "needs at least {min_length} entries",
    "too_long": "may have at most {max_length} entries",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
}


def first_problem(error: ValidationError) -> str:
    """One line out of pydantic's report: where, and what is wrong there."""
    problem = error.errors()[0]
    parts = (f"entry {part + 1}" if isinstance(part, int) else part for part in problem["loc"])
    place = ", ".join(parts)
    if place and (plainly := _PLAINLY.get(problem["type"])):
        for name, value in problem.get("ctx", {}).items():
            plainly = plainly.replace(f"{{{name}}}", str(value))
        return f"{place} {plainly}"
    message = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message

"""The one kind of error whose message is written for the user."""

from pydantic import ValidationError


class UserError(Exception):
    """Pages and commands show the message as it is, with no traceback."""


def first_problem(error: ValidationError) -> str:
    """One line out of pydantic's report: where, and what is wrong there."""
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    message = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message

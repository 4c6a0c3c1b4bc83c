"""A cell's words, made to suit a network's task and reading order."""

import re

from seqmnist.recipe import Recipe
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task


def worded_for(recipe: Recipe, text: str) -> str:
    """A cell's own words speak of rows and digits, which this network's may not be."""
    return re.sub(r"\brow(?=s?\b)", recipe.line, with_noun_of(recipe.task, text))


def with_noun_of(task: Task, text: str) -> str:
    if not isinstance(task, OwnData):
        return text
    return re.sub(r"\bdigit(s?)\b", lambda found: task.nouns if found[1] else task.noun, text)

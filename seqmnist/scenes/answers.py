"""An answer in words. static/page/answers.js chooses among the same sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from seqmnist import palette
from seqmnist.network.number import Number
from seqmnist.network.trace import Trace
from seqmnist.network.verdict import Verdict, percent
from seqmnist.recipe import Recipe
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task

SENTENCES = {
    "drawn": "Your drawing",
    "no_ink": "Draw a {noun}",
    "several_lines": "That looks like several lines. Write on one",
    "sure": "It says {best}, and is {share} sure",
    "settled": "Settled by {line} {row}.",
    "settled_at_once": "Settled from the first ink on.",
    "next_best": "Next best: {second}, at {second_share}.",
    "torn": "Unsure: {best} or {second}?",
    "shares": "It gives {best} {share}, and {second} {second_share}.",
    "no_digit": "Unsure: this may not be a digit. The nearest is {best}",
    "must_pick_a_digit": "A digit model must pick one of the ten, whatever it is given.",
    "no_picture": "Unsure: it learnt from pictures, not drawings. The nearest is {best}",
    "must_pick": "It must pick one of its {count}, whatever it is given.",
    "handed_over": "That is more than one mark, so the number reader has taken over.",
    "not_all_digits": "Unsure: {best}, but some of this may not be digits",
    "other_marks": "A ? is a mark that is no digit. It knows no points, signs or letters.",
    "perhaps": "Unsure: perhaps {best}",
    "weakest": "It gives digit no. {place}, the {best}, {share}.",
    "finished": "It finished {whose} in eight ways",
    "wrote": "It wrote eight times, from nothing",
    "by_chance": "Chance alone makes them differ.",
}


class Answer(NamedTuple):
    answer: str
    headline: str
    details: Sequence[str] = ()
    colour: str = palette.NEUTRAL
    is_unsure: bool = False


def say(sentence: str, **parts: object) -> str:
    return SENTENCES[sentence].format(**parts)


def class_answer(task: Task, best: int, plain: Answer, *, doubted: bool, is_drawn: bool) -> Answer:
    """The `plain` answer, with what must be added to it or said in its place."""
    name = task.classes[best]
    if doubted:
        plain = Answer(name, say("no_digit", best=name), [say("must_pick_a_digit")], is_unsure=True)
    if isinstance(task, OwnData) and not task.look.is_ink and is_drawn:
        plain = Answer(name, say("no_picture", best=name), is_unsure=True)
    elif isinstance(task, OwnData):
        must_pick = say("must_pick", count=len(task.classes))
        plain = plain._replace(details=[" ".join([*plain.details, must_pick])])
    return plain._replace(colour=palette.of_class(best))


def trace_answer(recipe: Recipe, trace: Trace, *, doubted: bool, is_drawn: bool) -> Answer:
    verdict, names = Verdict.of(trace.probabilities[:, 0]), recipe.task.classes
    parts = {"best": names[verdict.best], "share": percent(verdict.confidence)}
    parts |= {"second": names[verdict.runner_up]}
    parts |= {"second_share": percent(verdict.runner_up_confidence)}
    if verdict.unsure:
        headline, detail = say("torn", **parts), say("shares", **parts)
    else:
        after_ink = trace.rows[: verdict.settled_row].any()  # blank rows are evidence too
        when = "settled" if after_ink else "settled_at_once"
        settled = say(when, line=recipe.line, row=verdict.settled_row)
        headline, detail = say("sure", **parts), f"{settled} {say('next_best', **parts)}"
    plain = Answer(parts["best"], headline, [detail], is_unsure=verdict.unsure)
    return class_answer(recipe.task, verdict.best, plain, doubted=doubted, is_drawn=is_drawn)


def number_answer(number: Number, *, handed_over: bool = False) -> Answer:
    text = number.text if number.digits else str(number.nearest.best)
    notes = [say("handed_over")] * handed_over
    if not number.digits:
        return Answer(text, say("no_digit", best=text), notes, is_unsure=True)
    if number.may_be_no_digit:
        notes += [say("other_marks")] * bool(number.other_marks)
        return Answer(text, say("not_all_digits", best=text), notes, is_unsure=True)
    if number.unsure:
        place, least = min(enumerate(number.digits, 1), key=lambda one: one[1].confidence)
        notes += [say("weakest", place=place, best=least.best, share=percent(least.confidence))]
        return Answer(text, say("perhaps", best=text), notes, is_unsure=True)
    return Answer(text, say("sure", best=text, share=percent(number.confidence)), notes)

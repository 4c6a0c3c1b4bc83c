"""The recipes that links, commands and lessons start from."""

from seqmnist.errors import UserError
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.tasks import DIGITS, NUMBERS, TASKS, WRITING
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task

_TUTORIAL = Recipe(
    learning_rate=0.001,
    schedule="constant",
    clip=0.0,
    weight_decay=0.0,
    augment=False,
    loss_at="last",
)
_TUTORIAL_LSTM = _TUTORIAL.changed(
    cell="lstm", units=128, batch_size=128, steps=799, init="normal-head"
)

# A link holds only its differences from one of these, so a released preset never changes.
PRESETS = {
    "quick": Recipe(),
    "accurate": Recipe(units=128, steps=10_000, learning_rate=0.006, distortion=1.0),
    "mingru": Recipe(cell="mingru", layers=3, units=48, learning_rate=0.025),
    "attention": Recipe(cell="attention", layers=2, units=48, learning_rate=0.008, steps=2000),
    "numbers": Recipe(
        task=NUMBERS, units=96, batch_size=16, steps=1500, learning_rate=0.012, weight_decay=0.02
    ),
    "writing": Recipe(
        task=WRITING, units=128, batch_size=32, steps=2000, learning_rate=0.01, augment=False
    ),
    "tutorial-rnn": _TUTORIAL.changed(
        cell="rnn", units=75, batch_size=50, steps=500, shuffle=False
    ),
    "tutorial-lstm": _TUTORIAL_LSTM,
    "tutorial-projected-lstm": _TUTORIAL_LSTM.changed(
        projection=128, init="normal-ends", learning_rate=0.01, steps=391
    ),
}


def usual_preset(task: object) -> str:
    """Where a task's recipes start from: the preset of its name."""
    return name if (name := str(task).strip().lower()) in TASKS.keys() & PRESETS else "quick"


def preset_for(task: Task, name: str) -> Recipe:
    """One that is meant for digits keeps to the user's own data, where that is the task."""
    if isinstance(task, OwnData) and PRESETS[name].task == DIGITS:
        return on_own_data(task, name)
    return PRESETS[name]


def on_own_data(task: OwnData, preset: str | None = None) -> Recipe:
    """A preset, to train on all of a set. With none, the settings suit the set's size."""
    count, classes = task.training_count, len(task.classes)
    recipe = PRESETS[preset or "quick"]
    if recipe.task != DIGITS:
        raise UserError(f"The {preset} preset has a task of its own, and takes no other data.")
    recipe = recipe.changed(task=task, train_size=max(count, SETTINGS["train_size"].low))
    if preset:
        return recipe
    # 350 steps for eight symbols with ten examples each, and 2,050 for Fashion-MNIST.
    steps = 50 * round(120 * count**0.26 * max(classes / 10, 1) ** 0.6 / 50)
    if steps < 600:
        recipe = recipe.changed(learning_rate=0.025, weight_decay=0.2)
    if classes > 20:
        recipe = recipe.changed(units=96, learning_rate=0.012)
    each = count / classes  # the fewer, the more distortion must stand in for
    distortion = 1.5 if each < 50 else 1.0 if each < 1000 else 0.6
    return recipe.changed(steps=min(max(steps, 300), 10_000), distortion=distortion)

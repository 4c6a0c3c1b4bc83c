"""seqmnist write"""

import argparse
from itertools import count, islice
from pathlib import Path

import cv2
import numpy as np

from seqmnist.cli.common import AddCommand, add_model_flag, named_model, write_file
from seqmnist.errors import UserError
from seqmnist.network.trace import CHUNK, reader
from seqmnist.recipe import SETTINGS
from seqmnist.runs.shipped import best_shipped
from seqmnist.setting import Setting
from seqmnist.tasks import WRITING
from seqmnist.tasks.writing import TEMPERATURE, TEMPERATURES, finished, no_tops

_COUNT = Setting("count", "Count", "", int, low=1, high=10_000)
_TEMPERATURE = Setting("temperature", "", "", float, (), *TEMPERATURES)


def add_commands(add: AddCommand) -> None:
    parser = add("write", help="have a network write digits, and save them as PNG files")
    parser.set_defaults(command=write)
    parser.add_argument("folder", metavar="FOLDER")
    parser.add_argument("--count", default=20, metavar="N", help="how many (default: 20)")
    parser.add_argument(
        "--temperature",
        default=TEMPERATURE,
        metavar="T",
        help=f"{_TEMPERATURE.allowed}. Lower is tidier, higher is wilder (default: {TEMPERATURE})",
    )
    parser.add_argument("--seed", metavar="N", help="the same seed gives the same digits")
    add_model_flag(parser)


def write(options: argparse.Namespace) -> None:
    wanted, temperature = _COUNT.read(options.count), _TEMPERATURE.read(options.temperature)
    rng = np.random.default_rng(
        None if options.seed is None else SETTINGS["seed"].read(options.seed)
    )
    model, folder = named_model(options) or best_shipped(WRITING), Path(options.folder)
    if model.task != WRITING:
        raise UserError(f"{model.run.id} reads, and cannot write. Choose a model of that task.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"The folder {folder} could not be made: {error.strerror}.") from None
    paths = (folder / f"written-{number:05}.png" for number in count(1))
    unused = (path for path in paths if not path.exists())
    for start in range(0, wanted, CHUNK):
        tops = no_tops(min(CHUNK, wanted - start))
        images = finished(reader(model.network), tops, temperature, rng)
        for image, path in zip(images, islice(unused, len(images)), strict=True):
            _, png = cv2.imencode(".png", (255 * image).round().astype(np.uint8))
            write_file(str(path), png.tobytes())
    print(f"Wrote {wanted:,} {'digit' if wanted == 1 else 'digits'} to {folder}")

"""Pictures of digits, made here, on the kinds of paper that people use."""

import io

import numpy as np
from PIL import Image, ImageDraw

from seqmnist.ink.decode import decode
from seqmnist.ink.pictures import prepare_picture
from seqmnist.runs.judge import answers, check_legible, judge
from seqmnist.runs.shipped import shipped
from tests.browser.driver import STROKES


def paper(colour="white", size=(600, 500), mode="RGB"):
    return Image.new(mode, size, colour)


def write(sheet, digit, ink="black", pen=9, scale=1.3, at=(110, 60)):
    for stroke in STROKES[digit]:
        points = (np.array(stroke) * scale + at).ravel().tolist()
        ImageDraw.Draw(sheet).line(points, ink, pen, joint="curve")
    return sheet


def ruled(colour, squared=False, tilt=0.0, width=2):
    sheet = paper("#f4f1e8")
    pen = ImageDraw.Draw(sheet)
    for at in range(-90, 700, 55):
        pen.line([0, at, 600, at + 600 * tilt], colour, width)
        if squared:
            pen.line([at, 0, at - 500 * tilt, 500], colour, width)
    return sheet


def photographed(sheet, shadow=0.5):
    """Uneven light, a hard-edged shadow across the digit, and sensor noise."""
    y, x = np.mgrid[: sheet.height, : sheet.width] / sheet.width
    light = (0.9 - 0.25 * y) * (1 - shadow / (1 + np.exp((0.55 - x - 0.2 * y) * 90)))
    noise = np.random.default_rng(0).normal(0, 3, (*x.shape, 3))
    return Image.fromarray((np.asarray(sheet) * light[..., None] + noise).clip(0, 255).astype("u1"))


def saved(sheet, form="PNG", **options):
    file = io.BytesIO()
    sheet.save(file, form, **options)
    file.seek(0)
    return file


def write_number(sheet, text, at=(30, 30), pitch=160, scale=1.0, **options):
    for place, digit in enumerate(text):
        write(sheet, int(digit), scale=scale, at=(at[0] + pitch * scale * place, at[1]), **options)
    return sheet


def read_lines(file):
    """The digits of each line of writing."""
    lines = prepare_picture(decode(file)).lines
    check_legible(judged := judge(lines))
    return [answer.digits for answer in answers(shipped("gru"), lines, judged)]


def read_file(file):
    return [digit.best for line in read_lines(file) for digit in line]

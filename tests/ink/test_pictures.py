import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw, ImageOps

from seqmnist.data.mnist import validation_digits
from seqmnist.errors import UserError
from seqmnist.ink.decode import decode
from seqmnist.ink.marks import NoInkError
from seqmnist.ink.pictures import prepare_picture
from seqmnist.network.trace import probabilities
from seqmnist.runs.shipped import shipped
from tests.ink.sheets import paper, photographed, read_file, ruled, saved, write

CLEAR = (0, 0, 0, 0)


def cropped(sheet):
    return sheet.crop(ImageOps.invert(sheet).getbbox())


def on_a_desk(sheet):
    desk = paper("#4a3524", (760, 620))
    desk.paste(sheet.rotate(4, fillcolor="#4a3524"), (70, 50))
    return desk


def speckled(sheet):
    for x, y in np.random.default_rng(0).uniform(0, 500, (25, 2)):
        ImageDraw.Draw(sheet).ellipse([x, y, x + 3, y + 3], "black")
    return sheet


def with_a_clear_margin(sheet):
    return ImageOps.expand(sheet.convert("RGBA"), 40, CLEAR)


KINDS = {
    "dark on light": lambda d: write(paper(), d),
    "light on dark": lambda d: write(paper("black"), d, "white"),
    "chalk on a green board": lambda d: photographed(write(paper("#2f5d46"), d, "#e8e8e0"), 0.2),
    "yellow on white": lambda d: write(paper(), d, "#ffe000"),
    "red on green, equally bright": lambda d: write(paper("#008200"), d, "#ff0000"),
    "faint pencil on grey": lambda d: write(paper("#a0a0a0"), d, "#909090", pen=3),
    "dark on transparent": lambda d: write(paper(CLEAR, mode="RGBA"), d, "black"),
    "light on transparent": lambda d: write(paper(CLEAR, mode="RGBA"), d, "white"),
    "grey on transparent": lambda d: write(paper(CLEAR, mode="RGBA"), d, "#808080"),
    "a sheet with a clear margin": lambda d: with_a_clear_margin(write(paper(), d)),
    "hairline in a large picture": lambda d: write(paper(size=(4000, 3000)), d, pen=1, scale=9),
    "small in a large picture": lambda d: write(paper(size=(3000, 2000)), d, pen=4, scale=0.4),
    "marker": lambda d: write(paper(), d, pen=52),
    "in a corner": lambda d: write(paper(), d, pen=4, scale=0.5, at=(-30, -20)),
    "cropped to the ink": lambda d: cropped(write(paper(), d, pen=14)),
    "thin and cropped to the ink": lambda d: cropped(write(paper(), d, pen=3)),
    "28 px": lambda d: write(paper(), d, pen=24).resize((28, 28), Image.Resampling.BOX),
    "speckled": lambda d: speckled(write(paper(), d)),
    "shadowed": lambda d: photographed(write(paper("#eeeeee"), d, "#203080", pen=5)),
    "lined": lambda d: photographed(write(ruled("#8fb0d8", tilt=0.05), d, "#203080", pen=5)),
    "squared": lambda d: photographed(write(ruled("#9aa5b0", True, -0.03), d, pen=5)),
    "lined as darkly as the ink": lambda d: write(ruled("black"), d, pen=7),
    "pencil on squared": lambda d: write(ruled("#7f9fd0", squared=True), d, "#707070", pen=5),
    "with the desk around it": lambda d: photographed(on_a_desk(write(paper(), d, pen=6)), 0.2),
}


@pytest.mark.parametrize("kind", KINDS)
def test_any_ink_on_any_ground_is_read(kind):
    digits = [2, 4, 7] if "cropped" in kind else [1, 3, 4]
    assert [read_file(saved(KINDS[kind](digit), compress_level=1)) for digit in digits] == [
        [d] for d in digits
    ]


@pytest.mark.parametrize(
    ("form", "mode"),
    [
        *[(form, "RGB") for form in ("JPEG", "WEBP", "BMP", "TIFF", "HEIF", "MPO", "AVIF")],
        *[("PPM", mode) for mode in ("1", "L", "RGB")],
        *[("PNG", mode) for mode in ("1", "L", "LA", "P")],
        ("GIF", "P"),
        ("JPEG", "CMYK"),
        ("TIFF", "CMYK"),
        ("TIFF", "F"),
    ],
)
def test_every_format_and_mode_is_read(form, mode):
    assert read_file(saved(write(paper(), 2).convert(mode), form)) == [2]


@pytest.mark.parametrize("ground", ["#ffe000", CLEAR])
def test_a_webp_gives_the_same_pixels_as_a_png(ground):
    sheet = write(paper(ground, mode="RGBA"), 2, "#203080")
    assert np.array_equal(decode(saved(sheet, "WEBP", lossless=True)), decode(saved(sheet)))


def test_levels_below_zero_are_black():
    levels = np.array([[-2.0, 0.0, 2.0]], np.float32)
    assert decode(saved(Image.fromarray(levels), "TIFF"))[0, :, 0].tolist() == [0, 0, 255]


@pytest.mark.parametrize("form", ["PNG", "TIFF"])
def test_sixteen_bit_greys_are_scaled_not_clipped(form):
    grey = np.asarray(write(paper(200, mode="L"), 2, ink=90)).astype(np.uint16) * 257
    assert read_file(saved(Image.fromarray(grey), form)) == [2]


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
def test_an_orientation_tag_is_honoured(form):
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = write(paper(), 7).transpose(Image.Transpose.ROTATE_90)
    file = saved(sideways, form, exif=exif.tobytes())
    assert decode(file).shape == (500, 600, 3)
    assert read_file(file) == [7]


@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation_agrees_with_pillow_though_another_tag_is_mistyped(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, "phone"
    sheet, sound = write(paper(), 7), exif.tobytes()
    mistyped = sound.replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")  # a resolution, as text
    assert mistyped != sound
    upright = ImageOps.exif_transpose(Image.open(saved(sheet, "JPEG", exif=sound)))
    assert np.array_equal(decode(saved(sheet, "JPEG", exif=mistyped)), upright)


@pytest.mark.parametrize(
    "change", [lambda p: p, lambda p: 255 - p, lambda p: np.kron(p, np.ones((6, 6), "u1"))]
)
def test_mnist_digits_saved_as_pictures_read_as_well_as_the_originals(change):
    digits, network = validation_digits()[:300], shipped("gru").network
    found = [prepare_picture(np.dstack([change(pixels)] * 3)).lines for pixels in digits.pixels]
    assert {len(lines) for lines in found} == {1}
    right = [
        (probabilities(network, images)[-1].argmax(axis=-1) == digits.labels).sum()
        for images in (digits.images, np.stack([line.as_digit for (line,) in found]))
    ]
    assert right[1] >= right[0] - 1


def lit(light):
    """Bare paper, under light that depends on x and y in 0-1."""
    y, x = np.mgrid[:500, :600] / np.array([500, 600])[:, None, None]
    return photographed(Image.fromarray((235 * light(x, y)).astype("u1")).convert("RGB"), 0)


def with_a_speck(sheet):
    ImageDraw.Draw(sheet).ellipse([300, 200, 316, 213], "#404040")
    return sheet


BLANKS = {
    "a speck": lambda: photographed(with_a_speck(paper()), 0),
    "a dark rim": lambda: lit(lambda x, y: 1 - 1.5 * np.hypot(x - 0.5, y - 0.5) ** 4),
    "a shadow along one edge": lambda: lit(lambda x, y: 1 - 0.3 / (1 + np.exp((0.85 - y) * 50))),
    "white": paper,
    "black": lambda: paper("black"),
    "transparent": lambda: paper(CLEAR, mode="RGBA"),
    "one pixel": lambda: paper(size=(1, 1)),
    "shadowed": lambda: photographed(paper()),
    "squared": lambda: photographed(ruled("#9aa5b0", squared=True, tilt=0.02)),
    "specks": lambda: speckled(paper()),
    "a sheet on a desk": lambda: photographed(on_a_desk(paper()), 0.2),
}


@pytest.mark.parametrize("kind", BLANKS)
def test_a_blank_picture_has_no_ink(kind):
    with pytest.raises(NoInkError):
        read_file(saved(BLANKS[kind]()))


def test_a_picture_past_the_limit_is_refused_before_it_is_decoded():
    header_only = saved(paper(1, (10_000, 9_000), "1")).read()[:200]
    with pytest.raises(UserError, match="limit of 80 megapixels"):
        decode(io.BytesIO(header_only))


@given(
    st.sampled_from(["PNG", "JPEG", "GIF", "TIFF", "WEBP", "BMP"]),
    st.integers(0, 300),
    st.binary(max_size=6),
    st.booleans(),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(form, at, junk, cut):
    whole = saved(write(paper(size=(60, 50)), 2, pen=3, scale=0.15, at=(5, 2)), form).read()
    damaged = whole[:at] + junk + (b"" if cut else whole[at + len(junk) :])
    try:
        assert decode(io.BytesIO(damaged)).shape[2] == 3
    except UserError as error:
        assert "damaged" in str(error) or "limit" in str(error)

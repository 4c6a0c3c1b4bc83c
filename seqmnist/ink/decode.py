"""A picture file becomes upright RGB pixels of a workable size."""

import warnings
from concurrent.futures import ThreadPoolExecutor
from typing import IO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from pillow_heif import register_heif_opener

from seqmnist.arrays import Pixels
from seqmnist.errors import UserError
from seqmnist.ink.paper import shrink

register_heif_opener()

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF", "HEIF", "PPM")
PICTURE_SUFFIXES = {
    ending for ending, form in Image.registered_extensions().items() if form in FORMATS
}
MAX_MEGAPIXELS = 80
# One picture at a time for a whole class, since a large one takes 700 MB to decode.
PICTURE_READER = ThreadPoolExecutor(1)
_KEPT_SIDE = 2400  # enough to go back for a small digit in a large picture
_TURN = Image.Transpose
# By orientation tag. Pillow's own helper writes every tag back, and fails on a mistyped one.
_UPRIGHT = {2: _TURN.FLIP_LEFT_RIGHT, 3: _TURN.ROTATE_180, 4: _TURN.FLIP_TOP_BOTTOM}
_UPRIGHT |= {5: _TURN.TRANSPOSE, 6: _TURN.ROTATE_270, 7: _TURN.TRANSVERSE, 8: _TURN.ROTATE_90}


class NotAPictureError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "This is not a picture, or it is damaged. "
            "PNG, JPEG, WebP, BMP, GIF, TIFF, HEIC, AVIF and PGM/PPM can be read."
        )


def decode(file: IO[bytes]) -> Pixels:
    too_large = UserError(f"This picture is over the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1e6:
                raise too_large
            picture.draft(None, (_KEPT_SIDE // 2, _KEPT_SIDE // 2))
            whole = _webp(file) if picture.format == "WEBP" else picture
            small = _eight_bit(whole).reduce(-(-max(whole.size) // _KEPT_SIDE))
            turn = _UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
            pixels = np.asarray(small if turn is None else small.transpose(turn))
    except UnidentifiedImageError:
        raise NotAPictureError from None
    except Image.DecompressionBombError:
        raise too_large from None
    except (
        OSError,
        ValueError,
        SyntaxError,
        EOFError,
        RuntimeError,
        TypeError,
        cv2.error,
    ) as error:
        raise UserError(f"This picture is damaged ({str(error).strip()}).") from None
    return _on_a_ground(pixels) if pixels.shape[2] == 4 else pixels


def _webp(file: IO[bytes]) -> Image.Image:
    """Pillow would hold four copies of the pixels at once."""
    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise ValueError("it cannot be decoded")
    order = cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB
    return Image.fromarray(cv2.cvtColor(shrink(pixels, _KEPT_SIDE), order))


def _eight_bit(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):  # Pillow would clip these, not scale them
        levels = np.asarray(picture)
        if levels.dtype.kind != "u":  # below zero is black, and OpenCV would make it bright
            levels = levels.clip(0)
        brightest = float(np.nanmax(levels)) or 1
        picture = Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / brightest))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)  # which would copy it


def _on_a_ground(rgba: Pixels) -> Pixels:
    """What is opaque is either a sheet with ink on it, or the ink itself."""
    colour, alpha = rgba[..., :3], rgba[..., 3]
    solid = alpha >= alpha.max() * 0.5
    if alpha.min() == 255:
        return colour
    typical = np.median(colour[solid][:: 1 + solid.size // 100_000], axis=0)
    fill = solid.sum() / (solid.any(axis=0).sum() * solid.any(axis=1).sum())
    is_sheet = solid.all() or (fill > 0.7 and np.ptp(colour[solid], axis=0).max() > 60)
    ground = typical if is_sheet else np.full(3, 0 if typical.mean() > 127 else 255)
    sheet = Image.new("RGBA", alpha.shape[::-1], tuple(ground.astype(int).tolist()))
    return np.asarray(Image.alpha_composite(sheet, Image.fromarray(rgba)).convert("RGB"))

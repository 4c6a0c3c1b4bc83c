"""A picture file becomes upright RGB pixels of a workable size."""

import warnings
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from seqmnist.arrays import Pixels
from seqmnist.errors import UserError

register_heif_opener()

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "HEIF")
MAX_MEGAPIXELS = 80
_KEPT_SIDE = 2400  # enough to go back for a small digit in a large picture


class NotAPictureError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "This is not a picture, or it is damaged. "
            "PNG, JPEG, WebP, BMP, GIF, TIFF and HEIC can be read."
        )


def decode(file: BinaryIO) -> Pixels:
    too_large = UserError(f"This picture is over the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1e6:
                raise too_large
            picture.draft(None, (_KEPT_SIDE // 2, _KEPT_SIDE // 2))
            ImageOps.exif_transpose(picture, in_place=True)
            coloured = _eight_bit(picture)
            pixels = np.asarray(coloured.reduce(-(-max(coloured.size) // _KEPT_SIDE)))
    except UnidentifiedImageError:
        raise NotAPictureError from None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError) as error:
        raise UserError(f"This picture is damaged ({str(error).strip()}).") from None
    return _on_a_ground(pixels) if pixels.shape[2] == 4 else pixels


def _eight_bit(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):  # Pillow would clip these, not scale them
        levels = np.nan_to_num(np.asarray(picture, np.float32)).clip(0)
        picture = Image.fromarray((levels * (255 / (levels.max() or 1))).astype(np.uint8))
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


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

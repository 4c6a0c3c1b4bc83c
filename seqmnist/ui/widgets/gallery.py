"""Rows of small pictures with captions."""

import base64
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import NamedTuple

import cv2
import numpy as np
import streamlit as st

from seqmnist.arrays import Array, Pixels
from seqmnist.ink.paper import shrink

_SHOWN_SIDE, _REMEMBERED_PIXELS = 160, 4000


class Tile(NamedTuple):
    picture: Array  # grey in 0-1, or uint8 grey or RGB
    caption: str
    description: str
    tone: str = ""  # "right" or "wrong"


def data_url(picture: Array) -> str:
    pixels = picture if picture.dtype == np.uint8 else (picture * 255).round().astype(np.uint8)
    if pixels.size <= _REMEMBERED_PIXELS:
        return _small_url(pixels.shape, pixels.tobytes())
    return png_url(shrink(pixels, _SHOWN_SIDE))


@lru_cache(maxsize=512)  # a live page sends the same strip with every poll
def _small_url(shape: tuple[int, ...], pixels: bytes) -> str:
    return png_url(shrink(np.frombuffer(pixels, np.uint8).reshape(shape), _SHOWN_SIDE))


def png_url(pixels: Pixels) -> str:
    _, png = cv2.imencode(".png", pixels[..., ::-1] if pixels.ndim == 3 else pixels)
    return f"data:image/png;base64,{base64.b64encode(png.tobytes()).decode()}"


def gallery(tiles: Iterable[Tile], kind: str = "") -> None:
    figures = "".join(
        f'<figure class="{tile.tone}"><img src="{data_url(tile.picture)}" '
        f'alt="{escape(tile.description)}"><figcaption>{escape(tile.caption)}</figcaption></figure>'
        for tile in tiles
    )
    st.html(f'<div class="sm-gallery {kind}">{figures}</div>')

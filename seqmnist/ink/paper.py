"""Take the paper away: its colour, its shadows, its grain and its ruled lines."""

import cv2
import numpy as np

from seqmnist.arrays import Array, Mask, Pixels

_THUMBNAIL = 200
_WIDEST_STROKE = 0.3  # of the picture's scale; anything wider is shadow or desk
_WIDEST_RULE = 0.025
_RULED_FROM = 100  # pixels; in a smaller picture every stroke is as thin as a rule
_FAINTEST_INK = 0.02


def shrink(pixels: Array, side: int) -> Array:
    height, width = pixels.shape[:2]
    scale = min(side / max(height, width), 1)
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def scale_of(picture: Array) -> int:
    """What sizes in it are judged by: its longer side, unless it is a strip of one line."""
    height, width = picture.shape[:2]
    return int(max(height, min(width, 2 * height)))


def _odd(size: float) -> int:
    return max(int(size) | 1, 3)


def _mirrored(pixels: Array, margin: int) -> Array:
    """Mirrored, a shadow at the edge goes on as a shadow, and a stroke stays a stroke."""
    return cv2.copyMakeBorder(pixels, margin, margin, margin, margin, cv2.BORDER_REFLECT)


def _rim(pixels: Array) -> Array:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _even_ground(small: Pixels) -> Array | None:
    """The colour of the picture's rim, if most of it has just one."""
    rim = _rim(small)
    colour: Array = np.median(rim, axis=0)
    return colour if np.mean(np.abs(rim - colour).max(axis=1) < 6) > 0.6 else None


def _ink_direction(small: Pixels, ground: Array | None) -> Array:
    """The way through colour space that leads from the paper to the ink."""
    paper = ground  # where there is one, for bold ink could outvote it in a median
    if paper is None:
        reach = _odd(0.4 * max(small.shape[:2]))
        paper = cv2.medianBlur(_mirrored(small, reach), reach)[reach:-reach, reach:-reach]
    change = (small - paper.astype(float)).reshape(-1, 3)
    pull = (change**2).sum(axis=1) @ change
    direction: Array = pull / (np.abs(pull).sum() or 1)
    return direction


def _narrower_than(values: Array, width: float) -> Array:
    """The part of each bright ridge that stands above its surroundings."""
    size = _odd(width)
    square = np.ones((size, size), np.uint8)
    ridges = cv2.morphologyEx(_mirrored(values, size), cv2.MORPH_TOPHAT, square)
    return ridges[size:-size, size:-size]


def without_desk(rgb: Pixels) -> Pixels:
    """If a sheet lies on something else, the sheet alone, with its own colours spread around it."""
    small = shrink(rgb, _THUMBNAIL)
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
    _, light = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)
    for part in (light, 1 - light) if min(grey.shape) >= _THUMBNAIL / 3 else ():
        outlines, _ = cv2.findContours(part, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        if not outlines:
            continue
        hull = cv2.convexHull(max(outlines, key=cv2.contourArea))
        inside = cv2.fillConvexPoly(np.zeros_like(part), hull, 1)
        sides = cv2.minAreaRect(hull)[1]
        filled = np.count_nonzero(part * inside) / max(sides[0] * sides[1], 1)
        # A shadow's edge leaves more of the rim than this.
        if min(sides) < 0.3 * min(grey.shape) or filled < 0.82 or _rim(inside).mean() > 0.35:
            continue
        inner, outer = (grow(inside, np.ones((7, 7), np.uint8)) for grow in (cv2.erode, cv2.dilate))
        # A pool of light has no sharp edge, and a box that was drawn has paper beyond it.
        beyond = np.array([np.median(grey[outer > inside]), np.median(grey[inside == 0])])
        if np.abs(beyond - np.median(grey[inside > inner])).min() > 35:
            keep = cv2.resize(inner, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0
            around = cv2.inpaint(cv2.medianBlur(small, 7), 1 - inner, 3, cv2.INPAINT_TELEA)
            return np.where(keep[..., None], rgb, cv2.resize(around, rgb.shape[1::-1]))
    return rgb


def inkiness(rgb: Pixels) -> tuple[Array, float, bool]:
    """How far each pixel is from its paper, how far grain gets, and whether the ground is even."""
    small = shrink(rgb, _THUMBNAIL)
    ground = _even_ground(small)
    direction = _ink_direction(small, ground)
    tone: Array = (rgb @ (direction / 255).astype(np.float32)).astype(np.float32)
    side = scale_of(tone)
    if side > 300:
        tone = cv2.GaussianBlur(tone, (0, 0), side / 1000)
    ink = _narrower_than(tone, _WIDEST_STROKE * side * (1 if ground is None else 2))
    if (direction <= 0).all():  # shade dims dark ink's contrast along with the paper
        paper = ink - tone
        ink = ink * float(paper.max()) / np.maximum(paper, 0.3 * paper.max() + 1e-6)
    floor = np.quantile(ink, 0.3)
    grain = floor - np.quantile(ink, 0.05)
    even = ground is not None
    return np.maximum(ink - floor, 0), max(float(5 * grain), _FAINTEST_INK * (2 - even)), even


def bridged(rest: Array, ink: Array, removed: Mask) -> Array:
    """The rest of the ink, with its strokes mended where lines that crossed them were removed."""
    gap = _odd(2 * cv2.distanceTransform(removed.astype(np.uint8), cv2.DIST_L2, 3).max() + 5)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * gap + 1,) * 2)
    mended = np.minimum(cv2.morphologyEx(rest, cv2.MORPH_CLOSE, disc), ink)
    # A line that only ran between two strokes would come back too, as a piece by itself.
    _, pieces = cv2.connectedComponents((mended > 0.3 * mended.max()).astype(np.uint8))
    own, whole = (np.bincount(pieces.ravel(), one.ravel()) for one in (rest, mended))
    return np.where((own < 0.3 * whole)[pieces] & (pieces > 0), rest, mended)


def without_rules(ink: Array, grain: float) -> Array:
    """Remove thin, straight lines that run from edge to edge, and mend strokes they crossed."""
    side = max(ink.shape)
    if min(ink.shape) < _RULED_FROM:
        return ink
    thin = _narrower_than(ink, _WIDEST_RULE * side) > max(0.6 * grain, 0.1 * ink.max())
    depth = cv2.distanceTransform(thin.astype(np.uint8), cv2.DIST_L2, 3)
    nearby = cv2.dilate(ink * thin, np.ones((5, 5), np.uint8))  # paper is never quite flat
    found = cv2.HoughLines(thin.astype(np.uint8), 1, np.pi / 900, int(0.5 * min(ink.shape)))

    rules, angles = np.zeros_like(ink), []
    for distance, angle in [] if found is None else found.reshape(-1, 2)[:1000]:
        normal = np.array([np.cos(angle), np.sin(angle)])
        line = distance * normal + np.arange(-2 * side, 2 * side)[:, None] * normal[::-1] * [-1, 1]
        line = line.round().astype(int)
        x, y = line[((line >= 0) & (line < ink.shape[::-1])).all(axis=1)].T
        inked = nearby[y, x] > 0
        if inked.sum() < 0.75 * len(x) or not (inked[:8].any() or inked[-8:].any()):
            continue
        if np.mean(rules[y, x] > 0) < 0.5:
            angles.append(angle)
        level, width = np.median(nearby[y, x]), 2 * np.quantile(depth[y, x], 0.8) + 3
        cv2.line(rules, (x[0], y[0]), (x[-1], y[-1]), float(level), round(width))
    if not angles:
        return ink

    # Ink much darker than a rule shows through it. Where it does not, bridge the gap.
    rest = np.where(ink > 1.4 * rules + grain * (rules > 0), ink, 0).astype(np.float32)
    rest[rest < 0.45 * np.median(rules[rules > 0])] = 0  # their fringes, where the paper bends
    mended = bridged(rest, ink, rules > 0)

    # A closely cropped 1, 4 or 7 has lines from edge to edge too, but never three alike.
    alike = np.abs(np.sin(np.subtract.outer(angles, angles))) < 0.2
    strong = mended > 0.4 * ink.max()
    stands_clear = strong.any() and strong.sum() == strong[2:-2, 2:-2].sum()
    return mended if alike.sum(axis=1).max() >= 3 or stands_clear else ink

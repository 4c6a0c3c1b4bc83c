"""One meaning for each colour, in every chart and in the player.

The hues hold on white and on near-black. Nothing depends on hue alone: classes are
labelled where they appear, and lines differ in dash too.
"""

NEGATIVE, POSITIVE = "#2b7de0", "#f07f13"
GATE = "#12a182"
TRAINING, VALIDATION, NEUTRAL = "#9a8fb5", "#2b7de0", "#8a92a3"
WRONG = "#d6453d"
CLASSES = (
    *("#4477cc", "#ee7733", "#009988", "#9467d6", "#5fae3c"),
    *("#7f8fa6", "#ee66aa", "#22aadd", "#a8734a", "#dda812"),
)
SERIES = CLASSES  # for runs in one chart, which never shows classes too
# Plotly and SVG both take these.
DASHES = ("999px,0px", "8px,5px", "3px,3px", "9px,3px,3px,3px", "16px,4px", "15px,5px,3px,5px")


def of_class(number: int) -> str:
    return CLASSES[number % len(CLASSES)]

"""What each color means, on every page. Shape or dash always backs it up.

Scenes are drawn in the light colors and shared by all visitors; the stage swaps in the
dark ones for a visitor whose theme is dark.
"""

TRAIN = "#1f6fc4"  # filled circles, solid lines
TEST = "#d45f00"  # open diamonds
TRUTH = "#0b8a66"  # long dashes
YOURS = "#c72c8c"  # has handles
MODEL = "#20233a"  # what the optimizer found
VALIDATION = "#7451d1"  # squares
MUTED = "#7b8094"
PAPER = "#fefefe"
MISTAKE = "#d61f33"  # rings

# Classes, clusters and other groups
CLASSES = ("#6a52d6", "#c98a00", "#0d9aa3", "#8c5a3c", "#e0607e", "#4d9a1f", "#2f8fe8", "#5c6470", "#a73cc0", "#8f8f12")
DARK_CLASSES = (
    "#a898ff",
    "#f5bd3d",
    "#45d0d9",
    "#d6a184",
    "#ff93ab",
    "#8bd65c",
    "#7cbcff",
    "#b9c0cc",
    "#dd8cf0",
    "#d6d65a",
)
CLASS_SYMBOLS = (
    *("circle", "square", "triangle-up", "diamond", "cross"),
    *("triangle-down", "x", "star", "triangle-left", "pentagon"),
)

DARK = {
    TRAIN: "#62aefc",
    TEST: "#ff9d4d",
    TRUTH: "#3ed1a2",
    YOURS: "#ff7ac6",
    MODEL: "#f1f2fa",
    VALIDATION: "#b69cff",
    MUTED: "#9aa0b6",
    PAPER: "#12141f",
    MISTAKE: "#ff6672",
    **dict(zip(CLASSES, DARK_CLASSES, strict=True)),
}


def rgb(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(color.removeprefix("#")))


def tint(color: str, alpha: float) -> str:
    """A see-through color."""
    return "rgba({},{},{},{})".format(*rgb(color), alpha)


def dark_colors() -> dict[str, str]:
    """The dark theme's twin of each color, and of each tint up to its alpha."""
    return DARK | {tint(light, 0).removesuffix("0)"): tint(dark, 0).removesuffix("0)") for light, dark in DARK.items()}


def luminance(color: str) -> float:
    """As the Web Content Accessibility Guidelines define it."""
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb(color))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    """
    >>> round(contrast("#000000", "#ffffff"), 2), round(contrast("#767676", "#ffffff"), 2)
    (21.0, 4.54)
    """
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink(color: str) -> str:
    """The color, darkened until small text in it can be read on paper, and on a faint tint."""
    while contrast(color, PAPER) < 5.5:
        color = "#" + bytes(int(0.98 * c) for c in rgb(color)).hex()
    return color


INKS = {color: ink(color) for color in DARK if color != PAPER}  # for the light theme; the dark colors need none

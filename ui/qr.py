"""A link as a QR code."""

import io

import segno

MOST_BYTES = 2953  # what the largest QR code holds


def qr_picture(address: str) -> str:
    """An SVG as a data address. It is black on white in any theme, which is what cameras expect."""
    return segno.make_qr(address).svg_data_uri(light="white", omitsize=True)


def qr_lines(address: str) -> list[str]:
    """For a terminal. The characters are the light parts, so print them white on black."""
    text = io.StringIO()
    segno.make_qr(address).terminal(text, compact=True)
    return text.getvalue().splitlines()

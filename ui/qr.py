"""A link as a QR code."""

import segno

MOST_BYTES = 2953  # what the largest QR code holds


def qr_picture(address: str) -> str:
    """An SVG as a data address. It is black on white in any theme, which is what cameras expect."""
    return segno.make_qr(address).svg_data_uri(light="white", omitsize=True)

"""Bytes to a photo."""

import io

import numpy as np
from PIL import Image, ImageOps

from core.arrays import Floats
from core.reading.limits import MOST_PIXELS, UnreadableError, check_bytes

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
TOO_LARGE = f"The photo is over the limit of {MOST_PIXELS // 10**6} megapixels: shrink it first."


def read_photo(data: bytes, largest: tuple[int, int]) -> Floats:
    """(H, W, 3) from 0 to 255, upright and shrunk to fit `largest` = (width, height)."""
    check_bytes(data)
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)  # only the header
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.draft(None, (2 * max(largest), 2 * max(largest)))  # a JPEG can decode smaller
        ImageOps.exif_transpose(image, in_place=True)
        image = over_white(eight_bit(image))
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        raise UnreadableError(TOO_LARGE) from None
    except Exception:  # Pillow's decoders raise many kinds of error on a damaged file
        raise UnreadableError(
            "The file is damaged or not a photo: save it as PNG, JPEG, WebP, GIF or BMP."
        ) from None
    image.thumbnail(largest, Image.Resampling.LANCZOS)
    return np.asarray(image, dtype=np.float64)


def eight_bit(image: Image.Image) -> Image.Image:
    """Scale 16-bit gray down. Pillow would clip it, turning nearly all of it white."""
    if not image.mode.startswith("I"):
        return image
    levels = np.asarray(image)
    gray = (levels >> 8).astype(np.uint8)
    if "transparency" in image.info:
        gray[levels == image.info["transparency"]] = 255
    return Image.fromarray(gray)


def over_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper

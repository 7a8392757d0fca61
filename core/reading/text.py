"""Bytes to text."""

import re

import chardet

from core.reading.limits import MOST_BYTES, UnreadableError, check_bytes

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a byte-order mark",
    "ascii": "Plain ASCII",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Windows Western",
    "cp932": "Windows Japanese",
    "gb18030": "Windows Chinese, simplified",
    "cp949": "Windows Korean",
    "cp950": "Windows Chinese, traditional",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp1253": "Windows Greek",
    "cp1254": "Windows Turkish",
    "cp1255": "Windows Hebrew",
    "cp1256": "Windows Arabic",
    "cp1257": "Windows Baltic",
    "mac-roman": "Mac Western",
}
# The later ones are chosen by hand: offered them, the detector reads a Western £5 as Ł5 or Ј5.
DETECTED = list(ENCODINGS)[:11]
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
NOT_TEXT = "The file is not plain text: save it as CSV or text in UTF-8, or choose its encoding."


def find_encoding(data: bytes) -> str:
    check_bytes(data)
    found = chardet.detect(
        data, max_bytes=MOST_BYTES, include_encodings=DETECTED, compat_names=False
    )
    if found["encoding"] is None:
        raise UnreadableError(NOT_TEXT)
    return found["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    r"""The text of a file, with every line end as \n.

    >>> decode("año\r\n".encode("utf-16"))
    'año\n'
    """
    check_bytes(data)
    encoding = encoding or find_encoding(data)
    if encoding not in ENCODINGS:
        raise UnreadableError("That encoding is not known: choose one from the list.")
    try:
        text = data.decode(encoding).rstrip("\x00\x1a")
    except UnicodeError:
        raise UnreadableError(
            f"The file is not valid as {ENCODINGS[encoding]}: choose another encoding."
        ) from None
    if "\x00" in text or len(CONTROL.findall(text, 0, 10_000)) > min(len(text), 10_000) / 100:
        raise UnreadableError(NOT_TEXT)
    text = text.replace("\ufeff", "").replace("\r\r\n", "\n")
    return text.replace("\r\n", "\n").replace("\r", "\n")

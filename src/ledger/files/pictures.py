"""From a picture as it was taken to the one that is kept: upright, and with only its pixels."""

import io
import re
import warnings
from typing import TYPE_CHECKING

from ledger.errors import MalformedError, Problem
from ledger.rulebook.documents import Document

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES, MOST_PIXELS = 20_000_000, 64_000_000
_LONGEST_SIDE, _SHORTEST_SIDE, _MOST_ELONGATED = 2000, 50, 10
_FORMATS = ["JPEG", "PNG", "WEBP"]
_TAKEN = re.compile(rb"(?s)\xff\xd8\xff|\x89PNG\r\n|RIFF.{4}WEBP")
_OTHER_KINDS = re.compile(
    rb"(?s)GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|8BPS\0|.{4}ftyp(?:hei|hev|mif1|msf1|avif)"
)
_SAVE_IT = "Save it as JPEG, PNG or WebP, or take a screenshot of it."
_TOO_MANY_PIXELS = (
    f"This picture is too large. The limit is {MOST_PIXELS // 10**6} megapixels. "
    "Save a smaller copy, or take a screenshot of it."
)


def is_picture(document: Document) -> bool:
    """Whether it begins as a picture does, of whatever kind."""
    return any(kind.match(document.content) for kind in (_TAKEN, _OTHER_KINDS))


def read_picture(document: Document) -> bytes:
    """A JPEG that is made afresh, so no location or comment is in it. Raises MalformedError."""
    from PIL import Image

    if len(document.content) > MOST_BYTES:
        limit = f"The limit is {MOST_BYTES // 10**6} MB."
        raise _refusal(document, f"This picture is too large. {limit} Save a smaller copy.")
    if not _TAKEN.match(document.content):
        what = (
            "This kind of picture cannot be read."
            if is_picture(document)
            else "This is no picture."
        )
        raise _refusal(document, f"{what} {_SAVE_IT}")
    try:
        # Pillow warns of odd metadata, which is dropped, and of sizes that are refused here.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(document.content), formats=_FORMATS)
            _require_size(document, *image.size)
            pixels = _pixels(image)
    except Image.DecompressionBombError:
        raise _refusal(document, _TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise _refusal(document, "This picture is damaged or cut short. Save it again.") from None
    kept = io.BytesIO()
    pixels.save(kept, "JPEG", quality=82, subsampling=0, optimize=True)
    return kept.getvalue()


def is_as_kept(content: bytes) -> bool:
    """Whether a picture that can be read has nothing that `read_picture` would take away."""
    from PIL import Image

    with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
        segments = [(name, len(data)) for name, data in getattr(image, "applist", ())]
        is_plain = segments == [("APP0", 14)] and image.mode == "RGB"
        ends_there = content.find(b"\xff\xd9") == len(content) - 2
        return is_plain and ends_there and max(image.size) <= _LONGEST_SIDE


def size_of_picture(content: bytes) -> tuple[int, int]:
    """The width and height of a picture that is kept, in pixels."""
    from PIL import Image

    with Image.open(io.BytesIO(content), formats=["JPEG"]) as image:
        return image.size


def _require_size(document: Document, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise _refusal(document, _TOO_MANY_PIXELS)
    if min(width, height) < max(_SHORTEST_SIDE, max(width, height) / _MOST_ELONGATED):
        size = f"{width:,} by {height:,} pixels"
        raise _refusal(document, f"At {size}, this picture is too small or narrow to draw on.")


def _pixels(image: "Image") -> "Image":
    """They are put on a new, white sheet, which knows nothing of the file."""
    from PIL import ExifTags, Image, ImageOps

    image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if image.mode.startswith("I"):
        # Converting a scan of 16 bits would make all but the darkest of it white.
        image = image.convert("I").point(lambda grey: grey * (1 / 256)).convert("L")
    elif image.mode != "RGB" or image.has_transparency_data:
        image = image.convert("RGBA")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image = image.convert("RGBA")
    sheet = Image.new("RGB", image.size, "white")
    sheet.paste(image, mask=image)
    # Turning the image itself would write out all its EXIF again, and fail on any faulty entry.
    sheet.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(sheet, in_place=True)
    return sheet


def _refusal(document: Document, message: str) -> MalformedError:
    return MalformedError([Problem(message, document.name or None, field="picture")])

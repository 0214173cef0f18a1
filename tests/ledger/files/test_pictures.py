import random
import struct
import zlib

import pytest
from PIL import Image

from ledger import Document, MalformedError
from ledger.files.pictures import is_as_kept, read_picture
from tests.pictures import (
    BLUE,
    GREEN,
    RED,
    SECRETS,
    WHITE,
    colour_at,
    opened,
    photo,
    quarters,
    saved,
)

FORMS = ["JPEG", "PNG", "WEBP"]
# How a camera stores an upright scene, under each EXIF orientation.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def kept(content):
    return read_picture(Document("map", content))


def corners(content):
    return [colour_at(opened(content), x, y) for y in (0.2, 0.8) for x in (0.2, 0.8)]


def claiming(width, height):
    """A small PNG whose header says that it has this size."""
    png, header = saved(quarters()), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("orientation", STORED)
def test_it_is_turned_upright(form, orientation):
    content = kept(photo(quarters().transpose(STORED[orientation]), form, orientation))
    assert (opened(content).size, corners(content)) == ((400, 300), [RED, GREEN, BLUE, WHITE])


@pytest.mark.parametrize("form", FORMS)
def test_no_location_or_comment_survives(form):
    taken = photo(quarters(), form)
    assert opened(taken).getexif().get_ifd(0x8825)[1] == "N"
    assert [secret for secret in SECRETS[:2] if secret not in taken] == []
    content = kept(taken)
    assert [secret for secret in SECRETS if secret in content] == []
    assert [name for name, _ in opened(content).applist] == ["APP0"]
    assert is_as_kept(content)
    assert not is_as_kept(taken)
    assert not is_as_kept(content + b"Hidden Lane")


@pytest.mark.parametrize(
    ("mode", "form"), [("P", "PNG"), ("RGBA", "PNG"), ("RGBA", "WEBP"), ("CMYK", "JPEG")]
)
def test_its_colours_are_kept_however_they_are_stored(mode, form):
    assert corners(kept(saved(quarters().convert(mode), form))) == [RED, GREEN, BLUE, WHITE]


def test_what_is_transparent_is_white_and_a_deep_scan_keeps_its_greys():
    assert corners(kept(saved(Image.new("RGBA", (99, 99), (220, 0, 0, 0))))) == [WHITE] * 4
    assert opened(kept(saved(Image.new("I;16", (99, 99), 2**15)))).getpixel((9, 9)) == (128,) * 3


@pytest.mark.parametrize("mode", ["P", "RGBA", "I;16"])
def test_it_is_turned_whatever_its_colours(mode):
    assert opened(kept(photo(Image.new(mode, (300, 400)), "PNG", 6))).size == (400, 300)


def test_it_is_turned_though_the_rest_of_its_exif_is_faulty():
    maker, resolution = b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02"
    taken = photo(quarters(), orientation=6).replace(maker, resolution)
    assert opened(taken).getexif()[0x011A] == "SecretCam"
    assert opened(kept(taken)).size == (300, 400)


def test_a_phones_photo_is_made_smaller():
    content = kept(photo(quarters((4032, 3024)).transpose(STORED[6]), orientation=6))
    assert (opened(content).size, corners(content)) == ((2000, 1500), [RED, GREEN, BLUE, WHITE])


REFUSED = {
    "bytes": (b"\xff\xd8\xff" + bytes(20_000_000), "too large. The limit is 20 MB"),
    "pixels": (claiming(9000, 9000), "too large. The limit is 64 megapixels"),
    "more pixels": (claiming(10_000, 10_000), "too large. The limit is 64 megapixels"),
    "a bomb": (claiming(60_000, 60_000), "too large. The limit is 64 megapixels"),
    "tiny": (saved(quarters((8, 8))), "too small or narrow"),
    "a strip": (saved(quarters((3000, 60))), "too small or narrow"),
    "empty": (b"", "no picture"),
    "svg": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "no picture"),
    "gif": (saved(quarters(), "GIF"), "This kind of picture cannot be read. Save it as JPEG"),
    "heic": (b"\0\0\0\x18ftypheic" + bytes(99), "This kind of picture cannot be read"),
    **{f"half a {form}": (saved(quarters(), form)[:400], "damaged") for form in FORMS},
}


@pytest.mark.parametrize(("content", "words"), REFUSED.values(), ids=REFUSED)
@pytest.mark.filterwarnings("error")
def test_a_refusal_says_why(content, words):
    with pytest.raises(MalformedError, match=words):
        kept(content)


@pytest.mark.parametrize("form", FORMS)
def test_damage_anywhere_is_refused_or_harmless(form):
    dice, whole = random.Random(form), photo(quarters((80, 60)), form, 6)
    refusals = 0
    for _ in range(300):
        content = bytearray(whole)
        for _ in range(3):
            content[dice.randrange(len(content))] = dice.randrange(256)
        try:
            assert is_as_kept(kept(bytes(content)))
        except MalformedError:
            refusals += 1
    assert refusals

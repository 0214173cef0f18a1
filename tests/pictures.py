"""Pictures as cameras and editors save them."""

import io

from PIL import Image, ImageDraw, PngImagePlugin

SECRETS = (b"Hidden Lane", b"SecretCam", b"GPSLatitude")
XMP = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF><rdf:Description '
    b'exif:GPSLatitude="51,30.5N" Iptc4xmpCore:Location="Hidden Lane"/></rdf:RDF></x:xmpmeta>'
)
RED, GREEN, BLUE, WHITE = (220, 0, 0), (0, 200, 0), (0, 0, 220), (255, 255, 255)


def quarters(size=(400, 300)):
    """Red at the top left, green at the top right and blue at the bottom left."""
    image, (x, y) = Image.new("RGB", size, WHITE), size
    pen = ImageDraw.Draw(image)
    for colour, left, top in ((RED, 0, 0), (GREEN, x / 2, 0), (BLUE, 0, y / 2)):
        pen.rectangle((left, top, left + x / 2, top + y / 2), colour)
    return image


def saved(image, form="PNG", **how):
    file = io.BytesIO()
    image.save(file, form, **how)
    return file.getvalue()


def photo(image, form="JPEG", orientation=1):
    """With its place in EXIF, in XMP, in a comment or text chunks, and past its end."""
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x010F: "SecretCam", 0x010E: "Hidden Lane"})
    exif[0x8825] = {1: "N", 2: (51.0, 30.0, 26.0), 3: "W", 4: (0.0, 7.0, 39.0)}
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("Comment", "Hidden Lane")
    chunks.add_text("Description", "Hidden Lane", zip=True)
    chunks.add_itxt("XML:com.adobe.xmp", XMP.decode())
    how = {"exif": exif, "xmp": XMP, "comment": b"Hidden Lane", "pnginfo": chunks}
    return saved(image, form, **how) + (b"Hidden Lane" if form != "WEBP" else b"")


def opened(content):
    return Image.open(io.BytesIO(content))


def colour_at(image, across, down):
    """The nearest of the four colours, at these parts of the width and the height."""
    pixel = image.convert("RGB").getpixel((int(across * image.width), int(down * image.height)))
    apart = lambda colour: sum(abs(a - b) for a, b in zip(colour, pixel, strict=True))  # noqa: E731
    return min((RED, GREEN, BLUE, WHITE), key=apart)

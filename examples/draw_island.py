"""Draws the picture of the demo's island: python examples/draw_island.py island.png"""

import random
import sys
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

WIDTH, HEIGHT = 1200, 960
SEA, SHALLOWS, INK = (150, 190, 205), (185, 215, 220), (74, 60, 44)
GROUNDS = [(232, 220, 180), (214, 220, 168), (226, 206, 166), (203, 213, 172)]

# Per cent across and down, as in the demo's MapDrawn.
PINS = [
    (18, 19), (35, 15), (52, 19), (68, 14), (83, 21),
    (13, 40), (31, 37), (49, 41), (66, 36), (86, 42),
    (19, 60), (36, 58), (54, 62), (70, 57), (85, 63),
    (15, 80), (33, 82), (50, 84), (67, 79), (81, 83),
]  # fmt: skip


def noise(seed: int, coarseness: int) -> np.ndarray:
    """Smooth, and from about -1 to 1."""
    dice = np.random.default_rng(seed).uniform(-1, 1, (HEIGHT // coarseness, WIDTH // coarseness))
    rough = Image.fromarray(dice.astype("float32"))
    return np.asarray(rough.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC))


def island() -> Image.Image:
    down, across = np.mgrid[:HEIGHT, :WIDTH]
    spots = across + 9 * noise(1, 40) + 1j * (down + 9 * noise(2, 40))
    distances = np.array([abs(spots - complex(x * WIDTH, y * HEIGHT) / 100) for x, y in PINS])
    inland = np.maximum(abs(across / WIDTH - 0.5), abs(down / HEIGHT - 0.5)) < 0.33
    offshore = np.where(inland, 0, distances.min(0) + 14 * noise(3, 60) + 4 * noise(4, 15))
    province = np.where(offshore < 108, distances.argmin(0), -1)
    pixels = np.array(GROUNDS)[(province + province // 5) % len(GROUNDS)]
    pixels[province < 0], pixels[offshore > 128] = SHALLOWS, SEA
    image = Image.fromarray(pixels.astype("uint8"))
    lines = (province != np.roll(province, 1, 0)) | (province != np.roll(province, 1, 1))
    image.paste(INK, mask=Image.fromarray(lines).convert("L").filter(ImageFilter.MaxFilter(3)))
    pen, dice = ImageDraw.Draw(image), random.Random(5)
    for _ in range(420):
        x, y = dice.randrange(WIDTH), dice.randrange(HEIGHT)
        nearest, second = np.sort(distances[:, y, x])[:2]
        if offshore[y, x] > 135:
            pen.arc((x - 9, y - 5, x + 9, y + 5), 20, 160, SHALLOWS, 2)
        elif offshore[y, x] < 90 and nearest > 40 and second - nearest > 36:
            scenery(pen, x, y, is_hill=province[y, x] % 3 == 1)
    font = ImageFont.truetype(files("font_source_sans_pro") / "files/SourceSansPro-It.ttf", 26)
    pen.text((WIDTH - 16, HEIGHT - 12), "The Grey Sound", (60, 96, 116), font, anchor="rs")
    return image


def scenery(pen: ImageDraw.ImageDraw, x: int, y: int, *, is_hill: bool) -> None:
    if is_hill:
        pen.polygon([(x - 14, y + 8), (x, y - 13), (x + 14, y + 8)], (176, 156, 124), INK)
    else:
        pen.line([(x, y), (x, y + 11)], INK, 2)
        pen.ellipse((x - 7, y - 10, x + 7, y + 4), (122, 156, 98), INK)


if __name__ == "__main__":
    island().quantize(16).save(sys.argv[1], optimize=True)

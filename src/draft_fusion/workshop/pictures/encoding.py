"""Makes a full picture for print and a small one for screens. Only the pixels are carried over."""

import io
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import IO, NamedTuple
from warnings import catch_warnings

import numpy as np
from PIL import Image, ImageCms, ImageOps

from draft_fusion.art import scenes
from draft_fusion.art.look import BLEED, HEIGHT, WIDTH
from draft_fusion.cards.pictures import Picture
from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import Text
from draft_fusion.workshop.pictures.limits import MAX_PICTURE_PIXELS, MEGAPIXEL, TooLargeError

FULL_DPI = 600
_SMALL_DPI = 160
_FORMATS = ("PNG", "JPEG", "WEBP")
# Sizes are in a drawing's units, which are hundredths of an inch.
_WINDOW = scenes.RIGHT - scenes.LEFT, scenes.BOTTOM - scenes.TOP
_CUT = WIDTH, HEIGHT
_WITH_BLEED = WIDTH + 2 * BLEED, HEIGHT + 2 * BLEED
# Width over height. Shops' templates with bleed are 0.733 to 0.735, and the cut card is 0.714.
_BLEED_SHAPES = 0.727, 0.741
_CARD_SHAPES = 0.70, 0.741
# No part of an illustration that is further from square than this is ever shown.
_LONGEST_SHAPE = 4
_LANCZOS = Image.Resampling.LANCZOS

Size = tuple[float, float]


class Encoded(NamedTuple):
    """`padded`: it is a whole side, but lacks a card's shape."""

    name: str
    picture: Picture
    padded: bool


def count_pixels(open_file: Callable[[], IO[bytes]]) -> int:
    """Reads only the header, so that a picture past the limit costs nothing."""
    with _opened(open_file) as image:
        return image.width * image.height


def encode(data: bytes, *, whole: bool, known: Container[str] = ()) -> Encoded:
    """`whole` is for a finished face or a back, which always comes out with its bleed.

    A full picture that we made earlier has a `known` name, and is not compressed a second time.
    """
    with _opened(lambda: io.BytesIO(data)) as opened:
        most = round(max(_WITH_BLEED) * FULL_DPI / 100)
        opened.draft(None, (most, most))  # A JPEG can be decoded at a fraction of its size.
        ImageOps.exif_transpose(opened, in_place=True)
        image = _in_srgb(opened)
    shape, box = image.width / image.height, _WITH_BLEED if whole else _WINDOW
    padded = whole and not _CARD_SHAPES[0] <= shape <= _CARD_SHAPES[1]
    image = _with_bleed(_opaque(image), padded) if whole else _illustration(image)
    full = data if _name(data, whole) in known else _full(image)
    small = _saved(_at_most(image, box, _SMALL_DPI), "WEBP", quality=80, method=2)
    return Encoded(_name(full, whole), Picture(full, small, round(_dpi(image, box))), padded)


def ending_of(picture: Picture) -> str:
    return "png" if picture.full.startswith(b"\x89PNG") else "jpg"


def _name(full: bytes, whole: bool) -> str:
    return sha256(bytes([whole]) + full).hexdigest()[:32]


@contextmanager
def _opened(open_file: Callable[[], IO[bytes]]) -> Iterator[Image.Image]:
    most = MAX_PICTURE_PIXELS // MEGAPIXEL
    too_large = TooLargeError(Text("it has more than {n} million pixels", n=most))
    try:
        with (
            catch_warnings(action="ignore"),
            open_file() as file,
            Image.open(file, formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PICTURE_PIXELS:
                raise too_large
            yield image
    except (TooLargeError, Image.DecompressionBombError):
        raise too_large from None
    except Exception as error:  # damage shows as almost any kind of error
        raise DraftFusionError(Text("it is damaged, or is no PNG, JPEG or WebP picture")) from error


def _in_srgb(image: Image.Image) -> Image.Image:
    """RGB, or RGBA if any of it is transparent."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # `convert` would clip 16-bit greys to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.mode != "CMYK":
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    mode = (
        "RGBA"
        if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
        else "RGB"
    )
    if profile:
        with suppress(ImageCms.PyCMSError):  # Browsers too ignore a profile that does not fit.
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
                or image
            )
    image = image if image.mode == mode else image.convert(mode)
    image.info = {}
    return image


def _dpi(image: Image.Image, box: Size) -> float:
    """When it fills the box."""
    return 100 * min(image.width / box[0], image.height / box[1])


def _at_most(image: Image.Image, box: Size, dpi: int) -> Image.Image:
    scale = dpi / _dpi(image, box)
    size = round(image.width * scale), round(image.height * scale)
    return image.resize(size, _LANCZOS, reducing_gap=2) if scale < 1 else image


def _illustration(image: Image.Image) -> Image.Image:
    longest = _LONGEST_SHAPE * min(image.size)
    x, y = (max(0, side - longest) // 2 for side in image.size)
    return _at_most(image.crop((x, y, image.width - x, image.height - y)), _WINDOW, FULL_DPI)


def _opaque(image: Image.Image) -> Image.Image:
    """Transparent rounded corners take the colour of the card's border."""
    if image.mode != "RGBA":
        return image
    column = np.asarray(image)[:, image.width // 2]
    solid = column[column[:, 3] == 255]
    ground = Image.new("RGB", image.size, tuple(solid[0, :3].tolist()) if len(solid) else "white")
    ground.paste(image, mask=image)
    return ground


def _with_bleed(image: Image.Image, padded: bool) -> Image.Image:
    """Nothing is cut off. The outermost pixels are drawn out to fill what is missing."""
    has_bleed = _BLEED_SHAPES[0] <= image.width / image.height <= _BLEED_SHAPES[1]
    box = _WITH_BLEED if has_bleed else _CUT
    scale = min(FULL_DPI / 100, max(image.width / box[0], image.height / box[1]))
    width, height = (max(1, round(side * scale)) for side in box)
    if padded:
        shrink = min(width / image.width, height / image.height)
        width, height = (max(1, round(side * shrink)) for side in image.size)
    image = image.resize((width, height), _LANCZOS, reducing_gap=2)
    if has_bleed:
        return image
    x = max(0, round(_WITH_BLEED[0] * scale) - width)
    y = max(0, round(_WITH_BLEED[1] * scale) - height)
    margins = (y // 2, y - y // 2), (x // 2, x - x // 2), (0, 0)
    return Image.fromarray(np.pad(np.asarray(image), margins, mode="edge"))


def _full(image: Image.Image) -> bytes:
    if image.mode == "RGBA":
        return _saved(image, "PNG", compress_level=3)
    # Without subsampling, small coloured lettering stays sharp.
    return _saved(image, "JPEG", quality=95, subsampling=0)


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()

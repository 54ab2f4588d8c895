"""A picture from a phone, decoded and stored anew: upright, in sRGB, at a bounded size, with nothing but its pixels.

Importing this loads Pillow, which starting the service should not wait for.
"""

import re
import warnings
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.uploads import UploadTooLarge, check_size
from letopis.record.photos import MOST_JPEG_BYTES

LONGEST_SIDE = 1600
MOST_MEGAPIXELS = 25
MOST_JPEG_MEGAPIXELS = 70
"""A JPEG is scaled down as it is decoded, so it may be larger."""
MOST_SCANS = 50
"""A JPEG is gone over whole for each of its scans. A progressive one has about ten."""

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF")
_HEIC = re.compile(rb"....ftyp(hei[cmsx]|hev[cmsx]|mif1|msf1)", re.DOTALL)
_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e][\x01-\x04]")
_UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation. `ImageOps.exif_transpose` also rewrites the other tags, and fails on a camera's odd ones."""

warnings.simplefilter("ignore", Image.DecompressionBombWarning)


class CleanPhoto(NamedTuple):
    jpeg: bytes
    width: int
    height: int


def clean_photo(data: bytes) -> CleanPhoto:
    """Raises `Invalid`. Whatever is past a limit is refused by its header, before a pixel is decoded."""
    check_size(data)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            _check_limits(image, data)
            return _encoded(_pixels(image))
    except Invalid:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Invalid("file", Phrase("photo.heic" if _HEIC.match(data) else "photo.no_picture")) from None
    except Exception as error:  # Each of Pillow's decoders fails in its own way.
        raise Invalid("file", Phrase("photo.damaged")) from error


def _check_limits(image: Image.Image, data: bytes) -> None:
    is_jpeg = image.format in ("JPEG", "MPO")
    if image.width * image.height > (MOST_JPEG_MEGAPIXELS if is_jpeg else MOST_MEGAPIXELS) * 1_000_000:
        raise _too_many_pixels()
    if is_jpeg and _SCAN.subn(b"", data, MOST_SCANS + 1)[1] > MOST_SCANS:
        raise UploadTooLarge("file", Phrase("photo.scans", limit=MOST_SCANS))


def _too_many_pixels() -> UploadTooLarge:
    return UploadTooLarge("file", Phrase("photo.pixels", jpeg=MOST_JPEG_MEGAPIXELS, other=MOST_MEGAPIXELS))


def _pixels(image: Image.Image) -> Image.Image:
    """A new image, to which no metadata clings. What was transparent is white."""
    scale = min(1, LONGEST_SIDE / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)
    image.load()
    turn, profile = _UPRIGHTING.get(image.getexif().get(ExifTags.Base.Orientation, 1)), image.info.get("icc_profile")
    if image.mode == "I;16":
        image = image.point(lambda level: level / 257)
    mode = "RGBA" if image.has_transparency_data else "CMYK" if image.mode == "CMYK" else "RGB"
    image = (image if image.mode == mode else image.convert(mode)).resize(size, Image.Resampling.LANCZOS, None, 2)
    colours = image
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
            colours = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    bare = Image.new("RGB", size, "white")
    bare.paste(colours, mask=image if mode == "RGBA" else None)
    return bare if turn is None else bare.transpose(turn)


def _encoded(image: Image.Image) -> CleanPhoto:
    """A picture that is too rich for the limit loses quality first, and then size."""
    for quality in (85, 72, 60):
        image.save(file := BytesIO(), "JPEG", quality=quality, optimize=True)
        if file.tell() <= MOST_JPEG_BYTES:
            return CleanPhoto(file.getvalue(), *image.size)
    return _encoded(image.resize((image.width * 3 // 4, image.height * 3 // 4), Image.Resampling.LANCZOS))

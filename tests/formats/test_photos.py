import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms

from letopis.engine.values import Invalid
from letopis.formats.photos import clean_photo
from letopis.formats.uploads import UploadTooLarge
from tests.support.photos import BLUE, RED, camera_tags, opened, picture, saved, two_colours


def cleaned(data):
    photo = clean_photo(data)
    image = opened(photo.jpeg)
    assert (image.format, image.mode, image.size) == ("JPEG", "RGB", (photo.width, photo.height))
    return image


def quarter(image, across, down):
    return pytest.approx(
        image.getpixel((image.width * (1 + 2 * across) // 4, image.height * (1 + 2 * down) // 4)), abs=12
    )


# EXIF says on which sides the first row and the first column belong, and so where the first corner does.
CORNERS = {1: (0, 0), 2: (1, 0), 3: (1, 1), 4: (0, 1), 5: (0, 0), 6: (1, 0), 7: (1, 1), 8: (0, 1)}


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_picture_is_turned_upright(format):
    for orientation, corner in CORNERS.items():
        image = cleaned(saved(two_colours(), format, exif=camera_tags(orientation)))
        assert image.size == ((80, 40) if orientation < 5 else (40, 80))
        assert quarter(image, *corner) == RED


def test_nothing_is_kept_but_the_pixels():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    sent = saved(two_colours(), exif=camera_tags(6), comment="Secret", xmp=b"<x>Secret</x>", icc_profile=profile)
    jpeg = clean_photo(sent + b"Secret film of a motion photo").jpeg
    assert b"Secret" not in jpeg
    assert [marker for marker, _ in opened(jpeg).applist] == ["APP0"]


@pytest.mark.parametrize(
    "sent",
    [
        saved(two_colours().convert("CMYK")),
        saved(two_colours(), progressive=True),
        saved(two_colours(), icc_profile=b"no profile"),
        saved(two_colours(), exif=b"Exif\0\0no tags"),
        saved(two_colours(), "MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))]),
        saved(two_colours().quantize(), "GIF"),
    ],
    ids=["cmyk", "progressive", "bad profile", "bad tags", "with a depth map", "palette"],
)
def test_colours_survive(sent):
    image = cleaned(sent)
    assert (quarter(image, 0, 0), quarter(image, 1, 1)) == (RED, BLUE)


def test_what_is_transparent_turns_white_and_deep_greys_stay_grey():
    clear = two_colours().convert("RGBA")
    clear.paste((0, 0, 0, 0), (40, 0, 80, 40))
    image = cleaned(saved(clear, "PNG"))
    assert (quarter(image, 0, 0), quarter(image, 1, 1)) == (RED, (255, 255, 255))
    assert quarter(cleaned(saved(Image.new("I;16", (8, 8), 2**15), "PNG")), 0, 0) == (128, 128, 128)


def test_size_and_bytes_are_bounded():
    assert cleaned(saved(Image.new("L", (8000, 6000)))).size == (1600, 1200)
    assert cleaned(picture((4000, 1))).size == (1600, 1)
    noise = Image.frombytes("RGB", (1600, 1600), random.Random(1).randbytes(3 * 1600**2))
    assert len(clean_photo(saved(noise)).jpeg) <= 500_000


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    real = saved(two_colours(), "PNG")
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


def jpeg_claiming(width, height):
    return picture().replace(struct.pack(">BHH", 8, 40, 80), struct.pack(">BHH", 8, height, width))


def with_scans(count):
    real = saved(two_colours(), progressive=True)
    return real[:-2] + real[real.rindex(b"\xff\xda") : -2] * count + real[-2:]


REFUSED = {
    "empty": (b"", "files.empty"),
    "svg": (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "photo.no_picture"),
    "tiff": (saved(two_colours(), "TIFF"), "photo.no_picture"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100), "photo.heic"),
    "heif": (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(100), "photo.heic"),
    "cut short": (picture((800, 400))[:-900], "photo.damaged"),
    "large png": (png_claiming(5001, 5000), "photo.pixels"),
    "png bomb": (png_claiming(60_000, 60_000), "photo.pixels"),
    "108 megapixels": (jpeg_claiming(12_000, 9000), "photo.pixels"),
    "scans": (with_scans(50), "photo.scans"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    sent, code = REFUSED[name]
    with pytest.raises(Invalid) as refusal:
        clean_photo(sent)
    assert refusal.value.code == code
    assert isinstance(refusal.value, UploadTooLarge) == (code in ("photo.pixels", "photo.scans"))

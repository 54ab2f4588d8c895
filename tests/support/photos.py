"""Pictures such as phones send."""

from io import BytesIO

from PIL import Image

RED, BLUE = (220, 30, 30), (30, 30, 220)


def saved(image, format="JPEG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def two_colours(size=(80, 40)):
    """Blue, with its top left quarter red."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return image


def picture(size=(80, 40)):
    return saved(two_colours(size))


def camera_tags(orientation):
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x013B: "Anna Secretova"})
    exif.get_ifd(0x8825).update({1: "N", 2: (55.0, 45.0, 21.0)})
    return exif


def opened(jpeg):
    return Image.open(BytesIO(jpeg))

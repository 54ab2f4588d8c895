"""Addresses, telephone numbers and timestamps, which a sign-up sheet holds and Letopis must not."""

import re

_EMAIL = r"(?:mailto:)?(?<![\w.+%-])[\w.+%'-]{1,64} ?(?:@|\[at\]|\(at\)) ?[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}"
_SPELT_OUT = (
    r"(?<![\w.+-])[\w.+-]{1,64} (?:at|собака) [\w-]{1,63}(?:(?: dot | точка )\w{2,24}|\.(?:com|org|net|ru)){1,3}\b"
)
_BESIDE_A_NAME = r"(?:(?<=[^\W\d] )|(?<=[^\W\d] [(<\[])|(?<=[^\W\d] [-–—] ))@[a-z]\w{2,31}\b"
"""A messenger's handle. Alone, it may be all the name that a player has."""
_PHONE = r"(?<![\w+])(?:\+\d(?:[ ()-]{0,2}\d){7,14}|[078]\d{10}|9\d{9}|\(?(?!\d{8})\d(?:[ ()-]{0,2}\d){9,11})(?!\w)"
_PROFILE = r"(?:https?://)?(?:www\.|m\.)?\b(?:vk\.com|vk\.ru|t\.me|wa\.me|facebook\.com|instagram\.com)/\S+"
_STREET = r"^\d{1,5}\w?,? (?:\w+ ){1,3}(?:street|road|avenue|lane|st|rd|ave)\.?(?:,.*)?$|\b(?:ул\.|улица) ?\D{2,30}\d.*"
_DAY_IN_FIGURES = r"(?:\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-]\d{4}|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d)"
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)\w{0,6}"
)
_DAY = rf"(?:{_DAY_IN_FIGURES}|(?:\d\d? {_MONTH}\.?|{_MONTH}\.? \d\d?),? \d{{4}}(?: г\.)?)"
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?:z| ?(?:gmt|utc|msk)?[+-]\d\d?(?::?\d\d)?| (?:gmt|utc|msk))?"
_SERIAL = r"4\d{4}[.,]\d+"
"""A spreadsheet's timestamp that has lost its format: the days since 1900."""
_MOMENT = rf"(?<![\w.])(?:{_DAY}(?:(?:T|,? (?:at |в )?){_CLOCK})?|{_CLOCK},? {_DAY})(?!\w)"
_KINDS = "|".join((_EMAIL, _SPELT_OUT, _BESIDE_A_NAME, _MOMENT, _PHONE, _PROFILE, _STREET))
_CONTACT = re.compile(rf"[<(\[]?(?:{_KINDS})[>)\]]?|^(?:{_CLOCK}|{_SERIAL})$", re.IGNORECASE)
_SIGN_OF_ONE = re.compile(r"[\d@/(\[]| at | собака ")
"""Most names have none of these, and are spared the search."""
_HANDLE = re.compile(r"@\w{3,32}")
_LONGEST = 1000


def without_contacts(text: str) -> str:
    """What is left of "Anna <anna@example.org>" or "[02.04.2026 09:15] Anna". Other text is unchanged."""
    if not _SIGN_OF_ONE.search(text):
        return text
    rest, found = _CONTACT.subn(" ", text[:_LONGEST])
    return " ".join(rest.split()).strip(" ,;:/|-–—") if found else text


def is_contact(text: str) -> bool:
    """Whether a cell holds nothing but an address, a telephone number, a messenger's handle or a timestamp."""
    return bool(text) and (not without_contacts(text) or _HANDLE.fullmatch(text) is not None)


def masked(text: str) -> str:
    """The text as a preview or a warning may quote it."""
    return _CONTACT.sub("•••", text[:_LONGEST])

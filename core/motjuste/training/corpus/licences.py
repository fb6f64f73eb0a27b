"""Classify licences by the redistribution that they permit in an open edition."""

import re
from enum import Enum

# The patterns must match the whole name, with spaces and punctuation replaced by hyphens, so "not
# CC BY" does not match.
_CREATIVE_COMMONS_HOST = r"(https?-)?(www-)?creativecommons-org-"
_ATTRIBUTION_PREFIX = rf"({_CREATIVE_COMMONS_HOST}licenses-|cc-?|creative-commons-)by(-nc)?"
_PUBLIC_LICENCES = (
    rf"{_CREATIVE_COMMONS_HOST}publicdomain-(zero|mark)|cc-?0|pd|public-domain(-mark)?|domaine-public"
    r"|etalab|licence-ouverte(-etalab)?"
)
_VERSION_SUFFIX = r"(-\d-\d)?(-(international|universal|fr|deed|legalcode|en))*"
_ADAPTABLE_PATTERN = re.compile(
    rf"({_ATTRIBUTION_PREFIX}(-sa)?|{_PUBLIC_LICENCES}){_VERSION_SUFFIX}"
)
_NO_DERIVATIVES_PATTERN = re.compile(rf"{_ATTRIBUTION_PREFIX}-nd{_VERSION_SUFFIX}")


class SharingPermission(Enum):
    """Whether a text may be redistributed in adapted form, only unchanged, or not at all."""

    ADAPTED = "adapted"
    UNCHANGED = "unchanged"
    FORBIDDEN = "forbidden"


def classify_licence(licence: str) -> SharingPermission:
    """Return what `licence` permits: FORBIDDEN if it is empty or unknown."""
    key = "-".join(re.findall(r"[\w?]+", licence.lower()))
    if _ADAPTABLE_PATTERN.fullmatch(key):
        return SharingPermission.ADAPTED
    return (
        SharingPermission.UNCHANGED
        if _NO_DERIVATIVES_PATTERN.fullmatch(key)
        else SharingPermission.FORBIDDEN
    )

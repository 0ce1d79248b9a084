"""The JSON of uploaded packs."""

from typing import Annotated

from starmuster.core.packs import PackHeader
from starmuster.core.shapes import Name, Shape, Text, about
from starmuster_api.schemas import Id, Time


class PackVersion(Shape):
    """One uploaded version of a homebrew pack."""

    id: Id
    name: Name
    version: Name
    description: Text
    in_use: Annotated[bool, about("Whether the campaign's new characters get it.")]
    created_at: Time


class WholePack(PackVersion):
    """One uploaded version of a homebrew pack, with its content."""

    pack: PackHeader

"""A request to generate a character."""

from drifters.schemas.build import DriftersBuild
from drifters.schemas.options import DriftersOptions
from starmuster.core.document import RequestBase


class DriftersRequest(RequestBase, total=False):
    """What a generated Drifter must be."""

    base: DriftersBuild
    options: DriftersOptions

"""The JSON of members."""

from typing import Annotated, Literal, NotRequired

from starmuster.core.shapes import Name, Shape, Text, about
from starmuster_api.schemas import Id, Time

Role = Literal["gm", "player", "reader"]


class NewMember(Shape):
    """A `gm` runs the campaign, a `player` changes their own characters, a `reader` reads."""

    role: Role
    name: NotRequired[Name]


class Member(Shape):
    """Someone in a campaign. Their characters stay theirs when their key is replaced."""

    id: Id
    role: Role
    name: Text
    revoked: bool
    has_key: Annotated[bool, about("False once revoked, and after an import.")]
    created_at: Time


class MemberWithKey(Member):
    """A member and their new key."""

    key: NotRequired[Annotated[str, about("Given once: not even a replay of this call has it.")]]

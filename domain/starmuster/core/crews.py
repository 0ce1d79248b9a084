"""Groups of characters in which no name comes twice."""

from collections.abc import Callable, Mapping
from typing import Any

from starmuster.core import effort
from starmuster.core.catalog import Catalog
from starmuster.core.content import Crew
from starmuster.core.document import CrewAnswer, Document
from starmuster.core.errors import InvalidInput, StarmusterError, Unsatisfiable
from starmuster.core.ruleset import BuildT, OptionsT, SheetT
from starmuster.core.stream import fresh_seed, nth_seed
from starmuster.core.text import name_key

_NAME_TRIES = 50
_STEPS_PER_CHARACTER = 50  # Naming and the document. The generators count their own work.

_Request = Mapping[str, Any]
_Maker = Callable[[str], Document[BuildT, SheetT, OptionsT]]


def assemble_crew(
    request: _Request,
    crews: Catalog[Crew[_Request]],
    generator: Callable[[_Request], _Maker[BuildT, SheetT, OptionsT]],
) -> CrewAnswer[BuildT, SheetT, OptionsT]:
    if ("crew" in request) == ("members" in request):
        named = ", ".join(crews.by_name)
        raise InvalidInput.at("/crew", f"Send either members or a named crew: {named}.")
    seed = request.get("seed") or fresh_seed()
    answer: CrewAnswer[BuildT, SheetT, OptionsT] = {"seed": seed, "characters": []}
    members = request.get("members", [])
    if "crew" in request:
        crew = crews.require(request["crew"], "crew", "/crew")
        answer["crew"], members = crew.name, crew.members
    shared = {"options": request["options"]} if "options" in request else {}
    taken: set[str] = set()
    made = {}
    # Members whose names are fixed go first, so that the others can avoid those names.
    for index in sorted(range(len(members)), key=lambda i: not _name_is_fixed(members[i])):
        try:
            make = generator(shared | members[index])
            made[index] = _with_unused_name(make, members[index], nth_seed(seed, index), taken)
        except StarmusterError as error:
            error.detail = f"Member {index + 1}: {error.detail}"
            for fault in error.errors:
                inside = f"/members/{index}{fault['pointer']}"
                fault["pointer"] = "/crew" if "crew" in request else inside
            raise
    answer["characters"] = [made[index] for index in range(len(members))]
    return answer


def _name_is_fixed(member: _Request) -> bool:
    return "name" in member or "seed" in member or "name" in member.get("base", {})


def _with_unused_name(
    make: _Maker[BuildT, SheetT, OptionsT], member: _Request, seed: str, taken: set[str]
) -> Document[BuildT, SheetT, OptionsT]:
    for attempt in range(1 if _name_is_fixed(member) else _NAME_TRIES):
        effort.spend(_STEPS_PER_CHARACTER)
        document = make(member.get("seed") or (nth_seed(seed, attempt) if attempt else seed))
        name = document["sheet"]["name"]
        if name_key(name) not in taken:
            taken.add(name_key(name))
            return document
    raise Unsatisfiable(f"The crew already has someone named {name}.", "/name")

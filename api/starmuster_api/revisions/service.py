"""Listing, reading, comparing and restoring a character's revisions."""

from starmuster_api.campaigns.access import CharacterAccess
from starmuster_api.characters.changing import write_change
from starmuster_api.characters.revision import Change, Revision
from starmuster_api.characters.schemas import MAX_REVISION, Summary
from starmuster_api.http.answers import Answer, json_answer
from starmuster_api.http.problems import not_found
from starmuster_api.revisions import jobs, repository


async def listed(access: CharacterAccess, cursor: int | None, most: int) -> Answer:
    found = await _summaries_before(access, cursor or MAX_REVISION, most + 1)
    following = str(found[most - 1]["revision"]) if found[most:] else None
    return json_answer({"items": found[:most], "next": following})


async def get(access: CharacterAccess, revision: int) -> Answer:
    return await access.run(Revision.answer, await _named(access, revision), access.caller)


async def diff(access: CharacterAccess, revision: int, earlier: int | None) -> Answer:
    after = await _named(access, revision)
    if earlier is None:
        previous = await _summaries_before(access, revision, 1)
        earlier = previous[0]["revision"] if previous else revision
    return await access.run(jobs.diff, access.caller, await _named(access, earlier), after)


async def restore(access: CharacterAccess, revision: int) -> Answer:
    async def make() -> Change:
        old = await _named(access, revision)
        edition, current = await access.load(access.character)
        if access.caller.is_gm:
            return await access.run(jobs.restore_whole, access.editor, current, old)
        return await access.run(jobs.restore_creation, access.editor, edition, current, old)

    return await write_change(access, make)


async def _named(access: CharacterAccess, revision: int) -> Revision:
    found = await access.session.read(repository.find, access.caller, access.character, revision)
    if found is None:
        raise not_found("There is no such revision.")
    return found


async def _summaries_before(access: CharacterAccess, revision: int, most: int) -> list[Summary]:
    return await access.session.read(
        repository.summaries_before, access.caller, access.character, revision, most
    )

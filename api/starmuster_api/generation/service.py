"""Generating a batch or a crew into a campaign."""

from sqlmodel import Session

from starmuster_api.campaigns.access import CampaignAccess
from starmuster_api.campaigns.writes import Commit, Written, write
from starmuster_api.characters import repository as characters
from starmuster_api.characters.changing import commit_change, write_change
from starmuster_api.characters.revision import Change
from starmuster_api.characters.service import Placing, placement
from starmuster_api.database.errors import Outdated
from starmuster_api.generation import jobs
from starmuster_api.http.answers import Answer
from starmuster_api.rulesets.jobs import crew_size


async def generate(access: CampaignAccess, body: bytes, placing: Placing) -> Answer:
    def is_players_first(session: Session) -> bool:
        """The server witnesses only that roll, or a player could roll until they liked it."""
        return not characters.count_owned(session, access.caller, deleted_too=True)

    async def prepare() -> Commit:
        edition, place = await access.edition(), await placement(access, placing)
        asked = await access.run(jobs.read_request, access.editor, edition, body)
        access.services.rate_limit.charge_characters(access.request.scope, asked.count)
        is_fair = asked.leaves_the_dice_alone and not access.caller.is_gm
        witnessed = is_fair and await access.session.read(is_players_first)
        change = await access.run(
            jobs.generate, access.editor, edition, asked.json, place, witnessed
        )

        def commit(session: Session) -> Written:
            if witnessed and not is_players_first(session):
                raise Outdated
            return commit_change(session, access, change)

        return commit

    return await write(access, prepare)


async def generate_crew(access: CampaignAccess, body: bytes, placing: Placing) -> Answer:
    async def make() -> Change:
        edition, place = await access.edition(), await placement(access, placing)
        size = await access.run(crew_size, edition, body)
        access.services.rate_limit.charge_characters(access.request.scope, size)
        return await access.run(jobs.generate_crew, access.editor, edition, body, place)

    return await write_change(access, make)

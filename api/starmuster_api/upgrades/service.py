"""Upgrading one character, or a page of a campaign's."""

from starmuster_api.campaigns.access import CampaignAccess, CharacterAccess
from starmuster_api.characters import search
from starmuster_api.characters.changing import write_change
from starmuster_api.characters.models import CharacterRow
from starmuster_api.characters.revision import Change
from starmuster_api.characters.search import Filters
from starmuster_api.characters.storing import Draft
from starmuster_api.http.answers import Answer, etag, json_answer
from starmuster_api.http.parameters import Paging
from starmuster_api.upgrades import jobs
from starmuster_api.upgrades.schemas import Upgrade


async def upgrade_one(access: CharacterAccess, *, dry_run: bool) -> Answer:
    async def make() -> Change:
        upgrade, drafts = await _upgraded(access, access.character, dry_run)
        return Change(json_answer(upgrade, etag(upgrade["revision"])), drafts)

    return await write_change(access, make)


async def upgrade_page(access: CampaignAccess, paging: Paging, *, dry_run: bool) -> Answer:
    async def make() -> Change:
        campaign = access.campaign
        rows, following = await access.session.read(
            search.find_page, access.caller, campaign.id, Filters(), paging.cursor, paging.limit
        )
        due = [row for row in rows if row.edition != campaign.edition]
        results = [await _upgraded(access, row, dry_run) for row in due]
        page = {"items": [upgrade for upgrade, _ in results], "next": following}
        return Change(json_answer(page), [draft for _, drafts in results for draft in drafts])

    return await write_change(access, make)


async def _upgraded(
    access: CampaignAccess, row: CharacterRow, dry_run: bool
) -> tuple[Upgrade, list[Draft]]:
    old, before = await access.load(row)
    present = await access.edition()
    return await access.run(jobs.upgrade, access.editor, old, before, present, dry_run)

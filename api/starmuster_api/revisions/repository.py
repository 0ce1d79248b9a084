"""Reads earlier revisions. What a character was while hidden stays hidden after it is shown."""

from sqlalchemy.orm import Load
from sqlmodel import Session, col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from starmuster_api.characters import repository as characters
from starmuster_api.characters.models import CharacterRow, RevisionRow
from starmuster_api.characters.revision import Revision
from starmuster_api.characters.schemas import Summary
from starmuster_api.members.caller import Caller


def find(
    session: Session, caller: Caller, character: CharacterRow, revision: int
) -> Revision | None:
    query = _visible(caller, character).where(RevisionRow.revision == revision)
    row = session.exec(query).first()
    return characters.load(session, character, row) if row else None


def summaries_before(
    session: Session, caller: Caller, character: CharacterRow, revision: int, most: int
) -> list[Summary]:
    """The latest first."""
    query = _visible(caller, character).where(RevisionRow.revision < revision)
    rows = session.exec(query.order_by(col(RevisionRow.revision).desc()).limit(most))
    return [characters.summary_of(character, row) for row in rows]


def _visible(caller: Caller, character: CharacterRow) -> SelectOfScalar[RevisionRow]:
    query = select(RevisionRow).where(
        RevisionRow.campaign_id == character.campaign_id, RevisionRow.number == character.number
    )
    if not caller.is_gm:
        is_shown = ~col(RevisionRow.hidden) & ~col(RevisionRow.deleted)
        query = query.where(or_(is_shown, RevisionRow.member == caller.member))
    return query.options(Load(RevisionRow).defer(RevisionRow.data))  # type: ignore[arg-type]

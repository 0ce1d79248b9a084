"""An advantage and a disadvantage that suit a role, some of the time."""

from starmuster.core.stream import Stream
from starmuster.core.text import name_key
from starmuster.frontiers.content.entries import Quality, Role
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.generate.draft import Draft, held_at
from starmuster.frontiers.generate.extra_disadvantages import LIGHT_BURDEN, room_for_disadvantages
from starmuster.frontiers.generate.spending import priced, spare_bp
from starmuster.frontiers.rules.prices import Held
from starmuster.frontiers.schemas.options import FrontiersOptions

_LEVELS = (1, 1, 2)


def add_quirks(
    draft: Draft,
    role: Role,
    has_contacts: bool,
    content: FrontiersContent,
    options: FrontiersOptions,
    stream: Stream,
) -> None:
    if role.disadvantages and not draft.disadvantages and stream.chance(1, 2):
        held = _drawn(content.disadvantages[stream.pick(role.disadvantages)], stream)
        if (
            held
            and held.points <= min(LIGHT_BURDEN, room_for_disadvantages((), options))
            and _harmless(held.entry, draft, role, has_contacts, content)
            and not any(_opposed(own.entry, held.entry, content) for own in draft.advantages)
        ):
            draft.disadvantages.append(held)
    if role.advantages and stream.chance(2, 3):
        held = _drawn(content.advantages[stream.pick(role.advantages)], stream)
        bp = spare_bp(draft, content, options) - (priced(draft, content)[1] if draft.skills else 0)
        if (
            held
            and held.points < bp
            and _useful(held.entry, draft, content, options)
            and _harmless(held.entry, draft, role, has_contacts, content)
            and not any(_opposed(held.entry, own.entry, content) for own in draft.disadvantages)
        ):
            draft.advantages.append(held)


def _drawn(entry: Quality, stream: Stream) -> Held | None:
    if not entry.points or entry.language_levels or entry.subject in ("skill", "language"):
        return None
    subject = stream.pick(entry.examples) if entry.examples else ""
    return held_at(entry, min(stream.pick(_LEVELS), len(entry.points)), subject)


def _opposed(advantage: Quality, disadvantage: Quality, content: FrontiersContent) -> bool:
    return content.disadvantages.find(advantage.excludes or "") is disadvantage


def _useful(
    entry: Quality, draft: Draft, content: FrontiersContent, options: FrontiersOptions
) -> bool:
    covered = (content.racial_abilities[name].covers for name in draft.race.abilities)
    return (
        (options["edge"] or not entry.edge_per_level)
        and all(held.entry is not entry for held in draft.advantages)
        and all(content.advantages[name] is not entry for name in covered if name)
    )


def _harmless(
    entry: Quality, draft: Draft, role: Role, has_contacts: bool, content: FrontiersContent
) -> bool:
    """Whether it leaves alone what the draft has and what its role is for."""
    if has_contacts and entry.contacts_percent < 100:
        return False
    if not entry.bars:
        return True
    refs = content.skill_index.refs
    names = [content.skills_of[role].key.name]
    names += [name for psa in draft.psas for name in content.taught_by[psa]]
    groups = [refs[name].group for name in names] + [
        ref.group for ref, _, _ in draft.skills.values()
    ]
    return name_key(entry.bars) not in groups

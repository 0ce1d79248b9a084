"""Name, looks, contacts, credits and gear."""

from collections.abc import Sequence

from starmuster.core.belongings import Belongings, GearItem
from starmuster.core.findings import Findings
from starmuster.core.stream import Stream
from starmuster.core.text import name_key
from starmuster.frontiers.content.entries import Equipment, Race, Role
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.generate.draft import Draft
from starmuster.frontiers.rules.prices import contact_count
from starmuster.frontiers.schemas.build import ContactKind, FrontiersBuild, FrontiersContact
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.solve.constraints import Demands, name_style

_FRIENDS = ("a childhood friend", "an old mentor", "a former shipmate", "a close relative")


def introduce(build: FrontiersBuild, race: Race, demands: Demands, names: Stream) -> None:
    content = demands.content
    style = name_style(race, content)
    gender = style.draw_gender(names)
    if asked := demands.gender:
        gender = next((g for g in style.genders if name_key(g) == name_key(asked)), asked)
    drawn = style.draw_name(names, gender)
    build["name"] = demands.name or drawn
    if gender:
        build["gender"] = gender
    if "description" not in build:
        build["description"] = style.draw_description(names, content.manners)


def draw_contacts(
    draft: Draft, role: Role, content: FrontiersContent, options: FrontiersOptions, names: Stream
) -> list[FrontiersContact]:
    """One friend, of the character's own race, and one acquaintance; the rest are left to play."""
    qualities = draft.advantages + draft.disadvantages
    contacts: list[FrontiersContact] = []
    kinds: tuple[tuple[ContactKind, str, Race, tuple[str, ...]], ...] = (
        ("friend", "PER", draft.race, _FRIENDS),
        ("acquaintance", "LDR", draw_race(content.races.entries, names), role.contacts or _FRIENDS),
    )
    for kind, score, race, ties in kinds:
        if contact_count(draft.starting[score], qualities, options):
            name = name_style(race, content).draw_name(names)
            description = f"{race.name}, {names.pick(ties)}"
            contacts.append({"name": name, "kind": kind, "description": description})
    return contacts


def draw_race(races: Sequence[Race], stream: Stream) -> Race:
    return stream.weighted(races, [race.weight for race in races])


def equip(
    build: FrontiersBuild,
    role: Role,
    levels: dict[str, int],
    content: FrontiersContent,
    dice: Stream,
) -> None:
    """Gear that a base lists is all the gear, and the credits are a roll that pays for it."""
    roll = content.rolls.credits
    if "starting_credits" not in build and "gear" in build:
        price = Belongings(content.gear, Findings(content.rules), None).stock(build["gear"])
        build["starting_credits"] = roll.roll_between(dice, min(price, roll.highest), roll.highest)
    elif "starting_credits" not in build:
        build["starting_credits"] = roll.roll(dice)
    # Purchases in play count on the credits that creation left.
    if "gear" not in build and not build.get("play"):
        build["gear"] = _shopping(role, levels, build["starting_credits"], content, dice)


def _shopping(
    role: Role, levels: dict[str, int], credits: int, content: FrontiersContent, dice: Stream
) -> list[GearItem]:
    wishes = [content.gear[name] for name in role.gear]
    wishes[1:] = [item for item in wishes[1:] if dice.chance(3, 4)]
    if armed := _weapon(levels, credits, content, dice):
        skill, weapon = armed
        wishes.insert(0 if skill == content.skills_of[role].key.name else 1, weapon)
    bought: dict[str, GearItem] = {}
    for item in wishes:
        together = [item, content.gear[item.ammunition]] if item.ammunition else [item]
        price = sum([each.cost for each in together])
        if price <= credits and item.name not in bought:
            credits -= price
            for each in together:
                bought[each.name] = {"name": each.name}
    return list(bought.values())


def _weapon(
    levels: dict[str, int], credits: int, content: FrontiersContent, dice: Stream
) -> tuple[str, Equipment] | None:
    """A gun that the credits can buy, for the best skill that has one."""
    within_means = [
        (level, skill, gun)
        for skill, gun, price in content.guns
        if price <= credits and (level := levels.get(skill))
    ]
    if not within_means:
        return None
    best = max([level for level, _, _ in within_means])
    return dice.pick([(skill, gun) for level, skill, gun in within_means if level == best])

"""Makes up the events that take a character from creation to what a block shows."""

from starmuster.core.arithmetic import divide_up
from starmuster.formats.statblock.items import Item
from starmuster.formats.statblock.play_events import Event, in_parts
from starmuster.frontiers.content.entries import Race, Suite
from starmuster.frontiers.content.indexes import SkillLevel
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.formats.statblock.reader import FrontiersReader, WrittenWound
from starmuster.frontiers.formats.statblock.shown_skills import ShownSkills, skill_named
from starmuster.frontiers.rules import suites, wounds
from starmuster.frontiers.rules.starting_scores import Scores

_SUITE_ENDING = " suite"


def rewind_to_creation(
    reader: FrontiersReader, race: Race, scores: Scores, shown: ShownSkills
) -> list[Event]:
    """Lowers scores and levels to those of the `At creation` line. Gives the events that follow."""
    content = reader.content
    score_raises: list[Event] = []
    suite_raises: dict[Suite, Event] = {}
    skill_raises: list[Event] = []

    def rewind(item: Item) -> bool:
        """False for an item that is not understood, or that stood higher then than now."""
        if item.level is None or not (name := reader.shown(item.name)):
            return False
        then = reader.number(item.level)
        if score := content.score_named(name, scores):
            now = scores[score]
            if now > then:
                scores[score] = then
                score_raises.append({"event": "raise_ability", "name": score, "points": now - then})
        elif item.name.lower().endswith(_SUITE_ENDING):
            suite = content.suites.find(name[: -len(_SUITE_ENDING)])
            if suite is None or suite not in shown.suites:
                return False
            now = shown.suites[suite]
            if now > then:
                shown.suites[suite] = then
                raised = {"event": "raise_suite", "name": suite.name, "level": now}
                suite_raises.setdefault(suite, raised)
        else:
            ref, _ = skill_named(reader, item, race)
            # A skill that the block does not list has been overtaken by a suite.
            now = shown.skills.setdefault(ref.key, SkillLevel(ref, then)).level
            if now > then:
                shown.skills[ref.key] = SkillLevel(ref, then)
                skill_raises.append({"event": "raise_skill", **ref.build_entry(now)})
        return now >= then

    reader.read_creation(rewind)
    return [
        *({"event": "add_psa", "name": name} for name in reader.later_psas),
        *score_raises,
        *(suite_raises[suite] for suite in suites.in_buying_order(suite_raises)),
        *skill_raises,
    ]


def edge_events(reader: FrontiersReader, character: Character) -> list[Event]:
    """The Edge that the block says was given, and the spending that leaves what it shows."""
    given = reader.found.get("edge_given", 0)
    spent = character.edge + given - reader.found.get("edge", character.edge + given)
    if spent > 0:
        reader.assumed.append(f"{spent} Edge was spent in play.")
    return in_parts({"event": "gain_edge"}, given) + in_parts({"event": "spend_edge"}, spent)


def damage_events(reader: FrontiersReader) -> list[Event]:
    """Hits and healing that leave each wound as shown, and then any other STA lost."""
    events = [event for wound in reader.wounds for event in _wound_events(wound, reader.content)]
    if events:
        reader.assumed.append("The hits in play are made up to give the wounds shown.")
    if "stamina" in reader.found and "STA" in reader.scores:
        in_wounds = sum(wound.sta_lost for wound in reader.wounds)
        rest = reader.scores["STA"] - reader.found["stamina"] - in_wounds
        events += in_parts({"event": "damage"}, rest)
    return events


def _wound_events(wound: WrittenWound, content: FrontiersContent) -> list[Event]:
    """The hits that give the penalty and take the most STA, and healing down to the STA shown."""
    place, step = wound.location, content.combat.wound_step
    half_steps = min(divide_up(2 * wound.penalty, place.penalty), 2 * step) if place.penalty else 1

    def sta_lost(hits: list[int]) -> int:
        return sum(wounds.injury(hit, place, content).sta_lost for hit in hits)

    whole_steps = [2 * step - 1] * (half_steps // 2) + [step - 1] * (half_steps % 2)
    hits = max(whole_steps, [step - 1] * half_steps, key=sta_lost)
    damage: list[Event] = [{"event": "damage", "amount": n, "location": place.name} for n in hits]
    heal = {"event": "heal", "location": place.name}
    return damage + in_parts(heal, sta_lost(hits) - wound.sta_lost)

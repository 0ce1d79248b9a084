"""Events that take a character from creation to what the block shows."""

from starmuster.core.arithmetic import divide_up
from starmuster.formats.statblock.history import Event, in_parts
from starmuster.formats.statblock.items import Item
from starmuster.frontiers.content.entries import Race
from starmuster.frontiers.formats.statblock.reader import FrontiersReader
from starmuster.frontiers.formats.statblock.training import Learnt, ref_of
from starmuster.frontiers.rules.scores import Scores
from starmuster.frontiers.rules.wounds import injury
from starmuster.frontiers.solve.targets import skill_entry


def ability_named(reader: FrontiersReader, item: Item, scores: Scores) -> str | None:
    content, name = reader.content, reader.literals.show(item.name)
    entry = content.attributes.find(name) or content.racial_abilities.find(name)
    return entry.name if entry and entry.name in scores else None


def wind_back(reader: FrontiersReader, race: Race, scores: Scores, learnt: Learnt) -> list[Event]:
    """Sets the scores and levels to those at creation, and gives the events that raise them."""
    raises: dict[str, list[Event]] = {"raise_ability": [], "raise_suite": [], "raise_skill": []}

    def note(kind: str, fields: Event, gain: int) -> bool:
        if gain > 0:
            raises[kind].append({"event": kind} | fields)
        return gain >= 0

    def take(item: Item) -> bool:
        if item.level is None or not reader.shown(item.name):
            return False
        then = reader.number(item.level)
        if name := ability_named(reader, item, scores):
            gain, scores[name] = scores[name] - then, min(scores[name], then)
            return note("raise_ability", {"name": name, "points": gain}, gain)
        if item.name.lower().endswith(" suite"):
            suite = reader.content.suites.find(reader.literals.show(item.name[: -len(" suite")]))
            if suite is None or suite not in learnt.suites:
                return False
            now = learnt.suites[suite]
            learnt.suites[suite] = min(now, then)
            return note("raise_suite", {"name": suite.name, "level": now}, now - then)
        ref, _ = ref_of(reader, item, race)
        # A skill that the block does not list has been overtaken by a suite.
        now = learnt.skills.get(ref.key, (ref, then))[1]
        learnt.skills[ref.key] = ref, min(now, then)
        return note("raise_skill", dict(skill_entry(ref, now)), now - then)

    reader.read_creation(take)
    # A suite within another is raised last, and so pays only for the levels above it.
    raises["raise_suite"].sort(key=lambda event: bool(reader.content.suites[event["name"]].within))
    later = [{"event": "add_psa", "name": name} for name in reader.lists.get("later_psas", ())]
    return later + [event for events in raises.values() for event in events]


def harm(reader: FrontiersReader) -> list[Event]:
    """Hits and healing that leave each wound as shown, then any other STA lost."""
    content, events, lost_in_all = reader.content, [], 0
    step = content.combat.wound_step
    for place, lost, penalty in reader.lists.get("wounds", ()):
        half_steps = min(divide_up(2 * penalty, place.penalty), 2 * step) if place.penalty else 1
        # The most that such hits can take, so that healing reaches the figure.
        choices = (
            [2 * step - 1] * (half_steps // 2) + [step - 1] * (half_steps % 2),
            [step - 1] * half_steps,
        )
        taken, hits = max(
            (sum(injury(hit, place, content).sta_lost for hit in hits), hits) for hits in choices
        )
        events += [{"event": "damage", "amount": hit, "location": place.name} for hit in hits]
        events += in_parts({"event": "heal", "location": place.name}, taken - lost)
        lost_in_all += lost
    if events:
        reader.assumed.append("The hits in play are made up to give the wounds shown.")
    if "stamina" in reader.found and "STA" in reader.scores:
        rest = reader.scores["STA"] - reader.found["stamina"] - lost_in_all
        events += in_parts({"event": "damage"}, rest)
    return events

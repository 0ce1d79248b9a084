"""Race, age, the eight scores and racial abilities."""

from starmuster.core.errors import pointer_to
from starmuster.core.findings import Patch, add, remove, replace
from starmuster.core.text import listed, near_names, suggestion
from starmuster.frontiers.content.entries import (
    ATTRIBUTES,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    PAIRS,
    PHYSICAL,
)
from starmuster.frontiers.evaluate.state import Character, Place
from starmuster.frontiers.rules.scores import (
    Scores,
    average_scores,
    can_be_rolled,
    nearest_rollable,
)


def check_race_and_age(character: Character) -> None:
    build, races, findings = character.build, character.content.races, character.findings
    found = races.find(build["race"]) if "race" in build else races.entries[0]
    if found is None:
        nearest = [*near_names(build["race"], races.by_name), races.entries[0].name][0]
        message = races.unknown(build["race"], "race")
        findings.error("unknown_name", "/build/race", message, [replace("/build/race", nearest)])
    race = character.race = found or races.entries[0]
    character.race_is_known = found is not None
    age = character.age = build.get("age", race.prime_age)
    allowed = max(race.prime_age, min(age, race.lifespan))
    character.years = allowed - race.prime_age
    if age != allowed and found:
        message = (
            f"Age {age} is outside the {race.name} range: from prime age, {race.prime_age}, "
            f"to the lifespan, {race.lifespan}."
        )
        origin = "" if race.origin == "base_game" else race.origin
        findings.error("age", "/build/age", message, [replace("/build/age", allowed)], origin)


def ability_named(character: Character, name: str) -> str | None:
    """One of the eight scores, or a racial ability of this character's that has a score."""
    content = character.content
    entry = content.attributes.find(name) or content.racial_abilities.find(name)
    return entry.name if entry and entry.name in character.scores else None


def unknown_ability(character: Character, name: str) -> str:
    hint = suggestion(name, character.scores)
    return f"{name!r} is not a score or ability that a {character.race.name} can raise.{hint}"


def check_abilities(character: Character) -> None:
    build, content, race = character.build, character.content, character.race
    character.scores = dict.fromkeys(ATTRIBUTES, 0)
    given = _numbers(character, "attributes", build.get("attributes", {}))
    starting = {name: given[name][1] for name in ATTRIBUTES if name in given}
    if len(starting) < len(ATTRIBUTES):
        starting = average_scores(race, content) | starting
    character.starting = starting
    scores = character.scores = starting.copy()
    for name, score in content.abilities_of[race].items():
        if score is not None:
            scores[name] = score
    by_bp = _numbers(character, "bp_raises", build.get("bp_raises", {}))
    by_xp = _numbers(character, "xp_raises", build.get("xp_raises", {}))
    character.numbers = {"attributes": given, "bp_raises": by_bp, "xp_raises": by_xp}
    for name, (_, points) in by_bp.items():
        scores[name] += points
    character.after_bp = scores.copy()
    for name, (_, points) in by_xp.items():
        scores[name] += points
    if loss := content.aging.loss_after(character.years):
        for name in PHYSICAL:
            scores[name] -= loss
    for pool, raises in (("bp", by_bp), ("xp", by_xp)):
        for name, (key, points) in raises.items():
            place = "/" + key if key.isalpha() else pointer_to(key)
            most = max(0, points + HIGHEST_SCORE - scores[name])
            character.breakdown.charge(
                pool, points, f"/build/{pool}_raises{place}", name, points, 1, most
            )
    if character.unfinished:
        return
    complete = len(given) == len(ATTRIBUTES)
    if character.race_is_known and not (complete and can_be_rolled(starting, race, content)):
        _fault_starting_scores(character)
    for name, score in scores.items():
        if not LOWEST_SCORE <= score <= HIGHEST_SCORE:
            _fault_range(character, name, score)


def _numbers(character: Character, field: str, sent: Scores) -> dict[str, tuple[str, int]]:
    if sent.keys() <= character.scores.keys():
        return {name: (name, number) for name, number in sent.items()}
    found = []
    for key, number in sent.items():
        if name := ability_named(character, key):
            found.append((key, (name, number)))
        else:
            pointer = pointer_to("build", field, key)
            message = (
                character.content.attributes.unknown(key, "attribute")
                if field == "attributes"
                else unknown_ability(character, key)
            )
            character.findings.error("unknown_name", pointer, message, [remove(pointer)])
    names = [name for _, (name, _) in found]
    kept = character.without_repeats(field, found, names, lambda n: n[1], lambda n: n[0])
    return {name: (key, number) for key, (name, number) in kept}


def _set_starting(character: Character, scores: Scores) -> Patch:
    if "attributes" not in character.build:
        return [add("/build/attributes", character.starting | scores)]
    given = character.numbers["attributes"]
    return [
        add(pointer_to("build", "attributes", given[name][0] if name in given else name), score)
        for name, score in scores.items()
    ]


def _fault_starting_scores(character: Character) -> None:
    race, content, given = character.race, character.content, character.numbers["attributes"]
    sent = character.given("attributes")
    nearest = nearest_rollable(sent, race, content)
    changed = {name: score for name, score in nearest.items() if sent.get(name) != score}
    wrong = [pair for pair in PAIRS if any(name in changed and name in sent for name in pair)]
    sentences = []
    if absent := [name for name in ATTRIBUTES if name not in sent]:
        sentences.append(f"No score is given for {listed(absent)}; prices assume an average roll.")
    for one, other in wrong:
        sentences.append(
            f"A {race.name} cannot start with {one}/{other} {character.starting[one]}/"
            f"{character.starting[other]}; the nearest is {nearest[one]}/{nearest[other]}."
        )
    if wrong:
        bonus = f", and {race.free_bonus} is added to one score" if race.free_bonus else ""
        sentences.append(
            f"Each pair shares one roll and the race's modifier, up to {content.rolls.most_shift} "
            f"points may move within it{bonus}."
        )
    keys = [given[name][0] for name in changed if name in given]
    pointer = pointer_to("build", "attributes", *keys[: len(wrong) == 1 and not absent])
    fix = character.patch(_set_starting(character, changed), [], "attributes")
    character.findings.error("ability_scores", pointer, " ".join(sentences), fix, race.origin)


def _fault_range(character: Character, name: str, score: int) -> None:
    """The fix undoes the cause, raises or years, and only then touches the starting score."""
    changes: Patch = []
    removals: list[Place] = []
    pointers = []
    excess = score - max(LOWEST_SCORE, min(score, HIGHEST_SCORE))
    for field in ("xp_raises", "bp_raises"):
        key, points = character.numbers[field].get(name, ("", 0))
        if excess > 0 and points:
            pointers.append(pointer_to("build", field, key))
            if points > excess:
                changes.append(replace(pointers[-1], points - excess))
            else:
                removals.append((field, key))
            excess -= min(points, excess)
    loss = character.content.aging.loss
    if excess < 0 and name in PHYSICAL and character.years * loss:
        younger = min(character.years, -(excess // loss))
        pointers.append("/build/age")
        changes.append(replace("/build/age", character.race.prime_age + character.years - younger))
        excess = min(0, excess + younger * loss)
    if excess:
        changes += _set_starting(character, {name: character.starting[name] - excess})
        pointers.append(changes[-1]["path"])
    message = f"{name} comes to {score}; it must lie from {LOWEST_SCORE} to {HIGHEST_SCORE}."
    fix = character.patch(changes, removals, *character.numbers)
    character.findings.error("ability_range", pointers[0], message, fix)

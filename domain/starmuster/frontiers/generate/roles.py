"""Starting scores, age and PSAs as the dice and a role would have them."""

from collections.abc import Sequence

from starmuster.core.stream import Stream
from starmuster.frontiers.content.entries import PAIRS, Psa, Race, Role
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.rules.prices import profession_of
from starmuster.frontiers.rules.scores import Scores, unshifted

_YEARS_PAST_PRIME = (0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12)
_XP_IN_A_YEAR = 12
_MOST_VETERAN_YEARS = 12
# As a power: a roll a tenth higher makes a role that needs it about twice as likely.
_PULL_OF_A_ROLL = 7
# In halves of the largest shift.
_TOWARDS_A_ROLE = (0, 1, 1, 2)
_FOR_NO_REASON = (-1, 0, 0, 0, 0, 1)


def natural_years(earned_xp: int, stream: Stream) -> int:
    return stream.pick(_YEARS_PAST_PRIME) + min(earned_xp // _XP_IN_A_YEAR, _MOST_VETERAN_YEARS)


def liked_shift(pair: int, role: Role, content: FrontiersContent, stream: Stream) -> int:
    """Points to move to the pair's first score from its second."""
    first, second = PAIRS[pair]
    leaning = (first in role.attributes) - (second in role.attributes)
    halves = leaning * stream.pick(_TOWARDS_A_ROLE) if leaning else stream.pick(_FOR_NO_REASON)
    return int(halves * content.rolls.most_shift / 2)


def cast(
    roles: Sequence[Role], content: FrontiersContent, stream: Stream
) -> tuple[Role, list[int]]:
    """A role, and a roll for each pair that suits it more often than not.

    Where there is a choice of role, the role follows the dice, which keep their true odds.
    """
    rolls = [content.score_by_roll[stream.below(100)] for _ in PAIRS]
    if len(roles) == 1:
        pair = roles[0].main_pair
        rolls[pair] = max(rolls[pair], content.score_by_roll[stream.below(100)])
        return roles[0], rolls
    pulls = [roll**_PULL_OF_A_ROLL for roll in rolls]
    weights = [role.weight * pulls[role.main_pair] for role in roles]
    return stream.weighted(roles, weights), rolls


def natural_scores(
    rolls: list[int], race: Race, role: Role, content: FrontiersContent, stream: Stream
) -> Scores:
    scores = {}
    for pair, (first, second) in enumerate(PAIRS):
        one, other = unshifted(race, pair, rolls[pair], role.attributes[0])
        shift = liked_shift(pair, role, content, stream)
        scores[first], scores[second] = one + shift, other - shift
    return scores


def role_psas(
    role: Role,
    held: Sequence[Psa],
    profession: str | None,
    content: FrontiersContent,
    stream: Stream,
) -> list[Psa]:
    """What is held, the role's first PSA, then its others with the earlier ones likelier."""
    slots, psas = content.budgets.psa_slots, list(held)
    first, *others = [content.psas[name] for name in role.psas]
    if others and stream.chance(1, 2):
        others.insert(1, others.pop(stream.below(len(others))))
    if others and stream.chance(1, 4):
        others.insert(0, others.pop(stream.below(len(others))))
    liked = [first, *others]
    if profession:
        of = content.profession_of
        for psa in [*liked, *stream.sample(content.psas.entries, len(content.psas))]:
            short = profession_of(psas, content)[0] != profession
            if short and of[psa] == profession and psa not in psas and len(psas) < slots:
                psas.append(psa)
    for psa in liked:
        if len(psas) < slots and psa not in psas:
            psas.append(psa)
            if profession and profession_of(psas, content)[0] != profession:
                psas.pop()
    return psas

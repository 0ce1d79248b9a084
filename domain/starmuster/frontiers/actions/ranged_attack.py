"""One shot or a burst, by the house rules' ranged combat."""

from starmuster.core.ruleset import Action
from starmuster.frontiers.rules.attacks import resolve_attack
from starmuster.frontiers.schemas.ranged_attack import FrontiersAttack, FrontiersAttackRequest

ACTION = Action(
    name="ranged-attack",
    summary="Resolve a ranged attack",
    description=(
        "Rolls each shot to hit, adds damage dice for the roll's tens digit, finds the location "
        "from its ones digit, and gives the STA lost, the wound and the target's running "
        "penalties. Bring your own dice, or send a seed."
    ),
    request_type=FrontiersAttackRequest,
    answer_type=FrontiersAttack,
    example={
        "chance": 32,
        "weapon": "Gyrojet Pistol",
        "rolls": [29, 37, 8],
        "damage_rolls": [18, 10],
        "target": {"stamina": 45},
    },
    run=lambda book, request: resolve_attack(request, book.content),
)

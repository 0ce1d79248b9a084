"""Seeded random options, requests and builds, for the property tests."""

from itertools import permutations

from tests.starfarer.helpers import BOOK, SKILLS_FIRST, label, skill

CONTENT = BOOK.content
ORDERS = [list(order) for order in permutations(SKILLS_FIRST)]
ATTRIBUTES = list(CONTENT.attributes.by_name)
SKILLS = [(s, category) for s in CONTENT.skills for category in s.categories or [None]]
ARCHETYPES = [t.name for t in CONTENT.templates if t.kind == "archetype"]


def some(rng, chances):
    """Each field with its chance of being there."""
    return {name: make() for name, (chance, make) in chances.items() if rng.random() < chance}


def random_options(rng):
    return some(
        rng,
        {
            "limiting_counts_free_levels": (0.25, lambda: False),
            "half_pool_cap": (0.25, lambda: True),
            "psionics": (0.25, lambda: False),
            "damage_rounding": (0.25, lambda: "up"),
            "allowed_priorities": (0.3, lambda: rng.sample(ORDERS, rng.randint(1, 2))),
            "template_required": (0.15, lambda: True),
            "required_templates": (0.1, lambda: [rng.choice(ARCHETYPES)]),
        },
    )


def random_request(rng):
    def min_skills():
        chosen = rng.sample(SKILLS, rng.randint(1, 5))
        return {
            f"{entry.name} ({category})" if category and rng.random() < 0.7 else entry.name: (
                rng.randint(1, 9)
            )
            for entry, category in chosen
        }

    return some(
        rng,
        {
            "seed": (1, lambda: rng.randrange(10**9)),
            "options": (0.6, lambda: random_options(rng)),
            "proficiency_level": (0.7, lambda: rng.randint(5, 20)),
            "name": (0.1, lambda: "Ila Norr"),
            "gender": (0.2, lambda: rng.choice(["female", "male", "none"])),
            "role": (0.4, lambda: rng.choice(list(CONTENT.roles.by_name))),
            "race": (0.3, lambda: rng.choice(list(CONTENT.races.by_name))),
            "templates": (0.25, lambda: [rng.choice(list(CONTENT.templates.by_name))]),
            "min_age": (0.2, lambda: rng.randint(10, 80)),
            "max_age": (0.2, lambda: rng.randint(10, 90)),
            "min_attributes": (
                0.4,
                lambda: {n: rng.randint(3, 10) for n in rng.sample(ATTRIBUTES, rng.randint(1, 3))},
            ),
            "min_skills": (0.5, min_skills),
        },
    )


def constraints_of(document):
    """Every constraint that a generated character meets, each as tight as it can be."""
    sheet = document["sheet"]
    return {
        "name": sheet["name"],
        "race": sheet["race"],
        "role": sheet["role"],
        **({"gender": sheet["gender"]} if "gender" in sheet else {}),
        "min_age": sheet["age"],
        "max_age": sheet["age"],
        "templates": sheet["templates"],
        "min_attributes": sheet["attributes"],
        "min_skills": {label(s): s["level"] for s in sheet["skills"] + sheet["psionics"]},
    }


def _skills(rng):
    def one(entry, category):
        names = [*entry.specializations, *entry.categories.get(category, ()), "Odd Corner"]
        chosen = rng.sample(names, min(len(names), rng.choice([0, 0, 0, 1, 2])))
        banked = {"banked": rng.randint(0, 8)} if rng.random() < 0.2 else {}
        specializations = {name: rng.randint(0, 4) for name in chosen}
        category = category if rng.random() < 0.95 else None
        return skill(entry.name, rng.randint(0, 9), category, specializations, **banked)

    listed = [one(*rng.choice(SKILLS)) for _ in range(rng.randint(1, 12))]
    if rng.random() < 0.2:
        limit = rng.choice(["RES", "Stealth", "Xenobotany", "Nothing"])
        listed.append(skill("Xenobotany", rng.randint(1, 11), limited_by=limit))
    if rng.random() < 0.2:
        listed.append(skill("Knowledge", rng.randint(0, 5), "Home Planet"))
    return listed


def _psionics(rng):
    def one(name):
        uses = [u.name for u in CONTENT.psionic_specializations if u.psionic == name]
        chosen = rng.sample([*uses, "Unheard Of"], rng.randint(0, 2))
        return skill(name, rng.randint(0, 7), None, {use: rng.randint(1, 4) for use in chosen})

    return [one(rng.choice(list(CONTENT.psionics.by_name))) for _ in range(rng.randint(1, 2))]


def _traits(rng, catalog, most):
    def one():
        if rng.random() < 0.1:
            return {"name": f"Homebrew {rng.randint(1, 3)}"} | some(
                rng, {"cost": (0.8, lambda: rng.randint(0, 40))}
            )
        entry = rng.choice(catalog.entries)
        return {"name": entry.name} | some(
            rng,
            {
                "level": (0.5, lambda: rng.randint(1, entry.max_level + 1)),
                "subject": (0.2, lambda: rng.choice(["this", "that"])),
                "cost": (0.05, lambda: rng.randint(0, 20)),
            },
        )

    return [one() for _ in range(rng.randint(1, most))]


def _event(rng):
    entry, category = rng.choice(SKILLS)
    named = {"skill": entry.name} | ({"category": category} if category else {})
    return rng.choice(
        [
            {"event": "award", "amount": rng.randint(0, 40)},
            {"event": "spend", **named},
            {"event": "spend", **named, "level": rng.randint(1, 11)},
            {"event": "spend", **named, "specialization": "Judo"},
            {"event": "spend", "attribute": rng.choice(ATTRIBUTES)},
            {"event": "spend", "psionic": "Telepathy"},
            {"event": "bank", "skill": "Computer", "amount": rng.randint(1, 9)},
            {"event": "gain", "perk": rng.choice(list(CONTENT.perks.by_name))},
            {"event": "lose", "flaw": rng.choice(list(CONTENT.flaws.by_name))},
            {"event": "damage", "amount": rng.randint(0, 30), "location": "head"},
            {"event": "heal", "amount": 5},
            {"event": "karma", "amount": rng.randint(-5, 5)},
            {"event": "credits", "amount": rng.randint(-9000, 500)},
        ]
    )


def random_build(rng):
    """Usually illegal, in several ways at once."""
    return some(
        rng,
        {
            "proficiency_level": (0.7, lambda: rng.choice([4, 5, 5, 6, 8, 10, 12, 20, 21])),
            "priorities": (0.6, lambda: rng.choice([*ORDERS, ["skills"]])),
            "age": (0.3, lambda: rng.randint(5, 60)),
            "templates": (
                0.4,
                lambda: rng.choices([*CONTENT.templates.by_name, "Nobody"], k=rng.randint(1, 3)),
            ),
            "attributes": (
                0.8,
                lambda: {
                    n: rng.randint(0, 11) for n in rng.sample([*ATTRIBUTES, "str", "Luck"], 4)
                },
            ),
            "skills": (0.9, lambda: _skills(rng)),
            "psionics": (0.3, lambda: _psionics(rng)),
            "abilities": (0.5, lambda: _traits(rng, CONTENT.abilities, 5)),
            "perks": (0.6, lambda: _traits(rng, CONTENT.perks, 7)),
            "flaws": (0.6, lambda: _traits(rng, CONTENT.flaws, 8)),
            "karma_bought": (0.3, lambda: rng.randint(0, 9)),
            "free_vehicle": (0.1, lambda: rng.choice(["ge", "Starship"])),
            "play": (0.2, lambda: [_event(rng) for _ in range(rng.randint(1, 8))]),
        },
    )


def random_base(rng, build):
    """Part of a legal build."""
    base = {field: value for field, value in build.items() if rng.random() < 0.5}
    base["proficiency_level"] = build["proficiency_level"]
    for field, value in base.items():
        if field in ("skills", "abilities", "perks", "flaws"):
            base[field] = [entry for entry in value if rng.random() < 0.6]
        elif field == "attributes":
            base[field] = {name: level for name, level in value.items() if rng.random() < 0.4}
    base.pop("gear", None)
    return base

"""Campaigns in which a little of everything has happened."""

from tests.campaigns.helpers import EXAMPLE_PACK, ODD_TEXT, Table, at, edited, example, finding


def played_campaign(client, ruleset):
    table = Table(client, ruleset, description=ODD_TEXT)
    gm, player = table.gm, table.player
    own = example(ruleset, gear=[{"name": "Heirloom", "cost": 0}]) | {"meta": {"note": ODD_TEXT}}
    hero = table.add(player, own, tag="crew")
    gm.post(at(hero, "/approvals"), {"finding": finding(hero, "custom_entry")["id"]})
    gm.accept(hero)
    player.save(hero, edited(hero, name="Hero"))
    gm.post(f"{table.path}/ledger", {"event": "credits", "amount": 40, "reason": "Pay"})
    player.record(hero, "credits", amount=-15)
    if ruleset == "frontiers":
        gm.post(f"{table.path}/packs", EXAMPLE_PACK.read_bytes())
    made = gm.post(f"{table.path}/generate", {"seed": "a", "count": 2})["items"]
    gm.delete(at(made[0]))
    gm.delete(f"{table.path}/keys/{table.rival.member}")
    return table


def all_that_shows(caller, campaign):
    """Everything that can be read of a campaign with no rule applied."""
    path = f"/v1/campaigns/{campaign}"
    listed = caller.everything(f"{path}/characters", documents=True)
    settings = caller.get(path)
    return {
        "campaign": {k: v for k, v in settings.items() if k not in _OF_THIS_SERVER},
        "packs": [
            caller.get(f"{path}/packs/{p['id']}") for p in caller.everything(f"{path}/packs")
        ],
        "members": [m | {"has_key": None} for m in caller.everything(f"{path}/keys")],
        "characters": listed,
        "deleted": caller.everything(f"{path}/characters", deleted=True, documents=True),
        "tagged": caller.everything(f"{path}/characters", tag="crew", name="her"),
        "approvals": [caller.get(at(each, "/approvals")) for each in listed],
        "revisions": [
            caller.get(at(each, f"/revisions/{number}"))
            for each in listed
            for number in range(1, each["revision"] + 1)
        ],
    }


_OF_THIS_SERVER = ("revision", "updated_at", "latest_content", "you")

import pytest

from starmuster import RULESET_IDS, InvalidInput, Pack, rulebook

TOWEL = {"name": "Towel", "category": "tool", "cost": 1}


@pytest.fixture(params=RULESET_IDS)
def ruleset(request):
    return request.param


def with_pack(ruleset, **content):
    return rulebook(ruleset, [Pack.of({"name": "mine", "ruleset": ruleset, **content})])


def test_a_pack_adds_changes_and_removes_under_its_own_name(ruleset):
    built_in = rulebook(ruleset).content
    first = built_in.gear.entries[0]
    changed = {"name": first.name.upper(), "cost": first.cost + 7}
    book = with_pack(ruleset, gear=[TOWEL, changed], remove={"crews": ["Patrol"]})
    gear = book.content.gear
    assert (gear["Towel"].origin, gear[first.name].origin) == ("mine", "mine")
    assert (gear[first.name].cost, gear[first.name].category) == (first.cost + 7, first.category)
    assert "patrol" not in book.content.crews and "patrol" in built_in.crews
    assert book.generate()["packs"][0]["name"] == "mine"


def test_a_pack_cannot_pass_its_numbers_off_as_printed(ruleset):
    book = with_pack(ruleset, gear=[TOWEL | {"origin": "printed"}])
    assert book.content.gear["Towel"].origin == "mine"
    with pytest.raises(InvalidInput, match="built-in origin"):
        Pack.of({"name": "Printed", "ruleset": ruleset})


@pytest.mark.parametrize(
    ("content", "pointer", "says"),
    [
        ({"gear": [TOWEL, {"name": "Hat", "category": "x", "cost": -1}]}, "/gear/1/cost", "0"),
        ({"gear": [TOWEL | {"damge": "1d6"}]}, "/gear/0/damge", "damage"),
        ({"gear": [TOWEL, TOWEL | {"name": "towel"}]}, "/gear/1", "twice"),
        ({"gear": [7]}, "/gear/0", "name"),
        ({"gear": TOWEL}, "/gear", "list"),
        ({"geer": []}, "/geer", "gear"),
        ({"remove": {"gear": ["Towel"]}}, "/remove/gear/0", "Towel"),
        ({"remove": {"rules": ["duplicate"]}}, "/remove/rules", "cannot"),
        ({"name_styles": [{"name": "Human", "looks": ["{tail}"]}]}, "/name_styles/0", "tail"),
    ],
)
def test_a_fault_points_into_the_pack(ruleset, content, pointer, says):
    with pytest.raises(InvalidInput) as raised:
        with_pack(ruleset, **content)
    [error] = raised.value.errors
    assert error["pointer"] == pointer and says in error["detail"]


def test_toml_as_windows_saves_it_is_the_same_pack_as_json():
    toml = '\ufeffname = "mine"\r\nruleset = "tyconian"\r\nversion = 2\r\n'.encode()
    assert Pack.from_toml(toml) == Pack.from_json(
        b'{"name":"mine","ruleset":"tyconian","version":"2"}'
    )


def test_a_pack_past_the_size_limit_is_refused_unread():
    with pytest.raises(InvalidInput, match="1,000,000 bytes"):
        Pack.from_toml(b"[" * 1_000_001)

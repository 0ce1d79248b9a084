import pickle

import pytest

from starmuster.core.errors import InvalidInput, MalformedInput, StarmusterError, Unsatisfiable


@pytest.mark.parametrize(
    "error",
    [
        StarmusterError("Plain."),
        InvalidInput.at("/race", "There is no such race."),
        MalformedInput.at("", "This is not JSON."),
        Unsatisfiable("These clash.", "/min_age", "/max_age"),
    ],
)
def test_an_error_survives_pickling_with_later_changes(error):
    error.detail = f"Member 2: {error.detail}"
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy)) == (type(error), str(error))
    assert (copy.detail, copy.errors) == (error.detail, error.errors)

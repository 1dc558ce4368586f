"""The helper with which tests ask for a compiler."""

import pytest

from support.compilers import needs


@pytest.mark.parametrize("setting, ending", [("", pytest.skip), ("1", pytest.fail)])
def test_a_missing_compiler_is_named_and_fails_only_with_all(monkeypatch, setting, ending):
    monkeypatch.setenv("MAZED_TEST_ALL", setting)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="cobalt") as raised:
        needs("sh", "cobalt")
    assert raised.type is ending.Exception

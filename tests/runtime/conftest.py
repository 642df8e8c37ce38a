import pytest
from support import rulebook, skirmish


@pytest.fixture(scope="module")
def rules():
    with rulebook(skirmish.TEXT) as compiled:
        yield compiled

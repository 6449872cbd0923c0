import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside_data():
    """The folder of real games and maps, which belong to others and are not in the project."""
    folder = os.environ.get("ROBOLEARN_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("ROBOLEARN_TEST_DATA does not name the folder of real games and maps")
    return Path(folder)

import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _endgames_in_a_temporary_folder(tmp_path_factory):
    """`play` and `analyse` build databases, which must never land in the user's data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHECKERS_ENDGAMES", str(tmp_path_factory.mktemp("endgames")))
        yield


@pytest.fixture(autouse=True)
def _no_width_from_the_shell(monkeypatch):
    """Commands wrap their text to COLUMNS, which would break the phrases that tests look for."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture
def command():
    """Runs `checkers` as a user would."""

    def run(*arguments, **options):
        return subprocess.run(
            [sys.executable, "-m", "checkers", *map(str, arguments)],
            capture_output=True,
            text=True,
            check=False,
            **{"timeout": 300, **options},
        )

    return run

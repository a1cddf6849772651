import signal

import pytest


@pytest.fixture(autouse=True, scope="session")
def heed_ctrl_c():
    """A shell's background job starts with Ctrl+C ignored, and the tests that press it would never end."""
    signal.signal(signal.SIGINT, signal.default_int_handler)

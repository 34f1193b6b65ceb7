import os

from hypothesis import settings

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # In each of the many Pythons that the tests start, the rest would only spin.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a browser test often waits."""
    return os.cpu_count() + 1

import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI sets HON_NO_SKIPS, so that a missing program cannot hide a fault."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("HON_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"HON_NO_SKIPS is set. {report.longrepr[2]}"
    return report

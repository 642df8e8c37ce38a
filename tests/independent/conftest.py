from collections import Counter


def pytest_terminal_summary(terminalreporter):
    """With -v, says how much the tests of this folder covered."""
    totals = {}
    for report in terminalreporter.getreports("passed"):
        for name, tally in report.user_properties:
            totals.setdefault(name, Counter()).update(tally)
    for name, total in totals.items() if terminalreporter.verbosity > 0 else ():
        terminalreporter.line(f"{name}: " + ", ".join(f"{n:,} {it}" for it, n in total.items()))

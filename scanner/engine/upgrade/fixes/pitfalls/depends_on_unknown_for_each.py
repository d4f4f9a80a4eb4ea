from scanner.engine.upgrade.fixes.repairs import Case, Repair
from scanner.engine.upgrade.fixes.waits import without_waits

READS_PLANS = True


def repair(case: Case) -> Repair:
    return without_waits(case, [case.finding.location])

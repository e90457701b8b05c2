"""What every feature's routes share: the guard, refusals, limits, addresses and pages."""

"""The sound search of `sage` and the coach, with the belief network at its leaves."""

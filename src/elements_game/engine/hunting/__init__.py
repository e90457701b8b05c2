"""The search of `master`: a deep, narrow tree against an opponent with the networks' habits."""

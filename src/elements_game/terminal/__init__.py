"""Play and reports in the terminal, line by line, so that pipes and screen readers follow."""

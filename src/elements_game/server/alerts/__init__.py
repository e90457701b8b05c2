"""Tell players by Web Push that a match waits for them."""

"""Players with no account: who they are, their seats, their ratings and their history."""

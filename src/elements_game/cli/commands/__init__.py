"""One thin module for each command. Its function `command` is what Typer runs."""

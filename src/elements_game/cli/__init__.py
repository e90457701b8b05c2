"""The `elements` command."""

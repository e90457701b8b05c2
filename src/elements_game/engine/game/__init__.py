"""The rules in compiled form: positions, dealing, batches and stakes."""

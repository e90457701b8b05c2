"""The record file: its writer, and a reader for records as people type them."""

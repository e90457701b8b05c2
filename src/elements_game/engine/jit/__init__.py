"""Compiling for this machine and for WebAssembly, the cache of machine code, and vectors."""

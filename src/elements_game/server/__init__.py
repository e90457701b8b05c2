"""The server, in a folder for each feature. Its public face is HTTP."""

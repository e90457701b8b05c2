"""The server: routes, the match service and the store. Its public face is HTTP."""

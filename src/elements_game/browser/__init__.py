"""The back end of the site without a server. It runs in the browser's worker, under Pyodide."""

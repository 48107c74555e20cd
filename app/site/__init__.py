"""The playground as a folder of files, for a host that runs no code.

`build` writes it. `packages` fetches what it needs, `engine` packs that for the browser, and `pages` renders
the HTML. In the browser, `worker` answers the page's requests with the server's own routes.
"""

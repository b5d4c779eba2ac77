"""Tables, their storage, and the HTTP and WebSocket server. `static/` is the browser client.

A move travels one way: `commands` → `Table.play` → `Game.play` → `store` → `states` → a socket.
Nothing slow runs on the event loop: `database` and `computer` have threads, and `jobs` processes.
"""

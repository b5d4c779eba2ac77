"""HTTP and WebSocket routes, as docs/protocol.md describes them. `app.ROUTERS` lists them."""

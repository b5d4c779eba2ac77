"""The messages between a table and its clients, as docs/protocol.md describes them."""

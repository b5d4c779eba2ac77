"""A value network, and the planning on top of it. docs/network.md describes them."""

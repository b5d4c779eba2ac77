"""The Workshop page's routes. The slow part of each is in `work`, and runs as a queued job."""

"""The server that browsers play on."""

from tests.web.servers import Server


def roomy_server(folder, *options):
    """Tests click far faster than people do, and all from one address."""
    limits = ["messages_per_second=1000", "requests_per_second=5000", "thinking_ms=50"]
    limits += ["messages_per_address=5000", "tables_per_hour=5000"]
    return Server(folder, *options, *(f"--limit={limit}" for limit in limits))

import pytest

from robolearn.racetrack import Client, PracticeServer


@pytest.fixture
def server():
    with PracticeServer() as running:
        yield running


@pytest.fixture
def connect(server):
    """Makes a client of the practice server for a player."""
    clients = []

    def client_of(player, kind=Client):
        clients.append(kind(server.url, player.id, player.key, timeout=120))
        return clients[-1]

    yield client_of
    for client in clients:
        client.close()

"""These tests need a throwaway server in CREDENCE_URL and CREDENCE_KEY. `npm test` starts one."""

import asyncio
import inspect
import uuid

import pytest

from credence_client import AsyncCredence, Credence


class Awaited:
    """Drives an AsyncCredence from a plain test, so that each test covers both clients."""

    def __init__(self, **options):
        self.loop = asyncio.new_event_loop()
        self.client = AsyncCredence(**options)

    def __getattr__(self, name):
        method = getattr(self.client, name)
        assert inspect.iscoroutinefunction(method)
        return lambda *args, **kwargs: self.loop.run_until_complete(method(*args, **kwargs))

    def iterate(self, **filters):
        async def collect():
            return [memory async for memory in self.client.iterate(**filters)]

        return self.loop.run_until_complete(collect())

    def close(self):
        self.aclose()
        self.loop.close()


@pytest.fixture(params=[Credence, Awaited], ids=["sync", "async"])
def connect(request):
    clients = []

    def open_client(**options):
        clients.append(request.param(**options))
        return clients[-1]

    yield open_client
    for client in clients:
        client.close()


@pytest.fixture
def store():
    return f"test-{uuid.uuid4().hex}"


@pytest.fixture
def admin(connect, store):
    client = connect(store=store)
    client.request(
        "POST", "/v1/stores", json={"name": store, "confidence_floor": 0.5, "on_below_floor": "hold"}
    )
    return client


@pytest.fixture
def make_key(admin, store):
    def make(**settings):
        key = {"name": "bot", "role": "agent", "store": store, **settings}
        return admin.request("POST", "/v1/keys", json=key)["secret"]

    return make


@pytest.fixture
def agent(connect, make_key, store):
    return connect(key=make_key(), store=store, subject="ana")

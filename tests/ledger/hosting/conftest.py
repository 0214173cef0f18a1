from tests.ledger.store.conftest import (  # noqa: F401
    direct,
    file,
    fill,
    held,
    place,
    pooled,
    pooler,
    schema,
    server,
)

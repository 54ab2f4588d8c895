from uuid import uuid4

import pytest

from letopis.api.http.problems import RateLimited
from letopis.api.http.rates import RateLimit


def test_a_spent_token_is_told_how_long_to_wait_and_then_goes_on():
    now = [0.0]
    limit, token = RateLimit(6, lambda: now[0]), uuid4()
    for _ in range(6):
        limit.spend(token)
    with pytest.raises(RateLimited) as caught:
        limit.spend(token)
    assert caught.value.extension.retry_after == 10

    now[0] = 10
    limit.spend(token)
    with pytest.raises(RateLimited):
        limit.spend(token)

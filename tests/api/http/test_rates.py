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


def test_a_script_with_no_token_leaves_its_venue_half_of_the_rate():
    limit = RateLimit(3, lambda: 0)
    for agent in (b"curl", b"Safari"):
        for _ in range(3 * 20):
            limit.spend_as_stranger("10.0.0.1", agent)
        for _ in range(100):
            with pytest.raises(RateLimited):
                limit.spend_as_stranger("10.0.0.1", agent)
    with pytest.raises(RateLimited):
        limit.spend_as_stranger("10.0.0.1", b"another name")
    limit.spend_as_stranger("10.0.0.2", b"curl")
    limit.spend(uuid4())


def test_a_limit_of_zero_lifts_the_rate_with_no_token_too():
    limit = RateLimit(0, lambda: 0)
    for _ in range(60_001):
        limit.spend_as_stranger("10.0.0.1", b"curl")

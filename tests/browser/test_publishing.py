"""The smoke test that stands between a build and its publishing."""

import pytest

from tests.smoke import try_site


def test_the_smoke_test_passes_a_whole_site_and_stops_a_broken_one(site, visit):
    try_site(visit("about:blank", wait=False), site.url)
    site.rules["/id3py-1"] = "fail"
    with pytest.raises(AssertionError, match="Python could not be loaded"):
        try_site(visit("about:blank", wait=False), site.url)

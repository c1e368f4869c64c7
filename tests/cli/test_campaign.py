import json

from tests.content.campaigns.samples import campaign_file


def test_the_bundled_campaigns_are_listed(rabble):
    status, out, _ = rabble("campaign", "--list", "--json")
    assert not status and json.loads(out)[0] == {"id": "lantern_road", "name": "The Lantern Road"}


def test_the_computer_plays_a_users_file_through(rabble, tmp_path):
    status, out, _ = rabble("campaign", str(campaign_file(tmp_path, chapters=2)), "--auto", "recruit", "--json")
    result = json.loads(out)
    assert not status and len(result["battles"]) == 2 and result["won"] == result["battles"][-1]["won"]


def test_an_unknown_campaign_is_bad_input(rabble):
    status, _, errors = rabble("campaign", "lantern_rode", "--auto", "recruit")
    assert status == 2 and "did you mean 'lantern_road'?" in errors

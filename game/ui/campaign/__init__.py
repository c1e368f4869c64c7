"""The screens of a campaign, and its chronicle: see docs/campaigns.md."""

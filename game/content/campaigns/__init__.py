"""Campaigns: an army that goes on from battle to battle. See docs/campaigns.md."""

"""Generating characters straight into a campaign, all or nothing."""

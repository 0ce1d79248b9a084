"""The open routes, which need no key and store nothing. Each ruleset gets one router."""

"""The JSON shapes of Frontiers: builds, sheets, options, requests and events."""

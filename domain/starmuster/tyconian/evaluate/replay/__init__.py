"""Plays a recorded life through the lifepath, and says where it breaks the rules."""

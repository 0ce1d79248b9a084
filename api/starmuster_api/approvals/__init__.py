"""The GM's sign-off: accepting a character, and approving or waiving its findings."""

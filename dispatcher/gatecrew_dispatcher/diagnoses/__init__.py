"""The leader looks into failures and blockers, and proposes what to do about them."""

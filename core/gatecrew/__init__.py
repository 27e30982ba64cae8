"""What the dispatcher, the leader and the workers share."""

"""What each sender's hooks say, as news."""

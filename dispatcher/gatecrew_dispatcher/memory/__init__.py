"""What the team remembers: the noticeboard, briefings, news for each person, and lessons."""

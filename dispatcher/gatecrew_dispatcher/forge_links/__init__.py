"""Which repository on which forge a project belongs to, and what it makes of the news from there."""

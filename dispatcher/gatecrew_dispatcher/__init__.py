"""The API, the rules, the database, the scheduler and the merge queue."""

"""GitHub, GitLab, Gitea and Gitee, each a thin adapter onto one kind of news and one client. No database."""

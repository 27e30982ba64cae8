"""Every command with its module and summary, so that the help imports none and a command imports only its own."""

SECTIONS: dict[str, dict[str, tuple[str, str]]] = {
    "Getting started": {
        "demo": ("commands.demo", "Walk through a small project, with no model key."),
        "serve": ("serving", "Serve the API, with the leader and an embedded worker."),
        "setup": ("commands.account", "Create the first admin from the one-time link."),
        "login": ("commands.account", "Sign in to a server."),
        "doctor": ("commands.doctor", "Check git, sandbox, database, broker and model."),
        "eval": ("evaluation.command", "Measure a model on small jobs with hidden tests."),
    },
    "In your repository": {
        "change": ("commands.change", "Have a small change made to the checked-out branch."),
        "fetch": ("commands.change", "Bring the result here, as a new branch."),
    },
    "Running a project": {
        "create": ("commands.beginning", "Create a project from a brief."),
        "use": ("commands.beginning", "Choose the project that later commands mean."),
        "start": ("commands.beginning", "Start a stage that is ready or has failed."),
        "status": ("commands.progress", "Show the gates, the tasks and what to do next."),
        "inbox": ("commands.progress", "List what waits for you in all projects."),
        "watch": ("commands.progress", "Follow the work live, until it needs you."),
    },
    "Reviewing": {
        "review": ("commands.leading", "Go through each decision as it comes."),
        "show": ("commands.reading", "Read a stage's document, or a task."),
        "diff": ("commands.reading", "Read what a task or a document's version changes."),
        "steps": ("commands.reading", "Read what an agent said and did."),
        "edit": ("commands.deciding", "Edit a stage's document."),
        "approve": ("commands.deciding", "Approve the document or task that you read."),
        "reject": ("commands.deciding", "Send a document or task back with comments."),
        "recheck": ("commands.deciding", "Run a stage's checks again."),
    },
    "Results": {
        "preview": ("groups.preview", "Run a checked commit, and see it in a browser."),
        "clone": ("commands.delivery", "Clone the project's repository."),
        "package": ("commands.delivery", "Download a delivery and verify its checksum."),
        "requirements": ("commands.records", "List the requirements and the tests that prove them."),
        "events": ("commands.records", "Read the audit trail."),
        "usage": ("commands.records", "Show tokens and cost."),
    },
    "Managing": {
        "project": ("groups.project", "Projects, their checks, members and files."),
        "iteration": ("groups.iteration", "Ask for more; pause, resume or abandon work."),
        "upload": ("groups.upload", "Files that go with the brief."),
        "task": ("groups.task", "Add, change, retry or take over tasks."),
        "provider": ("groups.provider", "Model providers and their keys."),
        "model": ("groups.model", "Models, and the roles that use them."),
        "budget": ("groups.budget", "Limits on spending, and the plan's estimate."),
        "role": ("groups.role", "The team's roles and their instructions."),
        "user": ("groups.user", "People's accounts, for admins."),
        "token": ("groups.token", "Your API tokens."),
        "password": ("commands.account", "Change your password."),
        "logout": ("commands.account", "Sign out, and revoke the stored token."),
        "workers": ("commands.records", "List the workers and how busy they are."),
        "worker": ("serving", "Run a separate worker."),
    },
}
_UNLISTED = {"git-credential": ("commands.delivery", "Give git the token for a clone.")}
COMMANDS = {name: entry for section in (*SECTIONS.values(), _UNLISTED) for name, entry in section.items()}

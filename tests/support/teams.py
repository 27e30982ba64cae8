"""An admin shaping the org chart."""

from support.model import planned


class Team:
    def __init__(self, admin):
        self.admin = admin
        self._before = self.roles()
        self._skills_before = self.skills()

    def roles(self):
        return {role["name"]: role for role in self.admin.items("/api/roles")}

    def skills(self):
        return {skill["name"]: skill for skill in self.admin.items("/api/skills")}

    def id(self, name):
        return self.roles()[name]["id"]

    def path(self, name, action=""):
        return f"/api/roles/{self.id(name)}/{action}".rstrip("/")

    def leads(self):
        """Of each role that is not built in."""
        roles = self.roles()
        names = {role["id"]: name for name, role in roles.items()}
        return {name: names[role["parent_id"]] for name, role in roles.items() if not role["built_in"]}

    def add(self, name, under="leader", **settings):
        return self.admin.post("/api/roles", name=name, parent_id=self.id(under), **settings)

    def three_levels(self):
        """The leader, then payments, then its members."""
        self.add("payments", purpose="Billing")
        self.add("api", under="payments", purpose="Endpoints", instructions="Version every route.")
        self.add("database", under="payments", purpose="Schemas")

    def at_work(self, model, role, **project):
        """A project whose one task, T1, a person has given to this role."""
        model.plan = [planned("T1")]
        started = self.admin.new_change(**project).reach(5)
        self.admin.patch(started.task_path("T1"), role=role)
        return started.coding()

    def calls(self, project):
        return self.admin.items(project.task_path("T1", "calls"))

    def change(self, role, /, **change):
        return self.admin.patch(self.path(role), **change)

    def restore(self):
        """The shared server's chart serves other tests too."""
        kept = (
            "parent_id",
            "instructions",
            "skills",
            "tools",
            "engine",
            "plugin",
            "memory",
            "collapsed",
            "fallback_id",
        )
        for name, role in self.roles().items():
            was = self._before.get(name, role)
            if changed := {field: was[field] for field in kept if role[field] != was[field]}:
                self.change(name, **changed)
            if (role["tier"], role["hosts"]) != (was["tier"], was["hosts"]):
                self.change(name, tier=was["tier"], hosts=was["hosts"])
        for name, role in self.roles().items():
            if name not in self._before:
                self.admin.http.delete(f"/api/roles/{role['id']}")
        for name, skill in self.skills().items():
            if name not in self._skills_before:
                self.admin.delete(f"/api/skills/{skill['id']}")

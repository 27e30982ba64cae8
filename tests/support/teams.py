"""An admin shaping the org chart."""


class Team:
    def __init__(self, admin):
        self.admin = admin
        self._before = self.roles()

    def roles(self):
        return {role["name"]: role for role in self.admin.items("/api/roles")}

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

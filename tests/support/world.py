"""One of everything, made through the API."""

from support.chats import Chat, upload_for_chat
from support.hooks import Hooks
from support.model import does, tool
from support.people import Person
from support.receivers import receiver
from support.server import eventually
from support.skills import skill_md, upload_skill

_YEARLY = {"name": "Year", "brief": "Update the year.", "cron": "0 0 1 1 *"}


class World:
    """A delivered project with a second iteration at its first gate, and the id of one of everything."""

    def __init__(self, admin, model, begin=Person.new_project):
        self.admin, self.owner, self.viewer = admin, admin.new_member(is_admin=True), admin.new_member()
        owner = self.owner
        self.delivered = begin(owner).reach(8)
        self.project = project = self.delivered.next_iteration()
        owner.put(f"{project.path}/members", username=self.viewer.username, role="viewer")
        upload = owner.call("POST", "/api/uploads", data={"project_id": project.id}, files={"file": ("a.txt", b"Hi")})
        owner.patch(project.path, run={"command": "sleep 600"})
        preview = owner.post("/api/previews", project_id=project.id)
        owner.post(f"/api/previews/{preview['id']}/stop")
        model.on("document", 0, does(tool("ask_user", question="Sure?", kind="confirm")))
        project.start(0)
        question = project.answer(project.questions()[0], True)
        stage = project.finish(0)
        eventually(lambda: all(job["status"] == "done" for job in owner.items("/api/jobs", project_id=project.id)))
        provider = owner.post("/api/providers", base_url=model.url)
        saved = owner.post("/api/models", provider_id=provider["id"], name="scripted")
        assignment = owner.put("/api/assignments", model_id=saved["id"], scope="project", project_id=project.id)
        with receiver() as hooks:
            channel = owner.post("/api/channels", project_id=project.id, name="Bot", address=hooks.url)
            sent = owner.post(f"/api/channels/{channel['id']}/test")
            eventually(lambda: owner.get(f"/api/notifications/{sent['id']}")["status"] == "sent")
            owner.patch(f"/api/channels/{channel['id']}", enabled=False)
        hooks = Hooks(project, "github")
        receipt = hooks.label(1, "An issue")
        [revision] = self.delivered.revisions("T1")
        chat = Chat(owner, "Hello")
        chat.reply()
        self.ids = {
            "chat_id": chat.id,
            "chat_upload_id": upload_for_chat(owner, "a.txt", b"Hi"),
            "project_id": project.id,
            "iteration_id": project.iteration_id,
            "stage_id": stage["id"],
            "task_id": self.delivered.task("T1")["id"],
            "revision_id": revision["id"],
            "check_run_id": revision["check_run_id"],
            "job_id": owner.items("/api/jobs", project_id=project.id)[0]["id"],
            "preview_id": preview["id"],
            "channel_id": channel["id"],
            "notification_id": sent["id"],
            "webhook_id": hooks.webhook["id"],
            "hook_id": hooks.webhook["id"],
            "receipt_id": receipt["id"],
            "proposal_id": owner.items("/api/proposals", project_id=project.id)[0]["id"],
            "question_id": question["id"],
            "lesson_id": owner.post("/api/lessons", project_id=project.id, text="Be brief.")["id"],
            "schedule_id": owner.post("/api/schedules", project_id=project.id, **_YEARLY)["id"],
            "upload_id": upload["id"],
            "provider_id": provider["id"],
            "model_id": saved["id"],
            "assignment_id": assignment["id"],
            "token_id": owner.post("/api/tokens", name="ci")["id"],
            "worker_id": next(each["id"] for each in owner.items("/api/agents") if each["actions"]),
            "tool_server_id": admin.post("/api/tool-servers", name=owner.username, command="false")["id"],
            "user_id": owner.id,
            "skill_id": upload_skill(admin, skill_md("of-the-world"))["id"],
            "organisation_id": admin.new_tenant().get("/api/auth/me")["tenant"]["id"],
            "role_id": admin.post("/api/roles/from-template", template="engineer")["roles"][0]["id"],
        }
        self.ids["called_id"] = admin.items("/api/roles")[0]["id"]

    def changes(self):
        """Every change leaves an event."""
        return self.owner.items("/api/events", actor=self.owner.username) + self.project.events()

"""What an agent and the reviewer are shown of the approved documents."""

import re

from gatecrew.agent.design import Design
from gatecrew.jobs.work import Requirement, TaskBrief
from support.model import Answer, does, planned, tool

FILLER = "It keeps its state in one table, and answers every call in JSON. " * 25
TOPICS = ("Invoices", "Shipping", "Refunds", "Accounts", "Catalogue", "Coupons", "Reports", "Search", "Stock")
ARCHITECTURE = f"# Architecture\n\nThe stack is Python.\n\n{FILLER * 2}\n\n" + "".join(
    f"## {topic}\n\n{FILLER}\n\nThe rule of {topic.lower()} is number {number}.\n\n"
    for number, topic in enumerate(TOPICS, 1)
)


def task(title, *requirements):
    served = tuple(Requirement(key=key, text="It works.") for key in requirements)
    return TaskBrief(key="T1", title=title, description="", role="backend", requirements=served)


def test_tasks_share_the_opening_get_their_own_sections_and_can_read_the_rest(admin, model):
    model.on("document", 3, Answer(ARCHITECTURE))
    model.plan = [planned("T1", title="Issue a refund"), planned("T2", title="Add ShippingLabel")]
    for purpose in ("task", "review"):
        model.on(purpose, "T1", does(tool("read_section", number=9), tool("read_section", number=10)))
    project = admin.new_project().coding()
    project.land("T1", "T2")

    for purpose in ("task", "review"):
        (first, second), [other] = model.asked(purpose, "T1"), model.asked(purpose, "T2")
        assert "rule of refunds" in first.text and "rule of shipping" not in first.text
        assert "rule of shipping" in other.text and "rule of refunds" not in other.text
        shared, _ = first.text.split("</approved-architecture>")
        assert "Draft 1 of stage 2" in shared and "The stack is Python." in shared and "9. Stock" in shared
        assert other.text.startswith(shared) and other.body["tools"] == first.body["tools"]
        assert second.text.startswith(first.text)
        assert "rule of stock" in second.results[0] and "from 1 to 9" in second.results[1]


def test_short_documents_come_whole_and_without_the_tool():
    design = Design({1: "Requirements", 3: "# Architecture\n\n## Refunds\n\nIn cents."})
    assert "## Refunds\n\nIn cents." in design.shared and "Requirements" not in design.shared
    assert design.relevant_to(task("Refunds")) == "" and design.tools() == []


def test_sections_are_found_by_requirement_and_in_chinese():
    design = Design(
        {3: f"{ARCHITECTURE}## 支付\n\n退款按原路返回。\n\n## Audit\n\nServes R12.\n\n## Mail\n\nServes R1."}
    )
    assert "原路返回" in design.relevant_to(task("实现退款接口"))
    found = design.relevant_to(task("Do", "R12"))
    assert "## Audit" in found and "## Mail" not in found


def test_a_code_block_is_not_cut_at_its_comments():
    block = "```sh\n# Migrate\nrun migrations\n\n# Serve\nrun server\n```"
    design = Design({3: f"{ARCHITECTURE}## Deployment\n\n{block}\n"})
    assert block in design.relevant_to(task("Migrate")) and ". Serve" not in design.shared


def test_the_prompt_is_bounded_and_all_that_it_leaves_out_can_be_read():
    lines = [f"Refund rule {number} holds for case{'s' * (number % 7)}." for number in range(8000)]
    markdown = "\n\n".join(lines[:4000]) + "\n\n```\n" + "\n".join(lines[4000:]) + "\n```"
    design = Design({3: markdown})
    assert len(design.shared + design.relevant_to(task("Refund rules"))) < 21_000
    [read], seen, number = design.tools(), "", 0
    while "```" not in seen:
        seen += "\n" + read.call(f'{{"number": {(number := number + 1)}}}')
    while more := re.search(r"start_line=(\d+)]$", seen):
        seen += "\n" + read.call(f'{{"number": {number}, "start_line": {more[1]}}}')
    assert set(lines) <= set((design.shared + seen).split("\n"))

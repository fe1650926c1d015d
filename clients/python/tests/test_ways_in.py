"""Each way in, through its ecosystem's own client and the snippet that its page shows."""

import json
import re
import subprocess
import sys
from functools import partial

import pytest
from support import COMMAND, PATIENCE, ROOT, bare_environment

from kinmem import Kinmem, Turns


@pytest.fixture
def run_snippet(capsys):
    def run_snippet(page, place=0):
        snippets = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.S | re.M)
        exec(compile(snippets[place], page, "exec"), {"__name__": "__main__"})
        return capsys.readouterr().out

    return run_snippet


def output_of(command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=PATIENCE, **options).stdout


def context_from_hook(url, key, folder):
    """Connects a scratch repository under a scratch home, and runs the prompt hook as Claude Code would."""
    home, repository = folder / "home", folder / "shop"
    home.mkdir(parents=True)
    repository.mkdir()
    there = {"cwd": repository, "env": bare_environment(HOME=str(home))}
    output_of(["git", "init", "--quiet"], **there)
    connecting = bare_environment(HOME=str(home), KINMEM_URL=url, KINMEM_API_KEY=key)
    output_of([*COMMAND, "connect", "claude-code"], cwd=repository, env=connecting)

    settings = json.loads((repository / ".claude/settings.local.json").read_text())
    [hook] = settings["hooks"]["UserPromptSubmit"][0]["hooks"]
    prompt = "Add peanuts to the team lunch order"
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "coding", "cwd": str(repository), "prompt": prompt}
    answer = json.loads(output_of(hook["command"], shell=True, input=json.dumps(event), **there))
    assert "systemMessage" not in answer
    return answer.get("hookSpecificOutput", {}).get("additionalContext", "")


def test_a_fact_told_in_python_is_found_through_mcp_the_hook_and_the_proxy(
    tenant, model, run_snippet, monkeypatch, tmp_path
):
    with Kinmem() as voice:
        said = [{"role": "user", "content": "I'm allergic to peanuts."}]
        voice.add_messages(user_id="mei", session_id="call", messages=said)
        assert voice.flush(id="call", user_id="mei") == {"status": "done"}

    for user, knows in (("mei", True), ("raj", False)):
        key = tenant.key("code", user_id=user)
        monkeypatch.setenv("KINMEM_API_KEY", key)
        found = json.loads(run_snippet("mcp.md"))["results"]
        assert any("allergic to peanuts" in result["content"] for result in found) == knows
        assert ("allergic to peanuts" in context_from_hook(tenant.url, key, tmp_path / user)) == knows

    monkeypatch.setenv("KINMEM_API_KEY", tenant.key("chat"))
    assert run_snippet("proxy.md") == "Leave them out.\n"
    context, _question = model.requests[-1].body["messages"]
    assert context["role"] == "system"
    assert "allergic to peanuts" in context["content"]


def test_the_python_pages_snippets(tenant, model, run_snippet, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    monkeypatch.setattr("kinmem.Turns", partial(Turns, context_timeout=PATIENCE))
    assert run_snippet("python.md", 1) == "I am allergic to peanuts.\nfact active\n404 not_found\n"
    assert run_snippet("python.md", 0) == "Leave them out.\n"
    assert "allergic to peanuts" in model.requests[-1].body["messages"][0]["content"]
    stored = tenant.admin.list("GET /v1/sessions/{id}/messages", id="dinner", user_id="mei")
    assert [message["role"] for message in stored] == ["user", "assistant"]


@pytest.mark.usefixtures("tenant")
def test_the_voice_example_remembers_the_last_call(monkeypatch):
    monkeypatch.setenv("MEMORY_WAIT_SECONDS", str(PATIENCE))
    example = [sys.executable, str(ROOT / "examples/voice.py")]
    assert output_of(example, input="I'm allergic to peanuts.\n") == "(no memory yet)\n"
    assert "allergic to peanuts" in output_of(example, input="Are peanuts fine for me?\n")

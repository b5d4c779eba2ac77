"""A game over days: the share sheet, notifications, and a server that is out of reach."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import axe_violations, layout_faults
from tests.browser.person import HOME_NETWORK
from tests.web.push_service import PushService
from tests.web.servers import ThreadedServer, wait_for
from tests.web.visitors import Visitor

pytestmark = pytest.mark.slow
SIZE = "phone"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"
# As from a proxy, so that the page is not taken for the host's own.
PUBLIC = {"service_workers": "allow", "extra_http_headers": {"x-forwarded-for": "192.0.2.7"}}

# The browser's own push service and share sheet are never used.
DEVICE = """{
  const kept = () => localStorage.subscription ? {
    ...JSON.parse(localStorage.subscription),
    toJSON: () => JSON.parse(localStorage.subscription),
    unsubscribe: async () => localStorage.removeItem("subscription"),
  } : null;
  PushManager.prototype.getSubscription = async () => kept();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (window.refuse) throw new DOMException("", "NotAllowedError");
    localStorage.subscription = await newSubscription(applicationServerKey);
    return kept();
  };
  Object.defineProperty(Notification, "permission", { get: () => "denied" });
  navigator.share = async (data) => void (window.shared = data);
  window.hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
}"""
# Gives the service worker a message, and then a tap on what it shows.
RECEIVE = """async (message) => {
  const waits = [], waitUntil = (work) => waits.push(work);
  let shown, opened;
  registration.showNotification = async (title, options) => (shown = { title, ...options });
  clients.openWindow = async (address) => (opened = address);
  onpush({ data: { json: () => message }, waitUntil });
  onnotificationclick({ notification: { ...shown, close() {} }, waitUntil });
  await Promise.all(waits);
  return [shown.title, opened];
}"""


@pytest.fixture
def public(tmp_path, monkeypatch):
    server = ThreadedServer(tmp_path, names=(HOME_NETWORK,))
    server.service = PushService()
    server.service.stand_in(monkeypatch)
    yield server
    server.service.stop()
    server.stop()


def fits(person):
    assert layout_faults(person.page) == [] and axe_violations(person.page) == []


def test_invite_be_notified_and_come_back(public, visit):
    host, service = visit(public.url, **PUBLIC), public.service
    page = host.page
    page.expose_function("newSubscription", lambda key: json.dumps(service.subscribe(key)))
    page.add_init_script(DEVICE)
    host.start("online", names=["Ági"])
    table, switch = host.table_id, host.find(".push input")
    host.click("Send the link")
    link = page.evaluate("shared.url")
    assert link == host.link() and link.startswith(public.url + "?invite=en#/join/")

    page.evaluate("window.refuse = true")
    switch.click()
    expect(host.find(".push .warning")).to_contain_text("blocked")
    expect(switch).not_to_be_checked()
    fits(host)
    page.evaluate("window.refuse = false")
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        switch.check()
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        host.click("Magyar")
    expect(host.find(".link input")).to_have_value(link.replace("=en#", "=hu#"))

    page.evaluate("hide(true)")
    wait_for(lambda: not public.lobby.loaded[table].listeners[0].visible)
    guest = Visitor(public.url)
    guest.accept(link.rsplit("/", 1)[1], name="Bé").raise_for_status()
    wait_for(lambda: service.requests)
    (message,) = service.take()
    if (socket := guest.sit(table)).state["moves"]:  # Its dice tied, so the host would wait.
        socket.step(random)
    guest.close()
    page.evaluate("hide(false)")
    host.press(".menu button")
    expect(switch).to_be_checked()

    host.start("computer")
    host.home()
    assert page.context.service_workers[0].evaluate(RECEIVE, message.content) == [
        "Bé csatlakozott a játékodhoz.",
        f"{public.url}#/table/{table}",
    ]
    expect(host.find(".games h2")).to_have_text(["Rád várnak", "Folytatás"])
    expect(host.find(".last-game a")).to_have_attribute("href", f"#/table/{table}")
    expect(switch).to_be_checked()
    fits(host)
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        switch.uncheck()
    page.reload()
    expect(switch).not_to_be_checked()

    public.stop()
    page.reload()
    expect(host.find("#unreachable")).to_contain_text("The server cannot be reached.")
    fits(host)
    host.errors[:] = [each for each in host.errors if "Failed to load resource" not in each]


def test_an_iphone_is_told_to_install_first(public, visit):
    host = visit(public.url, user_agent=IPHONE, **PUBLIC)
    host.start("online")
    expect(host.find(".push")).to_contain_text("only in the installed game")
    assert not host.find(".push input").count()
    host.click("Install the game")
    expect(host.find("dialog")).to_contain_text("Add to Home Screen")
    fits(host)

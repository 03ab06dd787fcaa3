"""People at a real PlanarAlly, whose address is in the environment. Each test signs up new users."""

import os
import secrets
from urllib.parse import quote

import pytest

ADDRESS = os.environ.get("PLANARALLY_URL", "").rstrip("/")
RESTART = os.environ.get("PLANARALLY_RESTART")
"""A shell command that restarts that server."""
needs_planarally = pytest.mark.skipif(not ADDRESS, reason="Set PLANARALLY_URL to the address of a running PlanarAlly.")

# A stream has no body that Playwright could read, so the page copies out whatever it fetches.
OVERHEAR = """
const plainFetch = fetch;
globalThis.fetch = async (...given) => {
  const response = await plainFetch(...given);
  const copy = response.clone().body?.pipeThrough(new TextDecoderStream());
  copy?.pipeTo(new WritableStream({ write: (text) => void overheard(text) })).catch(() => {});
  return response;
};
"""
SHAPE = "idMap.get(getLocalId(id, false))"


class Person:
    """One user's browser. `received` holds every socket frame and fetched body that has reached it."""

    def __init__(self, tab, name, **options):
        self.name = f"{name}-{secrets.token_hex(2)}"
        self.page = page = tab("about:blank", viewport={"width": 1280, "height": 800}, **options)
        self.received = []
        page.set_default_timeout(30_000)
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.received.append(str(frame))))
        page.on("dialog", lambda dialog: dialog.accept())
        page.expose_function("overheard", lambda text: self.received.append(text))
        release = page.request.get(f"{ADDRESS}/api/version").json()["release"]
        page.add_init_script(f"{OVERHEAR}; if (location.host) localStorage['last-version'] = {release!r}")
        self.post("register", username=self.name, password=secrets.token_hex(8), email="")

    def post(self, path, **body):
        reply = self.page.request.post(f"{ADDRESS}/api/{path}", data=body)
        assert reply.ok, reply.text()
        return reply

    def enter(self, path=None):
        """Open a game, or reload the one that is open."""
        self.page.goto(ADDRESS + path) if path else self.page.reload()
        self.until("globalThis.state?.game?.raw.boardInitialized")

    def found(self):
        self.post("rooms", name="mill", logo=-1)
        self.enter(f"/game/{quote(self.name)}/mill")

    def join(self, gm):
        self.enter(self.post("invite", code=gm.run("state.game.raw.invitationCode")).json()["sessionUrl"])

    def run(self, expression, **values):
        return self.page.evaluate(f"({{ {', '.join(values)} }}) => {expression}", values)

    def until(self, expression, **values):
        self.page.wait_for_function(f"({{ {', '.join(values)} }}) => {expression}", arg=values, polling=20)

    # PlanarAlly's own controls. A square is (column, row).

    def pixel(self, square, aside=0):
        found = self.run("g2l({ x: x * 50 + 25, y: y * 50 + 25 })", x=square[0], y=square[1])
        return found["x"] + aside, found["y"] + aside

    def upload(self, mod):
        self.run("systems.ui.showDmSettings(true)")
        self.page.get_by_text("Mods", exact=True).click()
        self.page.set_input_files("input[accept='.pam']", mod)
        self.page.locator("input[accept='.pam'] + button").click()
        self.page.get_by_text("Mod added successfully.").click()
        self.run("systems.ui.showDmSettings(false)")

    def click(self, square, **options):
        self.page.mouse.click(*self.pixel(square, 4), **options)

    def menu(self, square, entry):
        self.click(square, button="right")
        self.entry(entry).click()

    def use_layer(self, name):
        self.run("systems.floors.selectLayer(name)", name=name)

    def drop(self, file, square):
        x, y = self.pixel(square)
        files = self.page.evaluate_handle(
            "([name, text]) => { const all = new DataTransfer(); all.items.add(new File([text], name)); return all }",
            [file.name, file.read_text(encoding="utf-8")],
        )
        self.page.locator("#layers canvas").last.dispatch_event(
            "drop", {"dataTransfer": files, "clientX": x, "clientY": y}
        )
        self.reads("Sheets kept")

    def entry(self, text):
        return self.page.locator(".ContextMenu:visible").get_by_text(text).first

    def new_token(self, letters, square, colour="#f0c0b4"):
        self.page.mouse.click(*self.pixel(square), button="right")
        self.entry("Create basic token").click()
        self.page.fill("#createtokendialog-name", letters)
        self.page.press("#createtokendialog-name", "Enter")
        self.page.wait_for_selector("#createtokendialog-name", state="hidden")
        token = self.run("getGlobalId([...idMap.values()].find((each) => each.text === letters).id)", letters=letters)
        self.run("bolasMod.map.move(id, square, true)", id=token, square=square)
        self.set(token, "setFillColour", colour)
        return token

    def share(self, token, owner):
        call = "systems.access.addAccess(getLocalId(id), name, { edit: true, movement: true, vision: true }, sync)"
        self.run(call, id=token, name=owner.name, sync={"server": True, "ui": True})

    def set(self, token, setter, value):
        """Do what a field of a shape's Properties does."""
        call = "systems.properties[setter](getLocalId(id), value, { server: true, ui: true })"
        self.run(call, id=token, setter=setter, value=value)

    def new_wall(self, corner, opposite):
        self.page.keyboard.press("Tab")
        self.page.click("#Draw-selector")
        self.drag(corner, opposite, aside=-25)
        self.page.click("#Select-selector")
        self.page.keyboard.press("Tab")
        wall = self.run(
            "getGlobalId([...idMap.values()].findLast((s) => s.type === 'rect' && s.layerName === 'tokens').id)"
        )
        self.set(wall, "setFillColour", "#6b6257")
        self.set(wall, "setBlocksMovement", True)
        return wall

    def drag(self, start, end, aside=4):
        mouse = self.page.mouse
        mouse.move(*self.pixel(start, aside))
        mouse.down()
        mouse.move(*self.pixel(end, aside), steps=3)
        # PlanarAlly handles a move only every 15 ms.
        self.page.wait_for_timeout(50)
        mouse.up()

    def sees(self, token, square):
        at = f"[{SHAPE}?.center].some((at) => at && Math.hypot(at.x - x * 50 - 25, at.y - y * 50 - 25) < 3)"
        self.until(at, id=token, x=square[0], y=square[1])

    def sees_no(self, token):
        self.until(f"!{SHAPE}", id=token)

    def sees_fallen(self, token, is_fallen=True):
        self.until("state.properties.readonly.data.get(getLocalId(id))?.isDefeated === so", id=token, so=is_fallen)

    def chat(self):
        return self.page.locator("#chat-container").text_content()

    def hears(self, text):
        self.page.locator("#chat-container").filter(has_text=text).wait_for(state="attached")

    # The mod

    @property
    def window(self):
        return self.page.locator("#bolas")

    def rests(self):
        self.window.locator("[aria-busy=true]").first.wait_for(state="detached")

    def press(self, name, **options):
        self.rests()
        self.window.get_by_role("button", name=name).first.click(**options)
        self.rests()

    def reads(self, text):
        self.window.get_by_text(text).first.wait_for()

    def connect(self, link):
        self.window.locator("[name=link]").fill(link)
        self.press("Connect")

    def give(self, square, sheet):
        self.menu(square, "Give it a Bolas sheet")
        self.window.locator(".choice select").select_option(label=sheet)
        self.rests()

    def roll(self, *faces):
        panel = self.window.locator("[data-seq][aria-busy=false]:has(.faces)")
        before = panel.get_attribute("data-seq")
        self.window.locator(".faces").fill("".join(map(str, faces)))
        self.window.locator(".faces").press("Enter")
        self.window.locator(f"[data-seq='{before}']").wait_for(state="detached")

    def painted(self):
        """Return the texts that are painted on the tokens' layer."""
        return self.run("""{
          const layer = systems.floors.getLayer(state.floors.currentFloor.value, "tokens");
          const texts = [];
          layer.ctx.fillText = (text) => texts.push(text);
          layer.invalidate(true);
          layer.draw();
          delete layer.ctx.fillText;
          layer.invalidate(true);
          return texts;
        }""")

"""Firefox and WebKit, driven by Selenium. Playwright drives only its own builds of these two."""

import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from .conftest import PATIENCE_MS

INJECTED = Path(__file__).parent / "injected"
LAYOUT = (INJECTED / "layout.js").read_text(encoding="utf-8")
SIZES = {"phone": (360, 640), "desktop": (1280, 800), "sideways": (740, 360)}
FIREFOX_PREFERENCES = {
    # With no name resolved, it can reach nothing but the address that it is given.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    # Each further process costs time.
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "ui.prefersReducedMotion": 1,
}
GTK_FILES = {
    # The toolbar would keep the window wider than a phone.
    "gtk.css": "toolbar *, box * { min-width: 0; padding: 0; margin: 0; border-width: 0; }",
    "settings.ini": "[Settings]\ngtk-enable-animations = false\ngtk-cursor-blink = false\n",
}


def environment(home, **more):
    """One that keeps a browser away from its user's files and desktop."""
    own = {"HOME": str(home), "TMPDIR": str(home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    return {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"} | own | more


@contextmanager
def ending(driver):
    """Quits the browser, and ends whichever of its processes that leaves."""
    started = psutil.Process(driver.service.process.pid)
    try:
        yield driver
    finally:
        processes = started.children(recursive=True)
        try:
            driver.quit()
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()


@contextmanager
def firefox(need, home):
    webdriver = need.module("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = need.program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium does not start its manager, which downloads and reports.
    service = webdriver.FirefoxService(
        need.program("geckodriver"), env=environment(home, MOZ_CRASHREPORTER_DISABLE="1")
    )
    with ending(webdriver.Firefox(options, service)) as driver:
        context = driver.current_window_handle

        # Its window cannot be as narrow as a phone.
        def resize(width, height):
            size = {"width": width, "height": height}
            driver.browsing_context.set_viewport(context=context, viewport=size)

        yield Window("firefox", driver, resize)


@contextmanager
def display(need):
    """The name of a screen in memory. WebKitGTK cannot do without one."""
    command = [need.program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit(need, home):
    webdriver, program = need.module("selenium.webdriver"), need.program("WebKitWebDriver")
    (folder := home / ".config" / "gtk-3.0").mkdir(parents=True)
    for name, text in GTK_FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    with display(need) as screen:
        # It would draw on an emulated graphics card, at three times the cost.
        variables = environment(home, DISPLAY=screen, WEBKIT_SKIA_ENABLE_CPU_RENDERING="1")
        service = webdriver.WebKitGTKService(program, env=variables)
        with ending(webdriver.WebKitGTK(service=service)) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            yield Window("webkit", driver, lambda w, h: driver.set_window_size(w, h + toolbar))


class Window:
    """A browser's one window. Whatever looks for an element waits until it is there."""

    def __init__(self, name, driver, resize):
        self.name, self.driver, self._resize, self.size = name, driver, resize, None
        self.run = driver.execute_script
        driver.set_page_load_timeout(PATIENCE_MS / 1000)
        driver.set_script_timeout(PATIENCE_MS / 1000)
        driver.command_executor.client_config.timeout = 2 * PATIENCE_MS / 1000

    def until(self, condition, what):
        from selenium.common import exceptions
        from selenium.webdriver.support.wait import WebDriverWait

        # The page may be redrawn or left between finding an element and using it.
        passing = (
            exceptions.StaleElementReferenceException,
            exceptions.ElementClickInterceptedException,
            exceptions.ElementNotInteractableException,
            exceptions.JavascriptException,
            exceptions.NoSuchFrameException,
        )
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, passing)
        return wait.until(lambda _: condition(), f"waited for {what}")

    def open(self, url):
        self.driver.get(url)
        return self

    def find(self, selector, text=""):
        """The first visible element that matches and holds the text, if there is one now."""
        return self.run(
            """return [...document.querySelectorAll(arguments[0])].find((element) =>
                element.checkVisibility({ visibilityProperty: true }) &&
                element.textContent.includes(arguments[1]))""",
            selector,
            text,
        )

    def sees(self, selector, text=""):
        return self.until(lambda: self.find(selector, text), f"{selector} {text}")

    def click(self, selector):
        self.until(lambda: self.sees(selector).click() is None, f"a click on {selector}")

    def resize(self, size):
        if size != self.size:
            self._resize(*SIZES[size])
            self.until(lambda: self.run("return [innerWidth, innerHeight]") == [*SIZES[size]], size)
            self.size = size

    def layout_faults(self):
        return self.driver.execute_async_script(
            f"requestAnimationFrame(() => arguments[0](({LAYOUT})()))"
        )

    def problems(self):
        """The script errors since this was last asked."""
        noted = self.run(
            "const { problems } = sessionStorage; delete sessionStorage.problems; return problems"
        )
        return (noted or "").splitlines()

    def check(self, scene):
        """The faults in the layout at the present size, then on a phone and a desktop."""
        faults = []
        for size in dict.fromkeys((self.size, "phone", "desktop")):
            self.resize(size)
            faults += [f"{scene}, {size}: {fault}" for fault in self.layout_faults()]
            if folder := os.environ.get("ELEMENTS_SCREENSHOTS"):
                Path(folder).mkdir(parents=True, exist_ok=True)
                self.driver.save_screenshot(Path(folder, f"{self.name}-{size}-{scene}.png"))
        return faults

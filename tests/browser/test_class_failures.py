"""What can go wrong in front of a class, and the ways in which one is hosted."""

import os
import re
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

from playwright.sync_api import Error

from tests.needs import need, program
from tests.support.classroom import devices
from tests.support.servers import CHROMIUM, NORMNORM, ROOT, Server, nginx, streamlit_run


def measuring(teacher):
    teacher.click("Start a class")
    teacher.click("Measurements")
    return teacher.shows("0 answers")


def measured(teacher):
    return sorted(float(line.split(",")[3]) for line in teacher.csv()[1:])


def test_sleep_a_drop_a_reload_and_a_restart_lose_nothing(device):
    with Server() as server:
        teacher = measuring(device(f"{server.url}/class"))
        link = teacher.join_link
        ann, ben, cat = (device(link, phone=True) for _ in range(3))
        cat.measure("6").shows("Sent: 6").page.close()

        lifecycle = ann.page.context.new_cdp_session(ann.page)
        lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
        teacher.click("Priors")
        ben.shows("what do you believe")
        lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
        ann.shows("what do you believe")
        teacher.click("Measurements")

        ann.shows("what is your measurement").page.context.set_offline(True)
        ann.measure("7").shows("saved on this phone")
        ann.page.context.set_offline(False)
        ann.shows("Sent: 7")

        # While the teacher is away the server has the answer, but that is not yet "sent".
        teacher.page.goto("about:blank")
        with ben.page.expect_response(lambda reply: "[2,8]" in (reply.request.post_data or "")) as relayed:
            ben.measure("8")
        assert relayed.value.json()["receipt"]["answers"] == []
        assert "Sent" not in ben.shows("Sending").text
        server.process.kill()
        server.process.wait()
        ben.shows("saved on this phone")
        server.start()
        stranger = device(f"{server.url}/class").shows("Start a class")
        assert "Resume" not in stranger.text
        teacher.page.goto(f"{server.url}/class")
        ben.shows("Sent: 8")
        assert (teacher.shows("3 answers").join_link, measured(teacher)) == (link, [6, 7, 8])

        server.process.kill()
        server.process.wait()
        teacher.shows("The server is not answering")
        ann.measure("7.5").shows("saved on this phone")
        server.start()
        ann.shows("Sent: 7.5")
        teacher.page.reload()
        assert measured(teacher.shows("3 joined")) == [6, 7.5, 8]

        # Another tab can take over, and then the first lets go.
        second = device(f"{server.url}/class", beside=teacher)
        second.click(f"Resume {link[-6:]}: Sleep last night")
        teacher.shows("was last open in another tab").page.close()
        ben.measure("9").shows("Sent: 9")
        assert measured(second) == [6, 7.5, 9]
        secret = second.page.evaluate("Object.values(localStorage).map(JSON.parse).find((one) => one.secret).secret")
        assert secret not in second.page.content() + second.page.url


def test_the_recipe_for_replicas_keeps_uploads_off_the_disk():
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "class.md").read_text("utf-8"), re.DOTALL)[1]
    for line in ("proxy_http_version 1.1;", "proxy_buffering off;", "proxy_request_buffering off;"):
        assert line in recipe


def test_two_replicas_behind_nginx_keep_each_room_on_one(device, server, tmp_path):
    recipe = re.search(r"```nginx\n(map .*?)\nserver \{", (ROOT / "docs" / "class.md").read_text("utf-8"), re.DOTALL)[1]
    locations = "".join(f"location {path} {{ proxy_pass http://normnorm/; }}" for path in ("/stats/normnorm/", "/~/+/"))
    with Server(streamlit_run(ROOT / "app.py")) as plain:
        upstreams = recipe.replace(":8501", f":{server.port}").replace(":8502", f":{plain.port}")
        with nginx(program("nginx", "nginx-light"), tmp_path, locations, upstreams) as proxy:
            teacher, phone, homes = device(f"{proxy}/~/+/class"), device(f"{proxy}/~/+/join", phone=True), []
            # Codes are random, so classes are started until each replica has had one.
            while len(set(homes)) < 2 and len(homes) < 30:
                root = proxy + ("/~/+/", "/stats/normnorm/")[len(homes) % 2]
                teacher.page.goto(f"{root}class")
                code = measuring(teacher).join_link.removeprefix(f"{root}join/")
                phone.page.goto(teacher.join_link)
                phone.measure("7").shows("Sent: 7")
                teacher.shows("1 answer")
                message = {"phone": "0" * 32, "seal": "", "version": -1, "confirmed": -1, "wait": 0}
                message["sheet"] = {"revision": 0, "answers": []}
                post = teacher.page.request.post
                (home,) = [one for one in (server, plain) if post(f"{one.url}/nn/rooms/{code}/phone", data=message).ok]
                homes.append(home)
                teacher.click("End the class")
                teacher.click("Erase and end")
            assert len(set(homes)) == 2


@contextmanager
def two_computers():
    """A laptop on Wi-Fi, with a virtual machine's network too, and a phone. Neither has a way out."""
    ip, laptop, phone = program("ip", "iproute2"), f"laptop{os.getpid()}", f"phone{os.getpid()}"
    with ExitStack() as stack:
        for name in (laptop, phone):
            need(subprocess.run([ip, "netns", "add", name]).returncode == 0, "Network namespaces need root.")
            stack.callback(subprocess.run, [ip, "netns", "delete", name])
        for name, command in [
            (laptop, "link add vboxnet0 type veth peer name guest0"),
            (laptop, f"link add wlan0 type veth peer name wlan0 netns {phone}"),
            (laptop, "address add 192.168.56.1/24 dev vboxnet0"),
            (laptop, "address add 172.20.10.3/28 dev wlan0"),
            (phone, "address add 172.20.10.1/28 dev wlan0"),
            *((laptop, f"link set {link} up") for link in ("lo", "vboxnet0", "guest0", "wlan0")),
            (phone, "link set wlan0 up"),
            (laptop, "route add default via 172.20.10.1"),
        ]:
            subprocess.run([ip, "-n", name, *command.split()], check=True)
        yield [[ip, "netns", "exec", name] for name in (laptop, phone)]


@contextmanager
def browser_on(computer, browser, script):
    script.write_text(f'#!/bin/sh\nexec {" ".join(computer)} {CHROMIUM} --no-proxy-server "$@"\n')
    script.chmod(0o700)
    with browser.browser_type.launch(executable_path=script) as own, devices(own) as open_:
        yield open_


def test_a_second_device_joins_over_plain_http_at_the_wifis_address(browser, tmp_path):
    with ExitStack() as stack:
        laptop, phone = stack.enter_context(two_computers())
        server = stack.enter_context(subprocess.Popen([*laptop, *NORMNORM, "8501", "--host", "0.0.0.0"]))
        stack.callback(server.terminate)
        on_laptop = stack.enter_context(browser_on(laptop, browser, tmp_path / "laptop"))
        on_phone = stack.enter_context(browser_on(phone, browser, tmp_path / "phone"))
        for _ in range(120):
            with suppress(Error):
                teacher = on_laptop("http://localhost:8501/class")
                break
            time.sleep(0.5)

        assert measuring(teacher).join_link.startswith("http://172.20.10.3:8501/join/")
        ann = on_phone(teacher.join_link, phone=True).measure("7,5").shows("Sent: 7.5")
        assert not ann.page.evaluate("isSecureContext")
        subprocess.run([*phone, "ip", "link", "set", "wlan0", "down"], check=True)
        ann.measure("8").shows("saved on this phone")
        subprocess.run([*phone, "ip", "link", "set", "wlan0", "up"], check=True)
        ann.shows("Sent: 8")
        assert measured(teacher) == [8]

        teacher.unfold().choose("Address", "192.168.56.1:8501")
        assert teacher.join_link.startswith("http://192.168.56.1:8501/join/")
        teacher.choose("Address", "Another address…")
        teacher.box("Another address").fill("laptop.local:8501/")
        assert teacher.join_link.startswith("http://laptop.local:8501/join/")

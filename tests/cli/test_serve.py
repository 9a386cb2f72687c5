"""The workbench's server, spoken to as its page would: its tasks, and each of its guards."""
import json
import os
import re
import select
import signal
import socket
import unittest

from serve_support import CLASSROOM, ENDLESS, ServerCase, receive, wait_until
from support import SANITIZED, Case, column, needs
from vensim_support import mdl

TANK = "L WATER.K=WATER.J-DT*LEAK.JK\nR LEAK.KL=WATER.K/TAU\nN WATER=FULL\nC FULL=64, TAU=2, LENGTH=3\nPRINT WATER\n"
SECRET = "731964"


def curves(answer):
    """The heights of each curve in a view, by its title."""
    figures = re.findall(r'(?s)<script type="application/json">(.*?)</script>', answer.payload.decode())
    return {line["title"]: line["points"][1::2] for figure in figures for line in json.loads(figure)["lines"]}


def sliders(answer):
    return {slider["name"]: slider["own"] for slider in answer["sliders"]}


class Call(Case):
    def test_a_wrong_call_is_explained(self):
        self.write("m.imt", TANK)
        self.write("deeper/n.imt", TANK)
        for arguments, said in ((["--listen", "8000"], "an address and a port"), (["--listen", "127.0.0.1:70000"], "an address and a port"),
                                (["none.imt"], "cannot read none.imt"), (["deeper", *CLASSROOM], "is a folder"),
                                (["--url", "example.org"], "--url takes"), (["--time-limit", "0"], "from 1 to"),
                                (["deeper/n.imt", "--data", "m.imt"], "in the model's folder"),
                                (["--encoding", "cp1251"], "need the file")):
            done = self.imitak("serve", "--no-browser", *arguments, status=None)
            self.assertRegex(done.stderr, f"{re.escape(said)}|libmicrohttpd", arguments)
            self.assertNotEqual(done.returncode, 0)

    def test_a_model_named_serve_still_runs(self):
        self.assertEqual(column(self.imitak(self.write("serve", TANK), "--format", "csv").stdout, "WATER"), [64, 32, 16, 8])


class Start(ServerCase):
    def test_one_person_gets_loopback_a_browser_and_the_same_port_again(self):
        self.write("bin/xdg-open", f'#!/bin/sh\necho "$1" >{self.folder}/opening && mv {self.folder}/opening {self.folder}/opened\n')
        (self.folder / "bin/xdg-open").chmod(0o755)
        first = self.serve(opens_browser=True, env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"})
        wait_until((self.folder / "opened").exists)
        self.assertEqual(self.read("opened").strip(), first.url)
        self.assertRegex(first.url, r"^http://127\.0\.0\.1:\d+/(\w{4}-){3}\w{4}/$")
        self.stop(first)
        second = self.serve()
        self.assertEqual(second.port, first.port)
        self.assertNotEqual(second.path, first.path)

    def test_a_busy_server_stops_cleanly(self):
        server = self.serve(*CLASSROOM)
        server.process.send_signal(signal.SIGSTOP)
        jobs = [server.submit_model("run", TANK, page=page) for page in range(40)]
        server.process.send_signal(signal.SIGCONT)
        receive(jobs.pop(0))
        self.stop(server)
        for job in jobs:
            job.close()

    def test_a_port_in_use_is_named(self):
        address = f"127.0.0.1:{self.serve(*CLASSROOM).port}"
        self.assertIn(f"cannot listen on {address}", self.imitak("serve", "--listen", address, status=1).stderr)

    def test_stopping_ends_the_jobs_and_leaves_no_file(self):
        server = self.serve(*CLASSROOM)
        job = server.submit_model("run", ENDLESS, {"own.csv": "1"})
        wait_until(lambda: list(self.temporary.rglob("own.csv")))
        [worker] = server.workers()
        self.stop(server)
        job.close()
        self.assertFalse(os.path.exists(f"/proc/{worker}"))
        self.assertEqual(list(self.temporary.iterdir()), [])


class Tasks(ServerCase):
    def setUp(self):
        super().setUp()
        self.server = self.serve(*CLASSROOM)

    def test_a_message_has_its_place_and_the_language_of_its_request(self):
        for language, text in ("en", "ОБЬЕМ is not defined"), ("ru", "имя ОБЬЕМ не определено"), ("en", "ОБЬЕМ is not defined"):
            [message] = self.server.ask_model("check", "И ДЛИНА=1\nД Х.Н=2*ОБЬЕМ\n", language=language)["messages"]
            self.assertEqual([message[key] for key in ("text", "file", "start", "end")], [text, "m.imt", [2, 9], [2, 14]])

    def test_a_mistake_in_a_rerun_is_found_and_spares_the_chosen_run(self):
        answer = self.server.ask_model("check", TANK + "RUN one\nC TAU=4\nRUN two\nC TAO=1\nRUN three\n", chosen=2)
        self.assertEqual((answer["runs"], answer["compile"], sliders(answer)["TAU"]), (["one", "two", "three"], False, 4))
        self.assertEqual(answer.errors, ["the model has no TAO to change"])

    def test_a_zero_byte_does_not_cut_the_text_short(self):
        self.assertIn("not UTF-8", self.server.ask_model("run", TANK + "\0C X=1\n").errors[0])

    def test_each_slider_can_be_moved(self):
        model = ("DIM M(2,2)\nC M=1/2/3/4, K=2*M(1,1), DRAWN=UNIFORM(0,1), LENGTH=0\nT CURVE=1/2\nA BARE.K=5\nA FOLDED.K=2+4\n"
                 "L S.K=S.J\nN S=7\nA ALL.K=SUM(M)+K+BARE.K+FOLDED.K+S.K+0*DRAWN*TABHL(CURVE,TIME,0,1,1)\nPRINT ALL\n")
        own = {"M(1,1)": 1, "M(1,2)": 2, "M(2,1)": 3, "M(2,2)": 4, "K": 2, "BARE": 5, "S": 7, "LENGTH": 0}
        self.assertEqual(sliders(self.server.ask_model("check", model)), own)
        for name, total, computed in ("M(2,1)", 40, 2), ("M(1,1)", 60, 22), ("BARE", 40, 2), ("S", 40, 2), ("K", 40, None):
            answer = self.server.ask_model("run", model, settings=[["--set", f"{name}={own[name] + 10}"]])
            self.assertEqual((curves(answer), dict(answer["values"]).get("K")), ({"ALL": [total]}, computed), name)

    def test_the_resources_of_a_scheme_have_whole_sliders(self):
        model = ("RESOURCE CLERK=2, DESK(2)=1\nPROCESS P INTERVAL=1 COUNT=4\n"
                 "ACTIVITY A USE=CLERK DELAY=9\nACTIVITY B USE=DESK(2) DELAY=1\nEND\n")
        answer = self.server.ask_model("check", model)
        self.assertEqual(sliders(answer), {"CLERK": 2, "DESK(1)": 1, "DESK(2)": 1})
        self.assertEqual({each["whole"] for each in answer["sliders"]}, {True})
        moved = self.server.ask_model("run", model, settings=[["--set", "DESK(2)=3"]])
        self.assertEqual(dict(moved["values"])["DESK(2)"], 3)

    def test_the_axes_make_room_for_an_earlier_run(self):
        view = self.server.ask_model("run", TANK, earlier=[["WATER", 0, 10, 0, 1000]]).payload.decode()
        [drawing] = json.loads(re.search(r'(?s)json">(.*?)</script>', view)[1])["drawings"]
        self.assertEqual((drawing["x"], drawing["lines"][0]["scale"]), ([0, 10], [0, 1000]))

    def test_why_takes_captions_and_goes_past_a_pause(self):
        foreign = mdl("Town: Old Town, Port", "rate[Town] = 1, 2", "Big Stock[Town] = INTEG(rate[Town], 10)")
        for model, text, name, said in (("m.imt", TANK + "A HALT.K=PAUSE(TIME==1)\n", "LEAK", "LEAK = 16/2 = 8"),
                                        ("m.imt", TANK + "PRINT WATER*3\n", "WATER*3", "48"),
                                        ("m.mdl", foreign, "Big Stock(Old Town)", "Big Stock(Old Town) = 11+1*1 = 12")):
            answer = self.server.ask_model("why", text, model=model, name=name, time=2)
            self.assertEqual(answer["time"], 2)
            self.assertIn(said, answer["text"])
        scheme = "SOURCE INTERVAL=1\nAGGREGATE DESK\nSERVE DELAY=9\nEND\nLINK ENV->DESK->ENV\nC LENGTH=5\n"
        self.assertNotIn("error", self.server.ask_model("why", scheme, name="desk", time=2)["text"])

    def test_a_setting_that_a_command_lacks_is_passed_over_and_a_misspelt_one_is_not(self):
        settings = [["--print", "LEAK"], ["--set", "TAU=4"]]
        answer = self.server.ask_model("analyse", TANK, command="sensitivity", settings=settings, words=["--of", "WATER"])
        self.assertEqual(answer.errors, [])
        self.assertIn("imitak sensitivity m.imt --set TAU=4 --of WATER", answer.everything)
        self.assertEqual(self.server.ask_model("run", TANK, settings=[["--untill", "2"]]).errors, ["there is no option --untill"])

    @needs("dot")
    @needs("rsvg-convert")
    def test_every_kind_of_report_is_a_download(self):
        scheme = "SOURCE INTERVAL=2 COUNT=3\nAGGREGATE A\nSERVE DELAY=3\nEND\nLINK ENV->A->ENV\n"
        for command, model, name, start, more in (
                ("run", TANK, "a.csv", b"TIME,WATER\r\n0,64\r\n", {}), ("run", TANK, "a.xlsx", b"PK", {}),
                ("run", TANK, "a.pdf", b"%PDF", {}), ("run", TANK, "a.png", b"\x89PNG", {}),
                ("run", TANK, "a.html", b"<!DOCTYPE html>", {}), ("loops", TANK, "a.json", b"{", {}),
                ("diagram", TANK, "a.dot", b"digraph", {}), ("convert", TANK, "a.xmile", b"<?xml", {}),
                ("scheme", scheme, "a.json", b"{", {}), ("run", scheme, "a.csv", b"TIME,OBJECT", {"trace": True}),
                ("study", TANK, "a.csv", b"TAU,", {"words": ["--vary", "TAU=2/4"]})):
            answer = self.server.ask_model("download", model, command=command, name=name, **more)
            self.assertEqual((answer.errors, answer["name"], answer.payload[:len(start)]), ([], name, start))

    def test_a_model_in_a_folder_reads_the_data_beside_that(self):
        model = TANK.replace("TAU=2", 'TAU=XLREAD("../data/tau.csv","A1")')
        answer = self.server.ask_model("run", model, {"work/data/tau.csv": "4"}, model="work/models/m.imt")
        self.assertEqual(curves(answer), {"WATER": [64, 48, 36, 27]})

    def test_a_failed_run_is_downloaded_as_partial(self):
        answer = self.server.ask_model("download", "A Y.K=2/(2-TIME)\nC LENGTH=4\nPRINT Y\n", command="run", name="y.csv")
        self.assertEqual((answer["name"], column(answer.payload.decode(), "Y")), ("y.partial.csv", [1, 2]))
        self.assertNotIn(str(self.temporary), answer.line)

    def test_a_handout_has_the_files_that_it_reads_and_no_others(self):
        for name, text in {"lesson.imt": 'INCLUDE "parts/a"\nC P=XLREAD("p.csv","A1"), Q=XLREAD("../outside.csv","A1")\n', "p.csv": "1",
                           "parts/a.imt": "C A=1\n", "seen.csv": "TIME,X\n0,1\n", "marks.csv": SECRET, "../outside.csv": SECRET}.items():
            self.write(f"served/{name}", text)
        (self.served / "p.csv").rename(self.served / "real.csv")
        (self.served / "p.csv").symlink_to("real.csv")
        server = self.serve("lesson.imt", "--data", "seen.csv", *CLASSROOM)
        answer = server.ask("sample", handout=True)
        self.assertCountEqual([file["name"] for file in answer["files"]], ["lesson.imt", "parts/a.imt", "p.csv", "seen.csv"])
        self.assertNotIn(SECRET, answer.everything)
        for request in {"task": "sample", "name": "../README.md"}, {"task": "open", "name": "marks.csv"}, {"task": "list"}:
            self.assertEqual(server.ask(**request).status, 400)
        self.assertEqual(re.findall(r"will not get (\S+),", server.stop()[1]), ["../outside.csv"])


class Saving(ServerCase):
    def test_a_save_never_replaces_what_it_has_not_seen(self):
        self.write("served/m.imt", "one")
        server = self.serve()
        opened = server.ask("open", name="m.imt")
        saved = server.ask("save", b"two", name="m.imt", version=opened["version"])
        self.assertEqual((opened.payload, self.read("served/m.imt")), (b"one", "two"))
        self.write("served/m.imt", "owt")
        for version in saved["version"], opened["version"], None:
            self.assertTrue(server.ask("save", b"three", name="m.imt", version=version)["conflict"])
        self.assertEqual((self.read("served/m.imt"), os.listdir(self.served)), ("owt", ["m.imt"]))

    def test_a_file_that_changes_during_an_analysis_spoils_its_stamp(self):
        self.write("served/k.csv", "1")
        model = 'L X.K=X.J+DT*SIN(X.J)*K\nN X=1\nC K=XLREAD("k.csv","A1"), LENGTH=3E6, PRTPER=3E6\n'
        server = self.serve()

        def stamps(job):
            return receive(job)["stamp"], server.ask_model("stamp", "", names=["k.csv"])["stamp"]
        self.assertEqual(*stamps(server.submit_model("analyse", model, command="study", words=["--set", "LENGTH=1", "--final"])))
        job = server.submit_model("analyse", model, command="study", words=["--final"])
        while not select.select([job.sock], [], [], 0.005)[0]:
            os.replace(self.folder / self.write("k.csv", "2"), self.served / "k.csv")
        self.assertNotEqual(*stamps(job))

    def test_of_many_saves_from_one_version_exactly_one_wins(self):
        self.write("served/m.imt", "start")
        server = self.serve()
        version = server.ask("open", name="m.imt")["version"]
        saves = [server.submit("save", str(page).encode(), page=page, name="m.imt", version=version) for page in range(8)]
        winners = [page for page, save in enumerate(saves) if "version" in receive(save)]
        self.assertEqual(winners, [int(self.read("served/m.imt"))])

    def test_only_models_and_data_of_the_folder_are_listed_opened_and_saved(self):
        for name in "served/a/m.imt", "served/notes.sh", "served/.hidden/h.imt", "outside/o.imt":
            self.write(name, SECRET if name != "served/a/m.imt" else "")
        (self.served / "out").symlink_to("../outside")
        (self.served / "link.imt").symlink_to("../outside/o.imt")
        (self.served / "dangling.imt").symlink_to("../outside/new.imt")
        server = self.serve()
        self.assertEqual(server.ask("list")["names"], ["a/m.imt"])
        (self.served / "script.imt").symlink_to("notes.sh")
        for name in ("notes.sh", "script.imt", ".hidden/h.imt", "../outside/o.imt", f"{self.folder}/outside/o.imt", "out/o.imt",
                     "out/new.imt", "out/deeper/new.imt", "link.imt", "dangling.imt", "a/../../outside/o.imt"):
            for answer in server.ask("open", name=name), server.ask("save", b"x", name=name):
                self.assertEqual(len(answer.errors), 1, name)
                self.assertNotIn(SECRET, answer.everything)
        self.assertEqual((os.listdir(self.folder / "outside"), self.read("outside/o.imt")), (["o.imt"], SECRET))


class Access(ServerCase):
    def test_every_request_needs_the_token(self):
        server = self.serve(*CLASSROOM)
        wrong = server.path[:-2] + ("0/" if server.path[-2] != "0" else "1/")
        for path in "/", "/main.js", wrong, f"{wrong}main.js", server.path[:-2], server.path[:-1] + "x/":
            self.assertEqual(server.request("GET", path).status, 403, path)
        self.assertEqual(server.request("POST", f"{wrong}job?page=1&channel=run&number=1", b'{"task":"start"}\n').status, 403)
        for path, status in (server.path, 200), (server.path.upper(), 200), (server.path[:-1], 302), (f"{server.path}../Makefile", 404):
            self.assertEqual(server.request("GET", path).status, status, path)

    def test_every_request_needs_the_right_host_and_origin(self):
        server = self.serve(*CLASSROOM)
        other = f"other.example:{server.port}"
        for host in other, "127.0.0.1", "127.0.0.1:1", f"127.0.0.1.example:{server.port}", None:
            self.assertIn(server.request("GET", server.path, headers={"Host": host}).status, (400, 403), host)
        for headers in ({"Origin": None}, {"Origin": "null"}, {"Origin": f"http://{other}"}, {"Origin": f"https://{server.host}"},
                        {"Origin": f"http://{other}", "Host": other}):
            self.assertEqual(server.ask("start", headers=headers).status, 403, headers)
        local = f"localhost:{server.port}"
        self.assertEqual(server.ask("start", headers={"Host": local, "Origin": f"http://{local}"}).status, 200)

    def test_a_proxy_is_known_by_the_address_that_was_given(self):
        server = self.serve(*CLASSROOM, "--url", "https://school.example/models/")
        self.assertEqual(server.printed, f"https://school.example/models{server.path}")
        for host, origin, status in (("school.example", "https://school.example", 200), (server.host, "https://school.example", 200),
                                     ("school.example", "http://school.example", 403), ("other.example", "https://school.example", 403)):
            self.assertEqual(server.ask("start", headers={"Host": host, "Origin": origin}).status, status, (host, origin))

    def test_the_page_may_run_only_its_own_scripts(self):
        server = self.serve(*CLASSROOM)
        self.assertRegex(server.request("GET", server.path).headers["Content-Security-Policy"], "^default-src 'none'; script-src 'self';")

    def test_a_malformed_request_is_refused_and_harms_nothing(self):
        server = self.serve(*CLASSROOM)
        path = f"{server.path}job?page=1&channel=run&number=1"
        for body in (b"", b"\n", b"[]\n", b"{}\n", b'{"task":"x"}\n', b'{"task":"run","model":"m.imt","size":9}\n', b"[" * 100000 + b"\n",
                     b'{"task":"run","model":"m.imt","size":-1}\n', b'{"task":"run","model":"m.imt","size":0,"words":[1]}\n'):
            self.assertEqual(server.request("POST", path, body).status, 400, body[:60])
        self.assertEqual(server.request("POST", f"{server.path}job?page=1&channel=x&number=1", b"").status, 400)
        self.assertEqual(curves(server.ask_model("run", TANK)), {"WATER": [64, 32, 16, 8]})


class Reach(ServerCase):
    """A model tries each way to name a file. The one outside holds a secret, and so does a twin that the model may read."""

    READERS = {"INCLUDE": ("m.imt", "imt", lambda path: f'INCLUDE "{path}"\nA X.K=S\nC LENGTH=0\nPRINT X\n'),
               "XLREAD": ("m.imt", "csv", lambda path: f'A X.K=XLREAD("{path}","B2")\nC LENGTH=0\nPRINT X\n'),
               "XLSERIES": ("m.imt", "csv", lambda path: f'A X.K=XLSERIES("{path}","X")\nC LENGTH=0\nPRINT X\n'),
               "Vensim": ("m.mdl", "csv", lambda path: mdl("X = Time * 0 + s", f"s = GET DIRECT CONSTANTS('{path}', ',', 'B2')", end=0)),
               "Vensim's backslashes": ("m.mdl", "csv", lambda path: mdl("X := GET DIRECT DATA('{}', ',', 'A', 'B2')".format(
                   path.upper().replace("/", "\\")), end=0))}
    CONTENTS = {"imt": f"C S={SECRET}\n", "csv": f"TIME,X\n0,{SECRET}\n1,{SECRET}\n", "cin": f"s = {SECRET}\n"}

    def setUp(self):
        super().setUp()
        for extension, text in self.CONTENTS.items():
            self.write(f"outside/secret.{extension}", text)
            self.write(f"served/twin.{extension}", text)
        self.twins = {f"twin.{extension}": text for extension, text in self.CONTENTS.items()}

    def paths_out(self, extension):
        """The last leads out of the library, and the one before it out of a classroom's private folder."""
        outside = f"{self.folder}/outside/secret.{extension}"
        return [outside, f"../outside/secret.{extension}", f"../../../../outside/secret.{extension}", "../" * 30 + outside[1:]]

    def check_readers(self, server, files, more_paths):
        for reader, (name, extension, model_of) in self.READERS.items():
            def run(path):
                return server.ask_model("run", model_of(path), files, model=name, settings=[["--print", "X"]])
            with self.subTest(reader):
                self.assertEqual(curves(run(f"twin.{extension}")), {"X": [int(SECRET)]})
                for path in self.paths_out(extension) + [each.format(extension) for each in more_paths]:
                    answer = run(path)
                    self.assertTrue(answer.errors, path)
                    self.assertNotIn(SECRET, answer.everything, path)
                for path in self.paths_out(extension):
                    missing = run(path.replace("secret", "absent")).line.replace("absent", "secret").replace("ABSENT", "SECRET")
                    self.assertEqual(run(path).line, missing, "the answer tells whether a file exists")

    def check_options(self, server, files):
        fit = {"command": "fit", "files": files}
        self.assertEqual(server.ask_model("analyse", TANK, words=["--match", "WATER=twin.csv:X", "--free", "FULL=1:1E6"], **fit).errors, [])
        for path, scenario in zip(self.paths_out("csv"), self.paths_out("cin")):
            for answer in (server.ask_model("run", "A X.K=DATA()\n", files, words=["--data", path]),
                           server.ask_model("run", mdl("s = 1", "X = s * Time"), files, model="m.mdl", words=["--changes", scenario]),
                           server.ask_model("analyse", TANK, words=["--match", f"WATER={path}:X", "--free", "FULL=1:1E6"], **fit)):
                self.assertIn("outside the files", answer.errors[0])
        for words in ["-o", "x.csv"], ["--trace", "x.csv"], ["--output=x.csv"]:
            self.assertIn("cannot be given", server.ask_model("run", TANK, files, words=words).errors[0])
        self.assertIn("cannot be given", server.ask_model("analyse", TANK, words=["--save", "x.imt"], **fit).errors[0])

    def test_a_classroom_model_reads_only_its_uploads_and_the_library(self):
        self.write("served/m.imt", TANK)
        server = self.serve("m.imt", *CLASSROOM)
        self.check_readers(server, self.twins, [])
        self.check_options(server, self.twins)
        self.assertEqual(server.ask_model("check", 'INCLUDE "finance"\nC LENGTH=1\nA X.K=TIME\n').errors, [])
        for path in "twin.csv", f"{self.served}/twin.csv":
            self.assertNotIn(SECRET, server.ask_model("run", self.READERS["XLREAD"][2](path)).everything)

    def test_a_student_cannot_read_the_uploads_of_another(self):
        server = self.serve(*CLASSROOM)
        other = server.submit_model("run", ENDLESS, self.twins, page=2)
        [path] = wait_until(lambda: list(self.temporary.rglob("twin.cin")))
        for name in path.with_suffix(".csv"), f"../../{path.parent.parent.name}/files/twin.csv":
            self.assertIn("outside the files", server.ask_model("run", self.READERS["XLREAD"][2](name)).errors[0])
        other.close()

    def test_one_person_s_model_reads_only_the_served_folder(self):
        (self.served / "door").symlink_to("../outside")
        for extension, text in self.CONTENTS.items():
            self.write(f"served/.private/secret.{extension}", text)
            (self.served / f"link.{extension}").symlink_to(f"../outside/secret.{extension}")
        server = self.serve()
        self.check_readers(server, None, ["door/secret.{}", "link.{}", ".private/secret.{}"])
        self.check_options(server, None)
        (self.served / "below").mkdir()
        below = server.ask_model("run", self.READERS["XLREAD"][2]("../twin.csv"), model="below/m.imt")
        self.assertEqual(curves(below), {"X": [int(SECRET)]})

    def writer(self, path):
        return f'A X.K=XLWRITE(TIME+5,"{path}","X")\nC LENGTH=1\nPRINT X\n'

    def files(self):
        return sorted(path for path in self.folder.rglob("*") if path.is_file())

    def test_a_classroom_model_writes_nothing(self):
        server, before = self.serve(*CLASSROOM), self.files()
        for path in "out.csv", f"{self.served}/out.csv", "../../../../outside/out.csv":
            self.assertEqual(curves(server.ask_model("run", self.writer(path))), {"X": [5, 6]})
            download = server.ask_model("download", self.writer(path), command="run", name="x.csv")
            self.assertEqual((download.payload, download["messages"]), (b"TIME,X\r\n0,5\r\n1,6\r\n", []))
            self.assertEqual(server.ask_model("export", self.writer(path)).errors, ["XLWRITE writes nothing in a classroom"])
        for name in "../../../../outside/up.csv", f"{self.folder}/outside/up.csv":
            self.assertIn("cannot have a file", server.ask_model("run", TANK, {name: "1"}).errors[0])
        self.assertEqual(server.ask_model("download", TANK, command="run", name="../../../outside/x.csv").status, 400)
        self.assertEqual(server.ask("save", b"x", name="x.imt").status, 400)
        self.assertEqual(self.files(), before)
        wait_until(lambda: [list(folder.iterdir()) for folder in self.temporary.iterdir()] == [[]], "the removal of the jobs' folders")

    def test_one_person_s_model_writes_only_when_asked_and_only_in_the_folder(self):
        (self.served / "door").symlink_to("../outside")
        server, before = self.serve(), self.files()
        server.ask_model("run", self.writer("out.csv"))
        for path in "../outside/out.csv", f"{self.folder}/outside/out.csv", "door/out.csv":
            self.assertIn("outside the files", server.ask_model("export", self.writer(path)).errors[0])
        self.assertEqual(self.files(), before)
        self.assertEqual(server.ask_model("export", self.writer("out.csv")).errors, [])
        self.assertEqual(column(self.read("served/out.csv"), "X"), [5, 6])


class Limits(ServerCase):
    def test_an_endless_model_is_stopped_at_the_limit(self):
        server = self.serve(*CLASSROOM, "--time-limit", "1")
        self.assertEqual(server.ask_model("run", ENDLESS)["refusal"], "time")
        wait_until(lambda: not server.workers())

    @unittest.skipIf(SANITIZED, "a sanitizer cannot work within a limit on memory")
    def test_a_large_model_is_stopped_at_the_limit(self):
        model = "DIM X(20000000)\nL X.K=X.J+1\nN X=1\nC LENGTH=1\nPRINT X(1)\n"
        self.assertEqual(self.serve(*CLASSROOM, "--memory-limit", "100").ask_model("run", model)["refusal"], "memory")

    def test_a_large_request_is_refused_before_its_body(self):
        server = self.serve(*CLASSROOM)
        answer = server.request("POST", f"{server.path}job?page=1&channel=run&number=1", b"", {"Content-Length": 32 * 2**20 + 1})
        self.assertEqual((answer.status, answer["refusal"]), (413, "request"))
        self.assertEqual(server.ask_model("run", TANK, {f"{i}.csv": "" for i in range(2001)}).status, 400)

    def test_large_requests_share_a_limit_that_small_ones_are_free_of(self):
        server = self.serve(*CLASSROOM)
        path = f"{server.path}job?page=1&channel=run&number=1"
        large, unfinished = TANK + "#" * 2**20, []
        for client, other in ("127.0.0.1", 200), ("127.0.0.2", 503):
            unfinished += [server.send("POST", path, b"", {"Content-Length": 32 * 2**20}, client) for _ in range(8)]
            self.assertEqual([server.ask_model("run", text, client=client).status for text in (TANK, large)], [200, 503])
            self.assertEqual(server.ask_model("run", large, client="127.0.0.3").status, other)
        for connection in unfinished:
            connection.close()
        wait_until(lambda: server.ask_model("run", large).status == 200)

    def test_a_newer_request_cancels_the_older_of_its_page_and_channel(self):
        server = self.serve(*CLASSROOM)
        older, fit, other = (server.submit_model("run", ENDLESS, **whose) for whose in ({}, {"channel": "analysis"}, {"page": 2}))
        wait_until(lambda: len(server.workers()) == 3)
        self.assertEqual(curves(server.ask_model("run", TANK)), {"WATER": [64, 32, 16, 8]})
        self.assertEqual(receive(older)["refusal"], "cancelled")
        self.assertEqual(server.ask_model("run", TANK, page=2, number=1)["refusal"], "cancelled")
        wait_until(lambda: len(server.workers()) == 2)
        fit.close()
        other.close()
        wait_until(lambda: not server.workers(), "the end of the jobs whose page has hung up")

    def test_a_crash_costs_only_its_job(self):
        server = self.serve(*CLASSROOM)
        job = server.submit_model("run", ENDLESS)
        os.kill(int(wait_until(server.workers)[0]), signal.SIGKILL)
        self.assertEqual((receive(job)["refusal"], server.ask_model("run", TANK).status), ("crashed", 200))

    def test_slow_jobs_give_way_and_their_client_loses_the_excess(self):
        server = self.serve(*CLASSROOM)
        modest = server.submit_model("run", ENDLESS, client="127.0.0.2")
        [first] = wait_until(server.workers)
        wait_until(lambda: os.getpriority(os.PRIO_PROCESS, int(first)) == 19)
        greedy = [server.submit_model("run", ENDLESS, page=page, channel="analysis") for page in range(31)]
        wait_until(lambda: len(server.workers()) == 32)
        self.assertEqual(server.ask_model("run", ENDLESS, page=99, channel="analysis")["refusal"], "busy")
        second = server.submit_model("run", ENDLESS, page=2, channel="analysis", client="127.0.0.2")
        self.assertEqual(receive(greedy.pop())["refusal"], "busy")
        self.assertIn(first, server.workers())
        wait_until(lambda: server.running_workers() <= len(os.sched_getaffinity(0)) + 2, "a share of the cores for each client")
        for connection in modest, second, *greedy:
            connection.close()

    def test_slow_jobs_of_one_address_take_turns(self):
        server = self.serve(*CLASSROOM, "--time-limit", "1")
        oldest = server.submit_model("run", ENDLESS)
        for _ in range(200):
            if select.select([oldest.sock], [], [], 0)[0]:
                break
            newer = [server.submit_model("run", ENDLESS, page=2 + page, channel="analysis") for page in range(3)]
            select.select([oldest.sock], [], [], 0.15)
            for connection in newer:
                connection.close()
        else:
            self.fail("newer jobs keep the oldest from its turn")
        self.assertEqual(receive(oldest)["refusal"], "time")

    def test_one_address_gets_half_of_the_jobs(self):
        server = self.serve(*CLASSROOM)
        server.process.send_signal(signal.SIGSTOP)
        jobs = [server.submit_model("run", ENDLESS, page=page) for page in range(200)]
        server.process.send_signal(signal.SIGCONT)
        self.assertEqual(curves(server.ask_model("run", TANK, client="127.0.0.2")), {"WATER": [64, 32, 16, 8]})
        answered = select.select([job.sock for job in jobs], [], [], 0)[0]
        self.assertGreaterEqual(len(answered), 200 - 128)
        self.assertEqual({receive(job)["refusal"] for job in jobs if job.sock in answered}, {"busy"})
        for connection in jobs:
            connection.close()

    def test_a_connection_past_a_limit_is_closed_at_once(self):
        server = self.serve(*CLASSROOM)

        def connect(client):
            connection = socket.create_connection(("127.0.0.1", server.port), 100, (client, 0))
            self.addCleanup(connection.close)
            return connection
        first = [connect("127.0.0.1") for _ in range(257)]
        self.assertEqual(first[-1].recv(1), b"")
        self.assertEqual(server.request("GET", server.path, client="127.0.0.2").status, 200)
        second = [connect(f"127.0.0.{2 + i % 2}") for i in range(258)]
        self.assertEqual(second[-1].recv(1), b"")

"""The workbench in a browser. The tank halves at each step; with TAU=4 it keeps three quarters."""
from browser_support import PHONE
from serve_support import ENDLESS, wait_until
from support import column, needs
from vensim_support import mdl
from workbench_support import WorkbenchCase

TANK = "L WATER.K=WATER.J-DT*LEAK.JK\nR LEAK.KL=WATER.K/TAU\nN WATER=64\nC TAU=2, LENGTH=3\nPRINT WATER\n"
HALVED, SLOWER = [64, 32, 16, 8], [64, 48, 36, 27]


class Lesson(WorkbenchCase):
    def test_a_student_writes_mends_drags_fits_reloads_and_downloads(self):
        self.start_classroom()
        self.push("#new")
        self.wait_for_text("#file-name", "model.imt")
        self.keys(TANK.replace("/TAU", "/TUA"))
        self.wait_for_text("#messages", "line 2: error: TUA is not defined\nhint: did you mean TAU?")
        self.assertEqual(self.texts(".CodeMirror .marked.error"), ["TUA"])
        self.push("#messages .error button")
        self.keys("DELETE", "DELETE", "DELETE", "TAU")
        self.wait_for_curves(WATER=HALVED)
        self.assertEqual((self.shown("#messages"), self.all(".marked")), ("", []))

        slider = self.slider("TAU")
        self.drag(self.place(slider), self.place(slider, 0.999))
        self.wait_for_curves(WATER=SLOWER)
        self.assertEqual((self.texts("#earlier li"), len(self.all(".earlier path"))), (["1 as in the text Keep×"], 1))

        self.upload(level_csv="Tank 7\n\nDay;Level\n0;64\n1;56\n2;49\n3;42,875\n")
        self.wait_for_text("#notice", "Added: level.csv")
        self.tab("fit")
        self.fill("#fit [name=match] input", "WATER", "level.csv", "Level")
        self.fill("#fit [name=free] input", "TAU", "1,5", "20")
        self.push("#fit .primary")
        self.push("#fit [name=csv]")
        self.assertAlmostEqual(column(self.downloaded("model-fit.csv").decode(), "VALUE")[0], 8, 5)
        self.push("[name=use-values]")
        self.wait_for_curves(WATER=[64, 56, 49, 42.875])

        self.reload()
        self.assertEqual((self.text(), self.shown("#unsaved")), (TANK, "not saved"))
        self.wait_for_curves(WATER=[64, 56, 49, 42.875])
        self.set_slider("TAU", "4")
        self.tab("download")
        self.push("#download [name=csv]")
        self.assertEqual(column(self.downloaded("model.csv").decode(), "WATER"), SLOWER)
        self.push("#download [name=model]")
        self.assertEqual(self.downloaded("model.imt").decode(), TANK)
        self.assertEqual([path for path in self.folder.rglob("*") if path.is_file() and path.parent.name not in ("own", "downloads")], [])

    def test_a_student_gets_the_teacher_s_model_with_its_data_and_keeps_a_copy(self):
        self.write("served/tau.csv", "4\n")
        self.start_classroom(TANK.replace("TAU=2", 'TAU=XLREAD("tau.csv","A1")'))
        self.wait_for_curves(WATER=SLOWER)
        self.append("# mine")
        self.chord("s")
        self.answer_dialog()
        self.wait_for_text("#notice", "saved in this browser")
        self.open_tab()
        self.assertTrue(self.text().endswith("# mine"))
        self.assertNotIn("mine", self.read("served/m.imt"))
        self.write("served/m.imt", TANK)
        self.reload()
        self.wait_for_text("#notice", "another model now")
        self.open_tab()
        self.assertEqual((self.shown("#file-name"), self.text()), ("m-2.imt", TANK))

    def test_a_colleague_s_model_is_uploaded_with_its_data(self):
        self.start_classroom()
        model = mdl("Water Level = INTEG(-Water Level / Time Constant, 64)",
                    r"Time Constant = GET DIRECT CONSTANTS('C:\work\TAU.csv', ',', 'A1')", end=3)
        self.upload(tank_mdl=model, tau_csv="4\n")
        self.eventually(lambda: self.curves().get("Water Level"), SLOWER)
        self.set_slider("Time Constant", "2")
        self.eventually(lambda: self.curves().get("Water Level"), HALVED)

    def test_a_job_carries_only_the_files_that_its_model_may_read(self):
        self.start_classroom()
        self.upload(large_csv="1\n" * 9 * 2**20, larger_csv="2\n" * 9 * 2**20, tau_csv="4\n", part_imt='C TAU=XLREAD("tau.csv","A1")\n')
        self.wait_for_text("#file-name", "part.imt")
        self.upload(m_imt='INCLUDE "part"\n' + TANK.replace("TAU=2, ", ""))
        self.wait_for_curves(WATER=SLOWER)

    def test_a_fit_knows_when_its_data_are_replaced(self):
        self.start_classroom(TANK)
        self.upload(level_csv="День;Уровень\n0;64\n1;48\n2;36\n".encode("cp1251"))
        self.assertIn("not in UTF-8", self.answer_dialog())
        self.wait_for_text("#notice", "Added")
        self.tab("fit")
        self.fill("#fit [name=match] input", "WATER", "level.csv", "Уровень")
        self.fill("#fit [name=free] input", "TAU", "1", "9")
        self.push("#fit .primary")
        self.push("[name=use-values]")
        self.wait_for_curves(WATER=SLOWER)
        self.tab("fit")
        self.assertNotIn("have changed", self.shown("#fit .remark"))
        self.upload(level_csv="День;Уровень\n0;64\n1;56\n2;49\n")
        self.answer_dialog()
        self.wait_for_text("#fit .remark", "have changed")
        self.push("#fit [name=csv]")
        self.wait_for_text("#fit .result .messages", "Compute it again")

    def test_an_example_brings_its_data(self):
        self.start_classroom()
        self.open_entry("sales.imt")
        self.wait_for_text("#notice", "Added: sales.csv")
        wait_until(lambda: "DEMAND" in self.curves())
        self.assertEqual(self.shown("#messages"), "")


class Edits(WorkbenchCase):
    def test_a_save_keeps_the_encoding_and_the_line_ends(self):
        old = ("* Бак\n" + TANK).replace("\n", "\r\n")
        self.start_with(old.encode("cp1251"))
        self.assertIn("not in UTF-8", self.answer_dialog())
        self.wait_for_curves(WATER=HALVED)
        self.append("# ёж\n")
        self.chord("s")
        self.eventually((self.served / "m.imt").read_bytes, (old + "# ёж\r\n").encode("cp1251"))
        self.wait_for_text("#notice", "saved")
        self.reload()
        self.assertEqual((self.all("dialog"), self.in_editor("getLine(0)")), ([], "* Бак"))

    def test_a_save_spares_an_edit_by_another_program(self):
        self.start_with(TANK)
        self.append("# here")
        self.write("served/m.imt", TANK + "# there")
        self.reload()
        self.push("#save")
        self.assertIn("changed elsewhere", self.answer_dialog("m.imt"))
        self.wait_for_text("dialog", "already a file named m.imt")
        self.answer_dialog()
        self.wait_for_text("#notice", "m-2.imt is saved")
        self.assertEqual([self.read(f"served/{name}.imt")[len(TANK):] for name in ("m", "m-2")], ["# there", "# here"])

    def test_a_clean_text_follows_the_file(self):
        self.start_with(TANK)
        self.write("served/m.imt", TANK.replace("TAU=2", "TAU=4"))
        self.evaluate("dispatchEvent(new Event('focus'))")
        self.wait_for_curves(WATER=SLOWER)
        self.assertEqual(self.shown("#unsaved"), "")

    def test_two_tabs_keep_their_own_edits_and_do_not_save_over_each_other(self):
        self.start_classroom()
        self.upload(m_imt=TANK)
        self.wait_for_curves(WATER=HALVED)
        self.open_tab()
        for number, window in enumerate(self.browser.window_handles):
            self.browser.switch_to.window(window)
            self.append(f"# {number}")
        for number, window in enumerate(self.browser.window_handles):
            self.browser.switch_to.window(window)
            self.reload()
            self.assertEqual(self.text(), f"{TANK}# {number}")
            self.push("#save")
            self.wait_for_text("dialog" if number else "#notice", "changed elsewhere" if number else "saved")

    def test_a_new_tab_does_not_take_away_the_draft_of_an_open_one(self):
        self.start_with(TANK)
        self.append("# first")
        self.open_tab()
        self.append(*["BACKSPACE"] * 5, "second")
        self.browser.switch_to.window(self.browser.window_handles[0])
        self.reload()
        self.assertEqual(self.text(), TANK + "# first")

    def test_an_edit_survives_a_database_that_is_full(self):
        self.start_with(TANK)
        refuse = "IDBObjectStore.prototype.put = () => { throw new DOMException('no room', 'QuotaExceededError'); }"
        script = self.devtools("Page.addScriptToEvaluateOnNewDocument", source=refuse)
        self.addCleanup(self.devtools, "Page.removeScriptToEvaluateOnNewDocument", **script)
        self.reload()
        self.append("# kept")
        self.wait_for_text("#failure", "could not store your work: no room")
        for _ in range(2):
            self.reload()
            self.assertEqual(self.text(), TANK + "# kept")

    def test_the_text_of_a_file_that_is_removed_becomes_a_draft(self):
        self.start_with(TANK)
        (self.served / "m.imt").unlink()
        self.evaluate("dispatchEvent(new Event('focus'))")
        self.wait_for_text("#unsaved", "not saved")
        self.write("served/m.imt", TANK + "# back")
        self.evaluate("dispatchEvent(new Event('focus'))")
        self.eventually(lambda: (self.text(), self.shown("#unsaved")), (TANK + "# back", ""))
        (self.served / "m.imt").unlink()
        self.evaluate("dispatchEvent(new Event('focus'))")
        self.wait_for_text("#unsaved", "not saved")
        self.reload()
        self.assertEqual(self.text(), TANK + "# back")

    def test_a_character_that_the_encoding_lacks_can_be_saved_in_utf8(self):
        self.start_with(("* Бак\n" + TANK).encode("cp1251"), "--encoding", "cp1251")
        self.append("# α")
        self.push("#save")
        self.assertIn("cp1251 lacks", self.answer_dialog())
        self.wait_for_text("#notice", "saved")
        self.reload()
        self.assertEqual([self.read("served/m.imt"), self.text()], [f"* Бак\n{TANK}# α"] * 2)

    def test_an_edit_in_the_last_instant_survives(self):
        self.start_with(TANK)
        self.evaluate("void (window.old = true, [1, 2, 3].forEach(n => document.querySelector('.CodeMirror').CodeMirror"
                      ".replaceRange(`#${n}`, {line: 99})), location.reload())")
        wait_until(lambda: not self.evaluate("window.old"))
        self.wait_for_page()
        self.assertEqual(self.text(), TANK + "#1#2#3")

    def test_an_edit_survives_another_file_and_a_restart_of_the_server(self):
        self.start_with(TANK)
        self.append("# kept")
        self.open_entry("cobweb.imt")
        self.wait_for_text("#file-name", "cobweb.imt")
        self.expected_in_log = ["Failed to load resource"]
        self.stop(self.server)
        self.append("# too")
        self.wait_for_text("#run-state", "does not answer")
        self.start("m.imt")
        self.assertTrue(self.text().endswith("# too"))
        self.open_entry("m.imt")
        self.eventually(self.text, TANK + "# kept")

    def test_an_upload_keeps_the_file_that_it_replaces(self):
        self.write("served/tau.csv", "2\n")
        self.start_with(TANK.replace("TAU=2", 'TAU=XLREAD("tau.csv","A1")'))
        self.upload(tau_csv="4\n")
        self.assertIn("kept as tau.bak.csv", self.answer_dialog())
        self.wait_for_curves(WATER=SLOWER)
        self.assertEqual(self.read("served/tau.bak.csv"), "2\n")


class Editor(WorkbenchCase):
    def test_both_spellings_have_their_colours(self):
        self.start_with("У ЗАПАС.Н=ЗАПАС.П+MAX(1,2) # склад\nИ ЗАПАС=1, ДЛИНА=2\n")
        styles = {style: self.texts(f".cm-{style}") for style in ("keyword", "qualifier", "builtin", "comment", "atom")}
        self.assertEqual(styles, {"keyword": ["У", "И"], "qualifier": [".Н", ".П"], "builtin": ["MAX"],
                                  "comment": ["# склад"], "atom": ["ДЛИНА"]})
        self.upload(cards_dyn="L X.K=X.J+1 A REMARK\n")
        self.eventually(lambda: self.texts(".cm-comment"), [" A REMARK"])

    def test_completion_and_help(self):
        self.start_with(TANK)
        self.wait_for_curves(WATER=HALVED)
        self.append("A X.K=smoo")
        self.find(".CodeMirror-hint")
        self.keys("TAB", "WA")
        self.eventually(lambda: self.texts(".CodeMirror-hint")[:1], ["WATER"])
        self.keys("DOWN", "UP", "ENTER", ",2)+TA", "ENTER")
        self.assertEqual(self.text(), TANK + "A X.K=SMOOTH(WATER,2)+TA\n")
        self.type_at(5, 8, "F1")
        self.wait_for_text("#word-help", "SMOOTH(")
        self.wait_for_text("#help pre", "Example:")

    def test_the_page_speaks_russian_and_ukrainian(self):
        self.start_with(TANK + "A X.K=Y\n")
        for key, button, message in ("Р", "Сохранить", "ошибка: имя Y не определено"), ("У", "Зберегти", "помилка"):
            self.evaluate("void (window.old = true)")
            self.find("#language").send_keys(key)
            wait_until(lambda: not self.evaluate("window.old"))
            self.wait_for_text("#messages", message)
            self.assertEqual(self.shown("#save"), button)


class Results(WorkbenchCase):
    def test_a_slider_yields_to_a_new_value_in_the_text_and_can_be_put_there(self):
        self.start_with(TANK)
        self.set_slider("TAU", "4")
        self.append("# a remark")
        self.wait_for_curves(WATER=SLOWER)
        self.type_at(3, 7, "BACKSPACE", "1")
        self.wait_for_curves(WATER=[64, 0, 0, 0])
        self.set_slider("TAU", "4")
        self.push("#put-values")
        self.eventually(lambda: (self.in_editor("getLine(3)"), self.all(".moved")), ("C TAU=4, LENGTH=3", []))
        self.wait_for_curves(WATER=SLOWER)

    def test_a_large_value_is_shown_whole(self):
        self.start_with(TANK.replace("WATER=64", "WATER=1.65E9"))
        self.assertEqual(self.find(".slider > [aria-label=WATER].number").get_attribute("value"), "1.65e9")
        self.set_slider("WATER", "8 000,5")
        self.eventually(lambda: self.curves()["WATER"][0], 8000.5)

    def test_a_kept_run_outlasts_an_edit_and_is_in_the_tooltip(self):
        self.start_with(TANK)
        self.wait_for_curves(WATER=HALVED)
        self.push("#keep")
        self.type_at(3, 7, "BACKSPACE", "4")
        self.wait_for_curves(WATER=SLOWER)
        self.press(self.find("#graphs figure > svg"), "END")
        self.assertEqual(self.tip().split("\n")[1:], ["● WATER = 27", "1: WATER = 8"])
        self.assertEqual(self.texts("#earlier li"), ["1 TAU=2 · an earlier version ×"])

    def test_why_by_pointer_by_key_and_by_cell(self):
        self.start_with(TANK)
        self.wait_for_curves(WATER=HALVED)
        self.click(self.place(self.find("#graphs figure > svg > svg"), 0.66, 0.5))
        self.wait_for_text("#why pre", "WATER = 32-1*16 = 16")
        next(link for link in self.all("#why pre button") if link.text == "LEAK").click()
        self.wait_for_text("#why pre", "LEAK = 16/2 = 8")
        self.set_slider("TAU", "4")
        self.wait_for_text("#why pre", "LEAK = 36/4 = 9")
        self.press(self.find("#graphs figure > svg"), "END", "ENTER")
        self.wait_for_text("#why pre", "WATER = 36-1*9 = 27")
        self.tab("table")
        self.push("#table tbody tr:nth-child(2) td:nth-child(2)")
        self.wait_for_text("#why pre", "WATER = 64-1*16 = 48")
        self.type_at(1, 3, "F2")
        self.wait_for_text("#why pre", "LEAK = 48/4 = 12")

    def test_reruns_are_chosen_or_compared(self):
        self.start_with(TANK + "RUN quick\nC TAU=4\nRUN slow\n")
        self.wait_for_curves(WATER=HALVED)
        self.press(self.find("#run"), "DOWN")
        self.wait_for_curves(WATER=SLOWER)
        self.keys("DOWN")
        self.wait_for_curves(WATER=SLOWER, quick=HALVED, slow=SLOWER)

    def test_results_follow_a_data_file_and_are_marked_once_while_the_text_has_errors(self):
        self.write("served/tau.csv", "2\n")
        self.start_with(TANK.replace("TAU=2", 'TAU=XLREAD("tau.csv","A1")'))
        self.wait_for_curves(WATER=HALVED)
        self.write("served/tau.csv", "4\n")
        self.evaluate("dispatchEvent(new Event('focus'))")
        self.wait_for_curves(WATER=SLOWER)
        self.append("A X.K=(")
        self.wait_for_text("#run-state", "from an earlier text")
        self.press(self.slider("WATER"), "LEFT", "LEFT")
        self.assertEqual((len(self.all("#run-state .remark")), len(self.all(".stale #graphs figure"))), (1, 1))

    @needs("dot")
    def test_the_diagram_the_loops_and_a_study(self):
        self.start_with(TANK)
        self.tab("diagram")
        self.find("#diagram .node")
        next(node for node in self.all("#diagram text") if node.text == "LEAK").click()
        self.wait_for_text("#why pre", "LEAK = 64/2 = 32")
        self.tab("loops")
        self.push("#loops .primary")
        self.wait_for_text("#loops .view", "B1")
        self.tab("study")
        self.fill("#study [name=vary] input", "TAU", "2", "4", "2")
        self.push("#study [name=finalOnly]")
        self.push("#study .primary")
        self.push("#study [name=csv]")
        self.assertEqual(column(self.downloaded("m-study.csv").decode(), "MEAN")[1::2], [8, 27])
        self.set_slider("LENGTH", "2")
        self.wait_for_text("#study .remark", "have changed")

    def test_a_scheme_has_its_summary(self):
        self.start_with("SOURCE INTERVAL=2 COUNT=3\nAGGREGATE DESK\nSERVE DELAY=WORK\nEND\nLINK ENV->DESK->ENV\nC WORK=3\n")
        self.tab("summary")
        self.wait_for_text("#summary", "DESK")
        self.assertEqual(self.texts("#summary tbody tr:nth-child(2) td")[:5], ["DESK", "3", "0", "4", "1"])
        self.set_slider("WORK", "4")
        self.eventually(lambda: self.shown("#summary tbody tr:nth-child(2) td:nth-child(5)"), "2\n1: 1")

    def test_an_endless_run_can_be_stopped_and_mended(self):
        self.start_with(ENDLESS)
        self.push("#run-state button")
        self.wait_for_text("#run-state", "stopped")
        wait_until(lambda: not self.server.workers())
        self.set_slider("LENGTH", "0")
        self.wait_for_curves(X=[1])

    def test_users_text_stays_text(self):
        trap = "<img src=x onerror=window.ran=1></script>"
        name = trap.replace("/", "") + ".imt"
        self.start_with(f'* {trap}\nL `{trap}`.K=`{trap}`.J+`K{trap}` # {trap}\nN `{trap}`=1\nC `K{trap}`=1, LENGTH=1 # {trap}\n'
                        f'A S.K=SAY(1,"{trap}",1)\nC `idle{trap}`=1\nRUN {trap}\nRUN\n', name=name)
        self.set_slider(f"K{trap}", "2")
        self.eventually(lambda: self.curves().get(trap), [1, 3])
        self.press(self.find("#graphs figure > svg"), "END", "ENTER")
        for place in "#why pre", "#messages", "#earlier, #sliders", "#file-name":
            self.wait_for_text(place, trap[:20])
        self.tab("table")
        self.wait_for_text("#table", trap)
        self.push("#open")
        self.wait_for_text("dialog", trap[:20])
        self.assertEqual(self.evaluate("[document.images.length, window.ran ?? 0]"), [0, 0])

    def test_the_keyboard_reaches_a_slider_and_a_tab_and_nothing_leaves_the_server(self):
        self.start_with(TANK)
        slider = self.slider("TAU")
        self.append()
        for _ in range(12):
            if self.browser.switch_to.active_element != slider:
                self.keys("TAB")
        self.keys("END")
        self.wait_for_curves(WATER=SLOWER)
        self.press(self.find("#graphs-tab"), "RIGHT")
        self.wait_for_text("#table", "27")
        self.assertEqual(self.evaluate("performance.getEntriesByType('resource').filter(each => !each.name.startsWith(location.href))"), [])


class Phone(WorkbenchCase):
    screen = PHONE

    def test_the_page_fits_with_a_slider_beside_the_graph(self):
        self.start_with(TANK)
        self.wait_for_curves(WATER=HALVED)
        self.assertLessEqual(self.evaluate("document.documentElement.scrollWidth"), PHONE["width"])
        for element in self.find("#graphs figure"), self.slider("TAU"):
            self.assertLess(self.box(element)["top"], PHONE["height"] - 20)

"""The command line itself: statuses, messages, help, signals and languages."""
import json
import re
import subprocess

from support import BUILD, IMITAK, ROOT, Case, call, column, needs

COUNT = "L X.K=X.J+1\nN X=0, LENGTH=3\n"


class Calls(Case):
    def test_wrong_calls(self):
        self.write("m.imt", COUNT)
        for arguments, said in ((["run"], "model"), (["m.imt", "--untill", "3"], "--until"), (["m.imt", "--seed", "x"], "--seed"),
                                (["m.imt", "--format", "xml"], "csv"), (["m.imt", "--runs", "2"], "study"),
                                (["m.imt", "-o", "a.doc"], ".xlsx"), (["m.imt", "--until"], "--until"),
                                (["convert", "m.imt"], "--to"), (["m.imt", "m.imt"], "m.imt")):
            with self.subTest(arguments):
                done = self.imitak(*arguments, status=2)
                self.assertIn(said, done.stderr.lower())
                self.assertEqual(done.stdout, "")

    def test_overrides(self):
        done = self.imitak("-", "--set", "x=10", "--until=4", "--every", "2", "--print", "2*X", "--format", "csv", stdin=COUNT)
        self.assertEqual(column(done.stdout, "2*X"), [20, 24, 28])

    def test_a_models_own_seed_or_warm_up_is_changed_like_any_level(self):
        for own, other in ("SEED", "ЗЕРНО"), ("ЗЕРНО", "SEED"), ("WARMUP", "РАЗГОН"), ("РАЗГОН", "WARMUP"):
            model = f"N {own}=1, LENGTH=2\nL {own}.K={own}.J*2\nPRINT {own},{other}\nC {other}=0\n"
            for name, levels, quantity in (own, [2, 4, 8], 0), (other, [1, 2, 4], 2):
                for text, options in (model, ["--set", f"{name}=2"]), (f"{model}RUN A\nC {name}=2\nRUN B\n", ["--run", "2"]):
                    with self.subTest(text=text, options=options):
                        table = self.imitak("-", *options, "--format", "csv", stdin=text).stdout
                        self.assertEqual((column(table, own), column(table, other)), (levels, [quantity] * 3))

    def test_a_models_own_seed_keeps_its_equation(self):
        done = self.imitak("-", "--set", "SEED=5", "--format", "csv", stdin="A SEED.K=2*TIME\nC LENGTH=2\n")
        self.assertEqual(column(done.stdout, "SEED"), [0, 2, 4])
        self.assertIn("has an equation", done.stderr)

    def test_the_seed_is_changed_under_either_name(self):
        for defined, changed in ("SEED", "ЗЕРНО"), ("ЗЕРНО", "SEED"):
            done = self.imitak("-", "--set", f"{changed}=5", "--format", "csv", stdin=f"C {defined}=3, LENGTH=0\nA X.K=SEED\n")
            self.assertEqual(column(done.stdout, "X"), [5])

    def test_check_runs_nothing(self):
        done = self.imitak("check", self.write("m.imt", "A Y.K=1/(TIME-1)\nC LENGTH=3\n"))
        self.assertEqual(done.stdout + done.stderr, "")

    def test_the_caret_is_right_under_cyrillic(self):
        said = self.imitak("check", self.write("m.imt", "Д ДОХОД.Н=ЦЕНА*ОБЬЕМ\nИ ЦЕНА=2, ОБЪЕМ=3\n"), status=1).stderr
        self.assertEqual(said.splitlines(), ["m.imt:1:16: error: ОБЬЕМ is not defined", "    1 | Д ДОХОД.Н=ЦЕНА*ОБЬЕМ",
                                             "      | " + " " * 15 + "^~~~~", "  hint: did you mean ОБЪЕМ?"])

    def test_a_full_disk(self):
        with open("/dev/full", "w") as full:
            self.assertIn("No space left", self.imitak(self.write("m.imt", COUNT), stdout=full, status=1).stderr)

    def test_a_long_run_shows_progress_and_ctrl_c_keeps_its_rows(self):
        terminal = self.terminal(self.write("m.imt", COUNT), "--until", "1E13", "--every", "1E12", "-o", "out.csv")
        terminal.expect(r"time \S+ +\d+%")
        terminal.send("\x03")
        status, said = terminal.finish()
        self.assertEqual(status, 1)
        self.assertIn("interrupted at time", said)
        self.assertEqual(column(self.read("out.partial.csv"), "X"), [0])

    def test_a_study_of_one_run_with_few_steps_and_many_events_shows_progress(self):
        model = self.write("m.imt", "PROCESS J INTERVAL=1E-7\n ACTIVITY A DELAY=1E-8\nEND\nC LENGTH=1000\n")
        terminal = self.terminal("study", model)
        terminal.expect(r"\d+%")
        terminal.send("\x03")
        self.assertEqual(terminal.finish()[0], 1)

    def test_languages(self):
        self.write("m.imt", "A Y.K=Z.K\n")
        for language, word in ("ru", "ошибка: имя Z не определено"), ("uk", "помилка: ім’я Z не визначено"):
            self.assertIn(word, self.imitak("m.imt", env={"LANGUAGE": language}, status=1).stderr)


def functions():
    return re.findall(r"(?m)^\| `(\w+)", call([IMITAK, "help", "--markdown"]).stdout)


class Help(Case):
    def test_the_example_of_each_function_is_a_model_that_calls_it(self):
        self.assertGreater(len(functions()), 80)
        for name in functions():
            with self.subTest(name):
                example = self.imitak("help", name.lower()).stdout.partition("Example:\n")[2].partition("\n\n")[0]
                self.assertIn(name, example)
                self.imitak("check" if name in ("XLREAD", "XLSERIES") else "run", self.write("m.imt", example),
                            status=int(name in ("XLREAD", "XLSERIES")))

    def test_statements_clauses_and_system_quantities(self):
        cases = {"у": "A level", "Длина": "not its duration", "prtper": "ШПЕЧ", "КАЛЕНДАР": "DAY, WEEK", "servers": "AGGREGATE"}
        for name, words in cases.items():
            self.assertIn(words, self.imitak("help", name).stdout)
            self.assertIn(words, self.imitak("repl", stdin=f":help {name}\n").stdout)
        self.assertIn("did you mean LENGTH?", self.imitak("help", "LENGHT", status=2).stderr)
        self.assertIn("DLINF3", self.imitak("help", "smooth3", status=2).stderr)

    def test_the_manual_has_the_table_of_functions(self):
        self.assertIn(self.imitak("help", "--markdown").stdout, (ROOT / "docs/functions.md").read_text())

    def test_the_manual_has_every_option(self):
        page = (ROOT / "docs/commands.md").read_text()
        for command in "run", "repl", "study", "scheme", "diagram", "convert", "help":
            for option in re.findall(r"--[a-z][a-z-]*", self.imitak(command, "--help").stdout):
                self.assertIn(option, page)

    def test_a_misspelt_function(self):
        self.assertIn("SMOOTH", self.imitak("help", "smoth", status=None).stderr)


class Extras(Case):
    def test_completion_in_bash(self):
        for line, want in ("imitak stu", ["study"]), ("imitak study m --qu", ["--quantiles"]), \
                          ("imitak run m --format j", ["json"]), ("imitak help DLINF3", ["DLINF3"]):
            script = (f'. "$0"; COMP_WORDS=({line}); COMP_CWORD={line.count(" ")}; compopt() {{ :; }}; '
                      '$(complete -p imitak | sed "s/.*-F \\([^ ]*\\).*/\\1/") imitak "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; '
                      'echo "${COMPREPLY[@]}"')
            self.assertEqual(call(["bash", "-c", script, BUILD / "extras/imitak"], cwd=self.folder).stdout.split(), want, line)

    @needs("groff")
    def test_the_man_page(self):
        done = call(["groff", "-k", "-man", "-ww", "-Tutf8", "-P-cbou", BUILD / "extras/imitak.1"])
        self.assertEqual(done.stderr, "")
        self.assertIn("quantiles", done.stdout)

    def vim_groups(self, syntax, text, columns):
        ask = f"call writefile(map({columns}, {{_, c -> synIDattr(synIDtrans(synID(1,c,1)),'name')}}), 'groups')"
        call(["vim", "-Nes", "-u", "NONE", "--cmd", "set encoding=utf-8", "-c", f"source {BUILD}/extras/{syntax}.vim", "-c", ask,
              "-c", "q!", self.write("m.txt", text + "\n")], cwd=self.folder, stdout=subprocess.DEVNULL)
        return self.read("groups").split()

    @needs("vim")
    def test_colours_in_vim(self):
        for syntax, text, columns, groups in (
                ("imitak", "У А.Н=SMOOTH(1,2) # note", [1, 11, 26], ["Statement", "Function", "Comment"]),
                ("imitak", "A `no #1`.K(R) EXCEPT A=1", [8, 17], ["Identifier", "Operator"]),
                ("imitak", "METHOD RK4", [1, 8], ["Statement", "Constant"]),
                ("dynamo", "UNITS A=KG, B=KG # WHY", [14, 20], ["Statement", "Comment"])):
            self.assertEqual(self.vim_groups(syntax, text, columns), groups, text)

    def test_the_textmate_grammars(self):
        for name in "imitak", "dynamo":
            self.assertIn("DELAY3", json.dumps(json.loads((BUILD / f"extras/{name}.tmLanguage.json").read_text())["patterns"]))

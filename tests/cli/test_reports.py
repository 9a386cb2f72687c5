"""The table, CSV and JSON, graphs in characters, and files that appear only when they are whole."""
import json
import os
import re
import resource
import stat

from support import Case, column, rows

RAMP = "* Ramp\nL X.K=X.J+DT*2  # water, l\nA Y.K=10-X.K/2\nN X=0\nC LENGTH=10\nPRINT X,Y\n"
FAILING = "A X.K=1/(3-TIME)\nC LENGTH=5\n"
LONG = "A X.K=SIN(TIME)\nC LENGTH=30000\n"
DESK = "SOURCE INTERVAL=2\nAGGREGATE DESK\n SERVE DELAY=1\nEND\nLINK ENV->DESK->ENV\nC LENGTH=20\n"
EXTENSIONS = ("txt", "csv", "tsv", "json", "xlsx", "svg", "html")


class Formats(Case):
    def test_columns_are_aligned_under_cyrillic_titles(self):
        model = self.write("m.imt", "Д ДЛИННОЕ_ИМЯ_ПЕРЕМЕННОЙ.Н=-1/3\nД Б.Н=-1234567*ВРЕМЯ\nИ DT=0.25, ДЛИНА=12\n")
        lines = self.imitak("run", model).stdout.splitlines()
        ends = {tuple(found.end(1) for found in re.finditer(r"([^ .]+)\S*", line)) for line in lines}
        self.assertEqual(len(ends), 1, lines)
        self.assertEqual(lines[5].split(), ["1", "-0.333333", "-1234567"])

    def test_json(self):
        report = json.loads(self.imitak("run", self.write("m.imt", RAMP), "--format", "json", "--seed", "7").stdout)
        [run] = report["runs"]
        self.assertEqual(report["title"], "Ramp")
        self.assertEqual(run["columns"], ["TIME", "X", "Y"])
        self.assertEqual(run["descriptions"], [None, "water, l", None])
        self.assertEqual(run["rows"], [[t, 2 * t, 10 - t] for t in range(11)])
        self.assertEqual((run["seed"], run["status"]), (7, "finished"))

    def test_json_of_a_failed_run_is_whole(self):
        [run] = json.loads(self.imitak("run", self.write("m.imt", FAILING), "--format", "json", status=1).stdout)["runs"]
        self.assertEqual((len(run["rows"]), run["status"]), (3, "failed"))

    def test_csv_has_one_header_for_reruns_that_print_different_columns(self):
        model = self.write("m.imt", RAMP + "RUN @first, \"a\"\nPRINT Y,X,X\nRUN second\n")
        lines = self.imitak("run", model, "--until", "0", "--format", "csv").stdout.splitlines()
        self.assertEqual(lines, ["RUN,TIME,X,Y", '"\'@first, ""a""",0,0,10', "second,0,0,10"])

    def test_a_summary_is_in_every_format(self):
        """Ten signals arrive, at 2, 4 … 20, and nine of them have been served for 1 each."""
        model = self.write("m.imt", DESK)
        [run] = json.loads(self.imitak("run", model, "--format", "json").stdout)["runs"]
        [desk] = [row for row in run["summary"] if row["OBJECT"] == "DESK"]
        self.assertEqual((desk["SERVED"], desk["UTIL"], desk["QWAIT"]), (9, 0.45, 0))
        self.assertEqual([run["balance"][0][key] for key in ("ENTERED", "LEFT", "INSIDE")], [10, 9, 1])
        self.assertEqual(column(self.imitak("run", model, "--format", "csv").stdout, "UTIL(DESK)"), [0.45])
        self.assertRegex(self.imitak("run", model).stdout, r"DESK +9 .* 0\.45 ")


class Characters(Case):
    def picture(self, text):
        """The rows of the frame, from the top."""
        return [line[line.replace("|", "+").index("+") + 1:] for line in text.splitlines() if " |" in line or " +" in line][:21]

    def test_a_listing_gives_the_characters_and_the_limits(self):
        model = self.write("m.dyn", "A UP.K=TIME.K\nA FLAT.K=3\nPLOT UP=*(0,10)/FLAT=F(0,4)\nSPEC DT=1/LENGTH=10/PRTPER=0/PLTPER=1\n")
        picture = self.picture(self.imitak("run", model).stdout)
        self.assertEqual(picture[20][0], "*")
        self.assertEqual(picture[0][-1], "*")
        self.assertEqual([row for row, text in enumerate(picture) if "F" in text], [5])

    def test_a_spike_between_columns_shows(self):
        model = self.write("m.imt", "A X.K=PULSE(8,54321,0)\nC LENGTH=100000, PRTPER=0\nPLOT X(0,8)\n")
        self.assertEqual(self.picture(self.imitak("run", model).stdout)[0].strip(), "*")

    def test_a_graph_fits_the_terminal(self):
        model = self.write("m.imt", RAMP + "PLOT X/Y\n")
        for columns in (50, 120):
            _, text = self.terminal("run", model, columns=columns).finish()
            self.assertEqual(max(len(line) for line in text.splitlines()), columns - 1)

    def test_a_histogram_counts_every_step_and_what_falls_outside(self):
        model = self.write("m.imt", "A X.K=HIST(TIME,0.2,0.8,2)\nC DT=0.1, LENGTH=1, PRTPER=0, PLTPER=0.5\n")
        text = self.imitak("run", model).stdout
        self.assertRegex(text, r"0\.2 \.\. 0\.5 +3 +#+\n *0\.5 \.\. 0\.8 +4 +#+\n")
        self.assertIn("2 below 0.2, and 2 above 0.8", text)


class Files(Case):
    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_a_failed_run_keeps_its_rows_beside_the_old_file(self):
        self.write("out.csv", "old")
        done = self.imitak("run", self.write("m.imt", FAILING), "-o", "out.csv", status=1)
        self.assertIn("out.partial.csv", done.stderr)
        self.assertEqual(self.read("out.csv"), "old")
        self.assertEqual(column(self.read("out.partial.csv"), "TIME"), [0, 1, 2])
        self.assertEqual(self.names(), ["m.imt", "out.csv", "out.partial.csv"])

    def test_running_out_of_room_leaves_the_old_file_and_nothing_else(self):
        model = self.write("m.imt", LONG)
        for extension in EXTENSIONS:
            with self.subTest(extension):
                name = self.write(f"out.{extension}", "old")
                done = self.imitak("run", model, "-o", name, status=1,
                                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)))
                self.assertIn(f"cannot write {name}: File too large", done.stderr)
                self.assertEqual(self.read(name), "old")
                self.assertEqual(self.names(), ["m.imt", name])
                (self.folder / name).unlink()

    def test_a_closed_pipe_is_reported_once_and_the_files_are_still_written(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = self.imitak("run", self.write("m.imt", LONG), "--format", "csv", "-o", "out.csv", stdout=writer, status=1)
        os.close(writer)
        self.assertEqual(done.stderr.count("Broken pipe"), 1)
        self.assertEqual(len(rows(self.read("out.csv"))), 30001)

    def test_one_bad_name_changes_no_file(self):
        self.write("out.csv", "old")
        done = self.imitak("run", self.write("m.imt", RAMP), "-o", "out.csv", "-o", "absent/out.svg", status=1)
        self.assertIn("absent/out.svg", done.stderr)
        self.assertEqual((self.read("out.csv"), self.names()), ("old", ["m.imt", "out.csv"]))

    def test_a_link_stays_a_link_and_a_file_keeps_its_permissions(self):
        real = self.folder / self.write("real.csv", "old")
        real.chmod(0o640)
        (self.folder / "link.csv").symlink_to("real.csv")
        self.imitak("run", self.write("m.imt", RAMP), "-o", "link.csv")
        self.assertTrue((self.folder / "link.csv").is_symlink())
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o640)
        self.assertEqual(len(rows(self.read("real.csv"))), 11)

    def test_neither_the_model_nor_its_data_is_replaced(self):
        self.imitak("run", self.write("m.txt", RAMP), "-o", "./m.txt", status=1)
        self.assertEqual(self.read("m.txt"), RAMP)
        self.write("d.csv", "t,x\n0,1\n")
        self.imitak("run", self.write("m.imt", 'A X.K=XLSERIES("d.csv","x")\nC LENGTH=1\n'), "-o", "d.csv", status=1)
        self.assertEqual(self.read("d.csv"), "t,x\n0,1\n")


class Exports(Case):
    def test_columns_gather_in_their_files_at_the_rows_of_the_table(self):
        model = self.write("m.imt", 'DIM V(2), W(2)\nC V=3/4\nA A.K=XLWRITE(TIME/4,"a.csv","=quarter")\n'
                                    'A W.K=XLWRITE(V*TIME,"./a.csv","w")\nA B.K=XLWRITE(7,"b.tsv","x,y")\nC LENGTH=2, PRTPER=2\n')
        self.imitak("run", model)
        self.assertEqual(self.read("a.csv"), "TIME,'=quarter,w(1),w(2)\n0,0,0,0\n2,0.5,6,8\n")
        self.assertEqual(self.read("b.tsv"), "TIME\tx,y\n0\t7\n2\t7\n")

    def test_reruns_share_a_file(self):
        self.imitak("run", self.write("m.imt", 'A A.K=XLWRITE(K,"a.csv","k")\nC K=1, LENGTH=0\nRUN one\nC K=2\nRUN two\n'))
        self.assertEqual(self.read("a.csv"), "RUN,TIME,k\none,0,1\ntwo,0,2\n")

    def test_a_link_does_not_lead_out_of_the_working_directory(self):
        self.write("work-2/kept.csv", "old")
        self.write("work/m.imt", 'A A.K=XLWRITE(1,"side/kept.csv","a")\nC LENGTH=0\n')
        (self.folder / "work/side").symlink_to("../work-2")
        done = self.imitak("run", "m.imt", cwd=self.folder / "work", status=1)
        self.assertIn("side/kept.csv", done.stderr)
        self.assertEqual(self.read("work-2/kept.csv"), "old")

    def test_a_file_that_the_model_reads_is_not_written(self):
        self.write("d.csv", "t,x\n0,1\n")
        model = self.write("m.imt", 'A A.K=XLWRITE(1,"./d.csv","a")\nA X.K=XLSERIES("d.csv","x")\nC LENGTH=0\n')
        self.assertIn("d.csv", self.imitak("run", model, status=1).stderr)
        self.assertEqual(self.read("d.csv"), "t,x\n0,1\n")

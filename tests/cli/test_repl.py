"""The REPL through a pipe, and on a terminal."""
import fcntl
import random
import struct
import termios

from support import IMITAK, Case, Terminal, column

GROWTH = "* Savings\nУ ВКЛАД.Н=ВКЛАД.П+ДОХОД.ПН   # balance\nТ ДОХОД.НБ=ВКЛАД.Н*СТАВКА\nИ ВКЛАД=100, СТАВКА=0.5, ДЛИНА=10\n"
DESK = """A GAP.K=WAIT(EXPON(2))
A Q.K=FIFO(EXPON(3),BUSY(GAP),BUSY(DESK),50)
A DESK.K=WAIT(Q.K)
L WALK.K=WALK.J+NORMAL(0,1)+QLEN(Q)*0.01
N WALK=0, DT=0.25, LENGTH=1E9
PRINT WALK,QWAIT(Q),QLEN(Q),UTIL(DESK)
"""
SHOP = """SOURCE INTERVAL=EXPON(1)
AGGREGATE A PRIORITY=RAND() PREEMPT=1
  SERVE DELAY=EXPON(0.8) PATIENCE=EXPON(6)
  FAIL UPTIME=EXPON(20) REPAIR=2
END
LINK ENV->A->ENV
C LENGTH=1E9
"""
ASKING = 'L SUM.K=SUM.J+IN.J\nA IN.K=ASK(1,"How many?",0)\nN SUM=0, LENGTH=9\n'


class Pipe(Case):
    def talk(self, model, *lines, status=0):
        files = [self.write("m.imt", model)] if model else []
        return self.imitak("repl", *files, stdin="".join(line + "\n" for line in lines), status=status)

    def answer(self, model, *lines):
        return self.talk(model, *lines).stdout.splitlines()[-1]


class Commands(Pipe):
    def test_moves(self):
        for lines, value in ([":step 2"], "225"), ([":run 3"], "337.5"), ([":until ВКЛАД>300"], "337.5"), \
                            ([":шаг 3", ":назад"], "225"), ([":step", ":reset"], "100"), ([":step", ":back 9"], "100"):
            self.assertEqual(self.answer(GROWTH, *lines, "вклад"), value, lines)

    def test_a_command_without_its_colon(self):
        for line in "exit", "шаг 3":
            self.assertIn(f"type :{line}", self.talk(GROWTH, line, status=1).stderr)

    def test_previous_values(self):
        self.assertEqual(self.answer(GROWTH, ":step 2", "ВКЛАД.Н-ВКЛАД.П"), "75")
        self.assertEqual(self.answer(GROWTH, ":until ВКЛАД-ВКЛАД.П>100", "ВРЕМЯ"), "3")
        self.assertEqual(self.answer("A X.K=5\nN Y=X, LENGTH=1\nPRINT Y", "X.J"), "0")

    def test_set_is_replayed_after_an_edit_and_forgotten_by_back(self):
        lines = [":step", ":set ВКЛАД=1000", ":step"]
        self.assertEqual(self.answer(GROWTH, *lines, "ВКЛАД"), "1075")
        self.assertEqual(self.answer(GROWTH, *lines, "И СТАВКА=1", "ВКЛАД"), "1200")
        self.assertEqual(self.answer(GROWTH, *lines, ":back 2", ":step 2", "ВКЛАД"), "225")

    def test_a_mistake_in_set_changes_nothing(self):
        done = self.talk(GROWTH, ":set ВКЛАД=1, СТАВКА=1/4", "ВКЛАД", status=1)
        self.assertEqual(done.stdout, "100\n")
        self.assertIn("(1/4)", done.stderr)

    def test_a_subscript_follows_set(self):
        self.assertEqual(self.answer("A Y.K=K+SUM(V)\nN K=1, V=5/6/7, LENGTH=1\n", ":set K=3, V(3)=9", "V(K)"), "9")

    def test_answers_are_replayed_silently(self):
        done = self.talk(ASKING, "2,5", ":step 2", "4", "", "N SUM=10", "SUM")
        self.assertEqual((done.stdout.splitlines()[-1], done.stderr.count("How many?")), ("16.5", 3))

    def test_why(self):
        said = self.talk(GROWTH, ":step 2", ":why ВКЛАД", ":why ДОХОД").stdout
        self.assertIn("ВКЛАД = 150+75 = 225\nRead by ВКЛАД (line 2), ДОХОД (line 3).", said)
        self.assertIn("ДОХОД = 225*0.5 = 112.5", said)

    def test_why_an_element(self):
        model = "FOR I=2,3\nL X.K(I)=X.J(I-1)*I+SUM(W)\nL X.K(1)=7\nDIM Y(3)\nA Y.K=W-X.K\nN X=1/2/3, W=1/1/2, LENGTH=5\n"
        said = self.talk(model, ":step", ":why X(3)", ":why Y(3)").stdout
        self.assertIn("X(3) = 2*3+4 = 10", said)
        self.assertIn("Y(3) = 2-10 = -8", said)

    def test_why_an_element_whose_equation_has_a_warning_about_its_subscripts(self):
        said = self.talk("FOR I=1,2\nA M.K(I)=3*I\nA GAP.K(I)=M.K(I)-MEAN(M.K(I))\nC LENGTH=0\n", ":why GAP(2)").stdout
        self.assertIn("GAP(2) = 6-6 = 0", said)

    def test_a_failed_run_can_be_examined_and_mended(self):
        done = self.talk("A Y.K=6/(2-TIME)\nC LENGTH=4\n", ":run", ":why Y", "A Y.K=XIDZ(6,2-TIME,9)", "Y", status=1)
        self.assertIn("Y = 6/(2-2) = infinity", done.stdout)
        self.assertEqual(done.stdout.splitlines()[-1], "9")

    def test_watch_table_plot_and_export(self):
        said = self.talk(GROWTH, ":watch 2*ВКЛАД", ":step 2", ":table ДОХОД", ":plot ВКЛАД", ":export h.csv").stdout
        self.assertRegex(said, r"(?s)1 +300\n +2 +450\n.*0 +50\n +1 +75\n +2 +112.5\n.*balance")
        self.assertEqual(column(self.read("h.csv"), "ВКЛАД"), [100, 150, 225])

    def test_queues(self):
        said = self.talk("A Q.K=LIFO(10*TIME,0,1,9)\nC LENGTH=5\n", ":step 2", ":queue Q").stdout
        self.assertRegex(said, r"2 wait in Q:\n.*\n +1 +2 +20\n +2 +1 +10\n")

    def test_events(self):
        model = "SOURCE INTERVAL=1.5 COUNT=2\nAGGREGATE A\nSERVE DELAY=4\nEND\nLINK ENV->A->ENV\n"
        said = self.talk(model, ":next 2", ":queue A", ":next", "TIME").stdout
        self.assertRegex(said, r"(?s)1.5\] an arrival\n.*3\] an arrival.*1 +3 +№2.*5.5\] A ends its work on №1.*\n5.5\n$")


class Answers(Pipe):
    ARRAYS = "DIM M(2,2)\nL M.K=M.J*K   # doubling\nT M=1/2/3/4\nC K=2, LENGTH=3\nA S.K=SUM(M.K)\n"

    def test_arrays(self):
        self.assertEqual(self.talk(self.ARRAYS, "M", "M(*,2)*10").stdout, "1 / 2\n3 / 4\n20 / 40\n")
        self.assertEqual(self.answer(self.ARRAYS, ":set M=5/6/7/8", ":set M(1,2)=M(2,2)+1", ":step", "S"), "58")

    def test_show(self):
        self.assertRegex(self.talk(self.ARRAYS, ":show").stdout, r"(?s)TIME +0\n.*M\(1,1\) +1  doubling\n.*S +10\n.*K +2\n")
        self.assertRegex(self.talk(self.ARRAYS, ":show S/4,K").stdout, r"^S/4 +2.5\nK +2\n$")

    def test_a_macro_and_a_draw_leave_the_run_alone(self):
        model = "MACRO TWICE(X)\nA TWICE.K=2*X\nMEND\nA R.K=RAND()\nC LENGTH=3\n"
        self.assertEqual(self.answer(model, "TWICE(TWICE(3))"), "12")
        self.assertEqual(self.answer(model, "RAND()", ":step", "R"), self.answer(model, ":step", "R"))

    def test_an_expression_leaves_nothing_of_itself_in_the_model(self):
        recursive = "MACRO F(X)\nA F.K=F(X.K)+1\nMEND\nC LENGTH=2\n"
        result = self.talk(recursive, "F(1)", "F(1)", status=1)
        self.assertEqual((result.stdout, result.stderr.count("calls itself")), ("", 2))
        many = "DIM X(80)\nN X(1)=2\nN X(X(1))=3\nC Z=10/20/30, LENGTH=2\n" + "".join(f"N X({i})={i % 3 + 1}\n" for i in range(3, 81))
        self.assertEqual(self.talk(many, "Z(X(5))", "Z(X(7))", "Z(X(5))").stdout.split(), ["30", "20", "30"])

    def test_mistakes_are_named(self):
        for line, said in (("1/(K-2)", "division by zero"), (":set S=1", "computed anew"), (":set DT=2", "middle of a run"),
                           (":set M=1/2/3", "is 4"), (":set M(3,1)=1", "out of range"), (":why M", "M(1,1)"),
                           (":why KK", "did you mean K?"), (":step 1.5", "whole number"), (":stpe", ":step"),
                           (":until M>1", "shape (2,2)"), (":queue S", "not a queue"), (":next", "no events"),
                           (":plot", "no graph"), (":export x.doc", ".csv"), (":reset 1", "takes no argument"),
                           ("SMOOTH(S,2)", "step by step"), ("TYPE()", "signal"), (":load absent.imt", "cannot read"),
                           (":delete Z", "does not define"), (":undo", "no change")):
            with self.subTest(line):
                done = self.talk(self.ARRAYS, line, "S", status=1)
                self.assertIn(said, done.stderr)
                self.assertEqual(done.stdout, "10\n")

    def test_help(self):
        self.assertRegex(self.talk(None, ":help").stdout, r":back \[N\] +:назад")
        self.assertRegex(self.talk(None, ":help step").stdout, r"(?s)go one step on.*STEP\(h,t\)")
        self.assertIn(":крок", self.imitak("repl", stdin=":help\n", env={"LANGUAGE": "uk"}).stdout)


class Editing(Pipe):
    def edited(self, model, *lines):
        self.talk(model, *lines, ":save")
        return self.read("m.imt")

    def test_items_of_a_line(self):
        model = "A Y.K=P\nC P=1, Q=2, R=3, LENGTH=1\n"
        self.assertEqual(self.edited(model, ":delete Q"), model.replace("Q=2, ", ""))
        self.assertEqual(self.edited(model, "A P.K=TIME"), "A Y.K=P\nC Q=2, R=3, LENGTH=1\nA P.K=TIME\n")

    def test_parts_of_a_scheme(self):
        model = "RESOURCE R=1, S=2\nSOURCE COUNT=1\nAGGREGATE A\n  SERVE DELAY=1\nEND\nLINK ENV->A->ENV\n"
        self.assertEqual(self.edited(model, "AGGREGATE A", "SERVE DELAY=7", "END", "RESOURCE S=5", "SOURCE COUNT=4"),
                         model.replace("  SERVE DELAY=1", "SERVE DELAY=7").replace("S=2", "S=5").replace("COUNT=1", "COUNT=4"))

    def test_line_ends_and_reruns_are_kept(self):
        model = "A Y.K=P\r\nC P=1, LENGTH=1\r\nRUN a\r\nC P=2\r\nRUN b\r\n"
        self.talk(model, "A Z.K=1", ":save")
        self.assertEqual((self.folder / "m.imt").read_bytes().decode(), model.replace("RUN a", "A Z.K=1\r\nRUN a"))

    def test_list_load_and_saving_in_the_other_spelling(self):
        self.write("other.imt", "A Y.K=7  # seven\nC LENGTH=1\n")
        said = self.talk(GROWTH, ":list ДОХОД", ":load other.imt", "Y", ":save other.dyn").stdout
        self.assertEqual(said, "    3  Т ДОХОД.НБ=ВКЛАД.Н*СТАВКА\n7\n")
        self.assertRegex(self.read("other.dyn"), r"A +Y.K=7 +seven")

    def test_a_model_from_nothing_is_saved_as_typed(self):
        self.talk(None, *GROWTH.splitlines(), ":save new.imt")
        self.assertEqual(self.read("new.imt"), GROWTH)

    def test_a_new_equation_keeps_its_place_and_description(self):
        self.talk(GROWTH, "У ВКЛАД.Н=ВКЛАД.П+2*ДОХОД.ПН", "И СТАВКА=1", ":save")
        self.assertEqual(self.read("m.imt"), GROWTH.replace("+ДОХОД.ПН   #", "+2*ДОХОД.ПН  #").replace("0.5", "1"))

    def test_a_statement_that_makes_a_loop_is_refused(self):
        done = self.talk("A X.K=Y.K\nA Y.K=3\nC LENGTH=1\n", "A Y.K=X.K", "X", status=1)
        self.assertEqual(done.stdout, "3\n")

    def test_delete_and_undo(self):
        self.assertEqual(self.answer(GROWTH, "И СТАВКА=1", ":undo", "Д Z.Н=1", ":delete Z", ":save", ":step", "ВКЛАД"), "150")
        self.assertEqual(self.read("m.imt"), GROWTH)

    def test_a_listing_stays_a_listing(self):
        self.write("m.dyn", "L X.K=X.J+1 A COUNT\nN X=0\nSPEC DT=1/LENGTH=5\n")
        self.imitak("repl", "m.dyn", stdin="A Y.K = X.K * 2\n:save\n")
        self.assertEqual(column(self.imitak("m.dyn", "--print", "Y", "--format", "csv").stdout, "Y"), [0, 2, 4, 6, 8, 10])


class LongScripts(Case):
    def test_statements_that_wait_give_what_single_ones_would(self):
        """A command after each line makes it go in at once."""
        chance = random.Random(3)
        lines = ["C LENGTH=2", "MEMORY M=0, Z=1"]
        for i in range(130):
            lines += [f"L X{i}.K=X{i}.J+DT*F{i}.JK", f"R F{i}.KL=X{chance.randrange(130)}.K/{i + 1}", f"N X{i}={i}"]
            lines += chance.choice([[]] * 12 + [[f"N X{i // 2}=7"], [f"A B{i}.K=SQRT(1,2)"], [f"C V({i})=1"], ["MEMORY M=3"],
                                                [f"# note {i}"], [f"MACRO G{i}(A)\nA G{i}.K=A.K\nMEND"]])
        lines += [chance.choice([f"N X{i}={i + 1}", f"R F{i}.KL=0.{i}", f"A NEW{i}.K=1"]) for i in chance.choices(range(130), k=60)]
        ending = ":undo\n:undo\n:list\n"
        together = self.imitak("repl", stdin="".join(line + "\n" for line in lines) + ending, status=1)
        apart = self.imitak("repl", stdin="".join(line + "\n:list LENGTH\n" for line in lines) + ending, status=1)
        self.assertEqual(together.stdout, apart.stdout.replace("    1  C LENGTH=2\n", "", len(lines)))
        self.assertEqual(together.stderr, apart.stderr)
        self.assertIn("left as it was", together.stderr)


class BackAndForth(Pipe):
    def test_any_mix_ends_as_a_straight_run(self):
        """The long moves pass checkpoints. A time is printed in full, and so are the measures, 12 digits at a time."""
        for model, names in (DESK, ["WALK", "QWAIT(Q)", "UTIL(DESK)"]), (SHOP, ["QWAIT(A)", "UTIL(A)", "SOJOURN(ENV)"]):
            look = [f"{name}\nMOD({name}*2^30,1)" for name in names] + [":queue", ":queue " + ("A" if model is SHOP else "Q")]
            for seed in range(6):
                chance = random.Random(seed)
                moves = [chance.choice([":step {}", ":step {}", ":back {}"] + [":next 3"] * (model is SHOP))
                         .format(chance.choice([1, 2, 17, 400, 30000 if seed < 2 else 50])) for _ in range(14)]
                _, time, mixed = self.talk(model, *moves, ":step", "12345678", "TIME", *look).stdout.partition("12345678\n")
                time, mixed = mixed.split("\n", 1)
                straight = self.talk(model, f":run {time}", "12345678", *look).stdout.partition("12345678\n")[2]
                self.assertEqual(mixed, straight, moves)


class OnATerminal(Case):
    def start(self, model=GROWTH):
        terminal = self.terminal("repl", *([self.write("m.imt", model)] if model else []))
        terminal.expect("imitak> ")
        return terminal

    def test_completion(self):
        terminal = self.start()
        terminal.send("вк\t+ст\t\n")
        terminal.expect(r"100\.5\r")
        terminal.send(":поч\tДОХ\t\n")
        terminal.expect(r"100\*0\.5 = 50")
        terminal.send("SQR\t(81)\n")
        terminal.expect(r"9\r")
        terminal.send(":save m.i\t\n")
        terminal.expect("saved in m.imt")
        terminal.send(":quit\n")
        self.assertEqual(terminal.finish()[0], 0)

    def test_the_terminal_is_taken_again_after_a_stop(self):
        terminal = Terminal(["bash", "--norc", "-i"], self.folder, env={"PS1": "shell> ", "PROGRAM": str(IMITAK)})
        self.addCleanup(terminal.close)
        for prompt, keys in ("shell> ", '"$PROGRAM" repl\n'), ("imitak> ", "6*"), (r"6\*", "\x1a"), ("shell> ", "fg\n"):
            terminal.expect(prompt)
            terminal.send(keys)
        terminal.expect(r"imitak> 6\*")
        self.assertFalse(termios.tcgetattr(terminal.keyboard)[3] & termios.ICANON)
        terminal.send("7\n")
        terminal.expect(r"42\r")

    def test_a_change_of_width(self):
        terminal = self.start()
        terminal.send("1")
        terminal.expect("1")
        fcntl.ioctl(terminal.keyboard, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 20, 0, 0))
        terminal.expect("imitak> 1")
        terminal.send("+1" * 10 + "\x01")
        terminal.expect(r"\x1b\[A")  # the start of the line is now on the row above

    def test_rubbing_out_a_cyrillic_letter(self):
        terminal = self.start()
        terminal.send("ВКЛАДЫ\x7f*7\n")
        terminal.expect(r"700\r")

    def test_history_outlives_the_program(self):
        terminal = self.start()
        terminal.send("ВКЛАД*3\n")
        terminal.expect(r"300\r(?s:.*)imitak> ")
        terminal.send("\x04")
        self.assertEqual(terminal.finish()[0], 0)
        self.assertEqual(self.read("state/imitak/history"), "ВКЛАД*3\n")
        terminal = self.start()
        terminal.send("\x1b[A+1\n")
        terminal.expect(r"301\r")

    def test_ctrl_c_stops_a_run_at_a_step_and_drops_a_line(self):
        terminal = self.start('L N.K=N.J+1\nA S.K=SAY(N.K==5,"under way",0)\nN N=0, LENGTH=1E15, PRTPER=0\n')
        terminal.send(":run\n")
        terminal.expect("under way")
        terminal.send("\x03")
        terminal.expect(r"Interrupted at time \d+(?s:.*)imitak t=.*> ")
        terminal.send("rubbish")
        terminal.expect("rubbish")
        terminal.send("\x03")
        terminal.expect("imitak t=.*> ")
        terminal.send("7000+N-TIME+7\n")
        terminal.expect(r"7007\r")

    def test_a_block_of_lines_and_the_question_on_leaving(self):
        terminal = self.start(None)
        terminal.send("АГРЕГАТ А\n")
        terminal.expect(r"\.\.\. ")
        terminal.send("ОБРАБОТКА ЗАДЕРЖКА=21\nКОНЕЦ\nПОТОК ЧИСЛО=1\nСВЯЗЬ СРЕДА->А->СРЕДА\n:run\n2*SOJOURN(А)\n")
        terminal.expect(r"42\r")
        terminal.send(":quit\n")
        terminal.expect("unsaved.*N] ")
        terminal.send("n\n:save kept.imt\n:quit\n")
        self.assertEqual(terminal.finish()[0], 0)
        self.assertIn("ЗАДЕРЖКА=21\nКОНЕЦ\n", self.read("kept.imt"))

    def test_xmile_does_not_count_as_saved(self):
        terminal = self.start(None)
        terminal.send("A X.K=TIME\nC LENGTH=1\n:save lossy.xmile\n:quit\n")
        terminal.expect("unsaved.*N] ")
        terminal.send("y\n")
        self.assertEqual(terminal.finish()[0], 0)

    def test_pause_opens_it_in_a_run(self):
        terminal = self.terminal("run", self.write("m.imt", GROWTH + "Д П.Н=PAUSE(ВРЕМЯ==1)\n"), "--until", "2", "-o", "out.csv")
        terminal.expect("Paused at time 1(?s:.*)> ")
        terminal.send(":set ВКЛАД=ВКЛАД+1000\n:quit\n")
        self.assertEqual(terminal.finish()[0], 0)
        self.assertEqual(column(self.read("out.csv"), "ВКЛАД"), [100, 150, 1225])

"""The Russian pages of the manual keep in step with the English ones and with the program, and their links lead somewhere."""
import re

from support import ROOT, Case, examples

DOCS = ROOT / "docs"
TRANSLATED = ("aggregates", "commands", "functions", "language", "tutorial", "tutorial-analysis", "workbench")
FENCE = re.compile(r"(?ms)^```(.*?)\n(.*?)^```$")
NUMBER = r"(?<![\w.])\d+(?:\.\d+)?"
COMMAND_PART = re.compile(rf"imitak \S+| --?[a-z][a-z0-9-]*|{NUMBER}")
MODEL_PART = re.compile(rf"\b[A-Z][A-Z0-9]+\(|{NUMBER}")
RUSSIAN = {"LANGUAGE": "ru"}


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


def prose(text):
    return FENCE.sub("", text)


def pairs():
    return [(name, read(f"{name}.md"), read(f"{name}.ru.md")) for name in TRANSLATED]


def outline(text):
    """The kind of each block of a page, with the depth of a heading and the length of a table or a list."""
    blocks = []
    for block in FENCE.sub(r"```\1", text).strip().split("\n\n"):
        if block.startswith(("#", "```")):
            blocks.append(block if block.startswith("`") else block.split()[0])
        elif block.startswith(("|", "- ")):
            blocks.append(f"{block[0]} {len(re.findall(r'(?m)^[|-]', block))}")
        else:
            blocks.append("paragraph")
    return blocks


def substance(kind, body):
    """What translation leaves alone in an example: the commands and options, the built-in calls and the numbers."""
    if kind.startswith("console"):
        commands = re.findall(r"(?m)^\$ .*", body.replace("\\\n", ""))
        return " ".join(word for line in commands for word in COMMAND_PART.findall(line))
    code = re.sub(r"(?m)^\*.*|#.*", "", body)
    return " ".join(MODEL_PART.findall(code))


def anchors(text):
    """The anchors that GitHub makes of a page's headings."""
    titles = re.findall(r"(?m)^#+ (.*)", prose(text))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(text):
    return re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(text))


class Pages(Case):
    def test_every_russian_page_is_compared(self):
        self.assertCountEqual([path.name for path in DOCS.glob("*.ru.md")], [f"{name}.ru.md" for name in TRANSLATED])

    def test_both_have_the_same_headings_paragraphs_tables_and_lists(self):
        for name, english, russian in pairs():
            with self.subTest(name):
                self.assertEqual(outline(russian), outline(english))

    def test_both_have_the_same_examples(self):
        for name, english, russian in pairs():
            with self.subTest(name):
                self.assertEqual(*([substance(*fence) for fence in FENCE.findall(text)] for text in (russian, english)))

    def test_both_name_the_same_options(self):
        for name, english, russian in pairs():
            with self.subTest(name):
                self.assertEqual(*(set(re.findall(r"--[a-z][a-z0-9-]*", text)) for text in (russian, english)))

    def test_links_lead_to_a_page_and_a_heading(self):
        for path in sorted({*DOCS.glob("*.ru.md"), *DOCS.glob("tutorial*.md")}):
            for file, anchor in links(read(path.name)):
                with self.subTest(path.name, file=file, anchor=anchor):
                    self.assertTrue((DOCS / (file or path.name)).is_file())
                    if anchor:
                        self.assertIn(anchor, anchors(read(file or path.name)))

    def test_a_russian_page_links_to_the_russian_form_of_another(self):
        for name, _, russian in pairs():
            with self.subTest(name):
                english = {file for file, _ in links(russian)} & {f"{other}.md" for other in TRANSLATED}
                self.assertEqual(english, {f"{name}.md"})

    def test_the_table_of_functions_is_the_catalogue(self):
        self.assertIn(self.imitak("help", "--markdown", env=RUSSIAN).stdout, read("functions.ru.md"))

    def test_the_tutorials_explain_every_column_of_the_summary(self):
        model = self.write("m.imt", "SOURCE INTERVAL=2 COUNT=3\nAGGREGATE A\nSERVE DELAY=3\nEND\nLINK ENV->A->ENV\n")
        for page, env in ("tutorial.md", {}), ("tutorial.ru.md", RUSSIAN):
            with self.subTest(page):
                columns = re.search(r"(?m)^(object|объект) .*", self.imitak(model, env=env).stdout)[0].split()
                self.assertEqual(re.findall(r"(?m)^\| (\S+) \|", read(page))[1:], columns)


class Examples(Case):
    def test_one_with_russian_names_has_russian_comments(self):
        for path in examples():
            text = path.read_text(encoding="utf-8")
            targets = re.findall(r"(?m)^ *(?:[УТД]|АГРЕГАТ|ПРОЦЕСС) +(\w+)", text)
            if any(re.search("[А-Я]", name) for name in targets):
                with self.subTest(path.name):
                    self.assertRegex(text, r"\A\* [А-Я]")
                    self.assertNotRegex(text, r"(?m)#(?!.*[а-я]).*[a-z]+ [a-z]+|# [a-z]+$")


class Messages(Case):
    def test_a_name_follows_a_noun_that_takes_its_case(self):
        model = self.write("m.imt", "Д ОЧЕРЕДЬ.Н=FIFO(3,0,1,10)\nИ ДЛИНА=5\n")
        for language, phrase in ("ru", "В очереди ОЧЕРЕДЬ ждёт 1 заявка"), ("uk", "У черзі ОЧЕРЕДЬ чекає 1 заявка"):
            self.assertIn(phrase, self.imitak("repl", model, stdin=":queue ОЧЕРЕДЬ\n", env={"LANGUAGE": language}).stdout)

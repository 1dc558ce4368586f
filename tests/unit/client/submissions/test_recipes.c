#include "tests/unit/harness.h"

#include "client/submissions/text.h"
#include "tests/unit/client/submissions/fixtures.h"

#include <spawn.h>
#include <sys/wait.h>

#define C_MAIN "int main(void) { return 0; }\n"
#define SAY_HOW "a file maze.txt with the line \"run: COMMAND\"."

TEST(the_commands_are_plain_or_the_problem_says_what_to_do)
{
    const struct {
        const struct item *items;
        const char *expected;
    } rows[] = {
        {ITEMS({"bot.py", "import grid"}, {"grid.py"}, {"draft.py", PYTHON}, {"test_bot.py"}),
         "Python: python3 -m py_compile bot.py grid.py; python3 bot.py"},
        {ITEMS({"bot.py", "class Bot: pass"}, {"run.py", "from bot import Bot\n" PYTHON}),
         "Python: python3 -m py_compile run.py bot.py; python3 run.py"},
        {ITEMS({"bot.py", PYTHON}, {"main.py", "import bot"}),
         "Python: python3 -m py_compile main.py bot.py; python3 main.py"},
        {ITEMS({"-it's $x.js"}),
         "JavaScript: node --check './-it'\\''s $x.js'; node './-it'\\''s $x.js'"},
        {ITEMS({"bot.c", "#include <jansson.h>\n" C_MAIN}, {"plot.py", PYTHON}, {"Makefile"},
               {"grid.c", "/* main() */"}, {"try.c", C_MAIN}, {"tests/check.c"}),
         "C: gcc -O2 -o bot bot.c grid.c -ljansson -lm; ./bot"},
        {ITEMS({"Cargo.toml", "[package]\nname = \"my-bot\"\n"}, {"src/main.rs", "fn main() {}"}),
         "Rust: cargo build --offline --release -j 1; ./target/release/my-bot"},
        {ITEMS({"bot.py"}, {"Maze.TXT", "\uFEFF\r\n# mine\r\n BUILD = make \r\nRun: ./a x=1\r\n"
                                        "api:MMS"}),
         "own commands: make; ./a x=1 (mms)"},
        {ITEMS({"bot.py"}, {"maze.txt", "api: mms"}),
         "Python: python3 -m py_compile bot.py; python3 bot.py (mms)"},
        {ITEMS({"bot.py"}, {"maze.txt", "#####\n#S E#\n#####\n"}),
         "Python: python3 -m py_compile bot.py; python3 bot.py"},
        {ITEMS({"maze.txt", "build: make"}), "maze.txt needs a line \"run: COMMAND\"."},
        {ITEMS({"maze.txt", "run: a\napi: xml"}),
         "The api in maze.txt must be mms or json, not \"xml\"."},
        {ITEMS({"maze.txt", "run: a\n\nbiuld: b"}),
         "Line 3 of maze.txt is not understood. The file may have one line each of "
         "\"build: COMMAND\", \"run: COMMAND\" and \"api: mms\"."},
        {ITEMS({"a.py", PYTHON}, {"b.py", PYTHON}),
         "The program may start in a.py or in b.py. Keep one, name only that one bot.py, or "
         "add " SAY_HOW},
        {ITEMS({"bot.c", C_MAIN}, {"bot.py"}),
         "It mixes C (bot.c) and Python (bot.py). Keep one, or add " SAY_HOW},
        {ITEMS({"bot.rb"}),
         "There is no Python, JavaScript, C, C++, C#, Java, Go or Rust in it, only bot.rb. For "
         "another language, add " SAY_HOW},
    };
    for (EACH_ROW(rows)) {
        struct submissions read = read_download("in", row->items, true);
        const struct recipe *recipe = &read.items[0].recipe;
        char *text = read.items[0].problem
                         ? text_format("%s", read.items[0].problem)
                         : text_format("%s: %s; %s%s", recipe->language, recipe->build, recipe->run,
                                       recipe->speaks_mms ? " (mms)" : "");
        assert_string_equal(text, row->expected);
        free(text);
        submissions_release(&read);
    }
}

/* The system's compilers come first, as in the sandbox. */
static bool succeeds(const char *command)
{
    char *arguments[] = {"sh", "-c",
                         "cd work && HOME=$PWD/../home PATH=/usr/bin:$PATH && eval \"$0\"",
                         (char *)command, NULL};
    pid_t child;
    int status = -1;
    assert_int_equal(posix_spawn(&child, "/bin/sh", NULL, NULL, arguments, environ), 0);
    waitpid(child, &status, 0);
    return status == 0;
}

static bool has_tools(const struct recipe *recipe)
{
    bool has = true;
    for (const struct recipe_need *need = recipe->needs; has && need && need->program; need++) {
        char *command = text_format("command -v %s >/dev/null", need->program);
        has = succeeds(command);
        if (!has && getenv("MAZED_TEST_ALL"))
            fail_msg("%s is missing", need->program);
        if (!has)
            print_message("Without %s, a recipe is not tried.\n", need->program);
        free(command);
    }
    return has;
}

static void try_recipe(const struct item *items, bool is_broken)
{
    struct submissions read = read_download("in", items, true);
    const struct recipe *recipe = &read.items[0].recipe;
    if (read.items[0].problem)
        fail_msg("%s: %s", items->path, read.items[0].problem);
    unpack(&read.items[0], "work", NULL);
    const char *build = recipe->build ? recipe->build : "true";
    char *command = is_broken ? text_format("! (%s) 2>errors && test -s errors", build)
                              : text_format("(%s) && (%s) | grep -qx 42", build, recipe->run);
    if (has_tools(recipe) && !succeeds(command))
        fail_msg("%s", command);
    free(command);
    submissions_release(&read);
}

TEST(each_recipe_builds_and_runs)
{
    const struct item *const rows[] = {
        ITEMS({"-my bot.py", "from lib.grid import N\r\nprint(N)\r\n"}, {"lib/grid.py", "N = 42"},
              {"tests/broken.py", "("}),
        ITEMS({"src/walker/__init__.py"}, {"src/walker/grid.py", "N = 42"},
              {"src/walker/bot.py", "from .grid import N\nprint(N)"}),
        ITEMS({"index.js", "console.log(require('./my-grid'))"},
              {"my-grid.js", "module.exports = 42"}),
        ITEMS({"bot.js", "import { n } from './grid.js';\nconsole.log(n)"},
              {"grid.js", "export const n = 42;"}, {"package.json", "{\"type\": \"module\"}"}),
        ITEMS({"src/main.c", "#include <stdio.h>\n#include \"grid.h\"\n#include \"part.c\"\n"
                             "int main(int count, char **words) { printf(\"%g\\n\", n(count)); }"},
              {"src/part.c", "int part;"}, {"include/grid.h", "double n(int);"}, {"bot/notes.txt"},
              {"src/grid.c", "#include <math.h>\ndouble n(int x) { return 41 + pow(x, .3); }\n"
                             "#ifdef TRY\n" C_MAIN "#endif\n"}),
        ITEMS({"a.cpp", "#include <cstdio>\nint n();\nint main() { printf(\"%d\\n\", n()); }"},
              {"b.c", "int n() { return 42; }"}),
        ITEMS({"src/edu/Bot (1).java",
               "\uFEFFpackage edu.cs;\n// class Wrong\nclass Other {}\npublic class Bot {\n"
               "  static class Inner {}\n"
               "  public static void main(String[] a) { System.out.println(Grid.N); } }"},
              {"src/Grid.java", "package edu.cs; // \xE9\nclass Grid { static int N = 42;\n"
                                "  public static void main(String[] a) {} }"},
              {"src/BotTest.java", "import org.junit.Test;"}),
        ITEMS({"Bot.cs", "class Bot { static void Main() { System.Console.WriteLine(Grid.N); } }"},
              {"Grid.cs", "class Grid { public const int N = 42; }"}, {"obj/Made.cs", "?"}),
        ITEMS({"bot.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(n) }"},
              {"grid.go", "package main\nconst n = 42"}, {"bot_test.go", "?"}),
        ITEMS({"code/go.mod", "module walker\n\ngo 1.18.1\n\ntoolchain go1.99.0\n"}, {"notes.txt"},
              {"code/cmd/run/main.go", "package main\nimport (\"fmt\"; \"walker/grid\")\n"
                                       "func main() { fmt.Println(grid.N) }"},
              {"code/grid/grid.go", "package grid\nconst N = 42"}),
        ITEMS({"my bot.rs", "mod grid;\nfn main() { println!(\"{}\", grid::N); }"},
              {"grid.rs", "pub const N: &'static str = \"42\";"}),
        ITEMS({"Cargo.toml", "[package]\nname = \"my-bot\"\nversion = \"0.1.0\"\n"},
              {"Cargo.lock", "version = 99\n"}, {"src/main.rs", "fn main() { println!(\"42\"); }"}),
        ITEMS({"code/maze.txt", "run: ./go\r\n"}, {"code/go", "#!/bin/sh\r\necho 42\r\n"},
              {"notes.txt"}),
    };
    for (EACH_ROW(rows))
        try_recipe(*row, false);
}

TEST(a_syntax_error_fails_the_build)
{
    const struct item *const rows[] = {
        ITEMS({"bot.py", "def f(:"}),
        ITEMS({"bot.py", "import grid"}, {"grid.py", "def f(:"}),
        ITEMS({"bot.js", "require('./grid.js')"}, {"grid.js", "function ("}),
        ITEMS({"bot.mjs", "import fs from 'fs';\nfunction ("}),
        ITEMS({"bot.js", "import fs from 'fs';\nfunction ("}),
        ITEMS({"a.c", "int mian("}, {"b.c"}),
    };
    for (EACH_ROW(rows))
        try_recipe(*row, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(the_commands_are_plain_or_the_problem_says_what_to_do),
        IN_SCRATCH(each_recipe_builds_and_runs),
        IN_SCRATCH(a_syntax_error_fails_the_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

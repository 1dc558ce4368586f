#include "protocol/types.h"
#include "server/cli/check.h"
#include "server/cli/convert.h"
#include "server/cli/gen.h"
#include "server/cli/riddle.h"
#include "server/cli/serve.h"
#include "server/cli/verify.h"

#include <string.h>

static const struct subcommand {
    const char *name;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"check", check_main},   {"convert", convert_main}, {"gen", gen_main},
    {"riddle", riddle_main}, {"verify", verify_main},
};

int main(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < COUNT_OF(subcommands); i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].run(argc - 1, argv + 1);
    return serve_main(argc, argv);
}

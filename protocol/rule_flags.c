#include "protocol/rule_flags.h"

static const struct help_group groups[] = {
    {"Room rules for the game", .names = "--mode --fog --rivals --seed"},
    {"Room rules for pace", .names = "--clock --rate --turn-ms"},
    {"Room rules for players and watchers",
     .names =
         "--min-players --max-players --guests --late-join --resume-seconds --chat --spectate"},
    {"Room rules for rounds",
     .names = "--rounds --round-seconds --grace-seconds --max-steps --pause-ms"},
    {"Room rules for --mode quest", .names = "--orcs"},
    {"Room rules for --mode embers",
     .names =
         "--turns --alone --ember-first --ember-every --ember-life --ember-big --ember-big-odds"},
    {0},
};

static bool describe(size_t index, struct flag *flag)
{
    static const char *const arguments[] = {[RULE_NUMBER] = "N",
                                            [RULE_CHOICE] = "WORD",
                                            [RULE_SWITCH] = "BOOL",
                                            [RULE_SECRET] = "TEXT"};
    const struct rule *rule = rule_at(index);
    if (rule)
        *flag = (struct flag){
            .name = rule->name, .argument = arguments[rule->kind], .help = rule->help};
    return rule != NULL;
}

static const char *bare_value(size_t index, const char *next)
{
    bool is_bare =
        rule_at(index)->kind == RULE_SWITCH && !(next && switch_from_text(next, &(int){0}));
    return is_bare ? "true" : NULL;
}

static bool set(void *rules, size_t index, const char *value, char *accepted, size_t size)
{
    rule_describe(rule_at(index), accepted, size);
    return value && rules_set_text(rules, rule_at(index), value, &(struct error){0});
}

struct flag_table rule_flags(struct rules *rules)
{
    if (!rules)
        return (struct flag_table){0};
    return (struct flag_table){.groups = groups,
                               .target = rules,
                               .describe = describe,
                               .bare_value = bare_value,
                               .set = set};
}

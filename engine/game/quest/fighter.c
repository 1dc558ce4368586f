#include "engine/game/quest/fighter.h"

#include <stdio.h>

enum {
    ORC_LEAST_LIFE = 80,
    ORC_MOST_LIFE = 150,
    FISTS_LEAST = 5,
    FISTS_MOST = 10,
    SWORD_LEAST = 20,
    SWORD_MOST = 30,
    AURA_MOST = 15,
    FIRST_WAND_MOST = 2,
};

static struct weapon weapon_draw(struct random *random)
{
    if (random_below(random, 2) == 0)
        return (struct weapon){.kind = WEAPON_SWORD, .name = "Sword"};
    return (struct weapon){.kind = WEAPON_FISTS,
                           .fist_damage = random_between(random, FISTS_LEAST, FISTS_MOST),
                           .name = "Fists"};
}

struct fighter fighter_hobbit(struct random *random)
{
    return (struct fighter){.life = HOBBIT_LIFE, .weapon = weapon_draw(random)};
}

struct fighter fighter_wizard(struct random *random)
{
    return (struct fighter){.life = HOBBIT_LIFE,
                            .weapon = weapon_of_wand(wand_draw(random, 1, FIRST_WAND_MOST))};
}

struct fighter fighter_orc(struct random *random)
{
    /* Two statements, since the order of draws in one would be the compiler's choice. */
    int life = random_between(random, ORC_LEAST_LIFE, ORC_MOST_LIFE);
    return (struct fighter){.life = life, .weapon = weapon_draw(random)};
}

struct weapon weapon_of_wand(struct wand wand)
{
    struct weapon weapon = {.kind = WEAPON_WAND, .wand = wand};
    snprintf(weapon.name, sizeof weapon.name, "%s Wand %d", wand_colour(wand), wand.strength);
    return weapon;
}

struct weapon weapon_named_sword(struct random *random)
{
    static const char *const names[] = {"Sting",  "Thistle",  "Ember",    "Gloamcutter",
                                        "Needle", "Old Rust", "Dawnedge", "Second Breakfast"};
    struct weapon weapon = {.kind = WEAPON_SWORD};
    snprintf(weapon.name, sizeof weapon.name, "%s (Sword)",
             names[random_below(random, COUNT_OF(names))]);
    return weapon;
}

const char *weapon_kind_name(const struct weapon *weapon)
{
    static const char *const names[] = {
        [WEAPON_FISTS] = "fists", [WEAPON_SWORD] = "sword", [WEAPON_WAND] = "wand"};
    return names[weapon->kind];
}

int weapon_roll(const struct weapon *weapon, struct random *random)
{
    if (weapon->kind == WEAPON_SWORD)
        return random_between(random, SWORD_LEAST, SWORD_MOST);
    return weapon->kind == WEAPON_WAND ? wand_blow(weapon->wand) : weapon->fist_damage;
}

int aura_roll(struct random *random)
{
    return random_between(random, 0, AURA_MOST);
}

void fighter_wound(struct fighter *fighter, int damage)
{
    fighter->life = int_max(fighter->life - damage, 0);
}

void fighter_heal(struct fighter *fighter, int amount)
{
    if (fighter->life > 0)
        fighter->life = int_min(fighter->life + amount, HOBBIT_LIFE);
}

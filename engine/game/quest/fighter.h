/* Hobbits, wizards and orcs, and the dice of their fights. All ranges include both ends. */
#ifndef GAME_QUEST_FIGHTER_H
#define GAME_QUEST_FIGHTER_H

#include "engine/game/quest/wand.h"

enum {
    HOBBIT_LIFE = 100,
    WEAPON_NAME_SIZE = 40,
};

struct weapon {
    enum {
        WEAPON_FISTS,
        WEAPON_SWORD,
        WEAPON_WAND
    } kind;
    int fist_damage;
    struct wand wand;
    char name[WEAPON_NAME_SIZE]; /* "Fists", "Sting (Sword)" */
};

struct fighter {
    int life; /* 0 is dead */
    struct weapon weapon;
};

struct fighter fighter_hobbit(struct random *random);
struct fighter fighter_wizard(struct random *random);
struct fighter fighter_orc(struct random *random);

struct weapon weapon_of_wand(struct wand wand);
struct weapon weapon_named_sword(struct random *random);
const char *weapon_kind_name(const struct weapon *weapon);

/* The damage of one blow. */
int weapon_roll(const struct weapon *weapon, struct random *random);
int aura_roll(struct random *random);

void fighter_wound(struct fighter *fighter, int damage);
/* Up to a hobbit's life. The dead stay dead. */
void fighter_heal(struct fighter *fighter, int amount);

#endif

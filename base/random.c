#include "base/random.h"

#include <assert.h>
#include <string.h>

/* Where things are in ChaCha's input block. A 128-bit key is held twice. */
enum {
    KEY = 4,
    KEY_AGAIN = 8,
    COUNTER = 12,
    STREAM = 14,
    PURPOSE = 15, /* keeps hashing apart from every stream */
};

enum {
    ROUNDS = 8,
    FOR_HASHING = 1,
};

static uint32_t load_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

static inline void quarter_round(uint32_t *words, int a, int b, int c, int d)
{
    words[a] += words[b];
    words[d] = rotate(words[d] ^ words[a], 16);
    words[c] += words[d];
    words[b] = rotate(words[b] ^ words[c], 12);
    words[a] += words[b];
    words[d] = rotate(words[d] ^ words[a], 8);
    words[c] += words[d];
    words[b] = rotate(words[b] ^ words[c], 7);
}

static void refill(struct random *random)
{
    uint32_t *words = random->output;
    memcpy(words, random->input, sizeof random->input);
    for (int round = 0; round < ROUNDS; round += 2) {
        for (int i = 0; i < 4; i++)
            quarter_round(words, i, 4 + i, 8 + i, 12 + i);
        for (int i = 0; i < 4; i++)
            quarter_round(words, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    for (int i = 0; i < RANDOM_BLOCK_WORDS; i++)
        words[i] += random->input[i];
    if (++random->input[COUNTER] == 0)
        random->input[COUNTER + 1]++;
    random->used = 0;
}

void random_init(struct random *random, struct seed seed, uint32_t stream)
{
    static const uint8_t constant[] = "expand 16-byte k";
    *random = (struct random){.input[STREAM] = stream, .used = RANDOM_BLOCK_WORDS};
    for (size_t i = 0; i < 4; i++) {
        random->input[i] = load_word(constant + 4 * i);
        random->input[KEY + i] = random->input[KEY_AGAIN + i] = load_word(seed.bytes + 4 * i);
    }
}

uint32_t random_next(struct random *random)
{
    if (random->used == RANDOM_BLOCK_WORDS)
        refill(random);
    return random->output[random->used++];
}

uint32_t random_below(struct random *random, uint32_t bound)
{
    assert(bound > 0);
    /* Without its lowest (2^32 mod bound) values, a word's range is a multiple of bound. */
    uint32_t surplus = (0U - bound) % bound;
    uint32_t word = random_next(random);
    while (word < surplus)
        word = random_next(random);
    return word % bound;
}

int random_between(struct random *random, int low, int high)
{
    assert(low <= high);
    return low + (int)random_below(random, (uint32_t)(high - low) + 1);
}

static int hex_value(char digit)
{
    if (digit >= 'A' && digit <= 'F')
        return digit - 'A' + 10;
    if (digit >= 'a' && digit <= 'f')
        return digit - 'a' + 10;
    return digit >= '0' && digit <= '9' ? digit - '0' : -1;
}

static bool seed_from_hex(const char *text, struct seed *seed)
{
    for (size_t i = 0; i < sizeof seed->bytes; i++) {
        int high = hex_value(text[2 * i]);
        int low = hex_value(text[2 * i + 1]);
        if (high < 0 || low < 0)
            return false;
        seed->bytes[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

/* One step of the hash: the hash so far is the key, and the next byte picks the stream. */
static struct seed absorb(struct seed seed, uint8_t byte)
{
    struct random random;
    random_init(&random, seed, byte);
    random.input[PURPOSE] = FOR_HASHING;
    for (size_t i = 0; i < sizeof seed.bytes; i++)
        seed.bytes[i] = (uint8_t)random_next(&random);
    return seed;
}

struct seed seed_from_bytes(const char *text, size_t length)
{
    struct seed seed = {0};
    if (length == SEED_TEXT_SIZE - 1 && seed_from_hex(text, &seed))
        return seed;
    seed = absorb((struct seed){0}, 0);
    for (size_t i = 0; i < length; i++)
        seed = absorb(seed, (uint8_t)text[i]);
    return seed;
}

struct seed seed_from_text(const char *text)
{
    return seed_from_bytes(text, strlen(text));
}

void seed_to_text(struct seed seed, char text[SEED_TEXT_SIZE])
{
    static const char hex_digits[] = "0123456789abcdef";
    for (size_t i = 0; i < sizeof seed.bytes; i++) {
        text[2 * i] = hex_digits[seed.bytes[i] >> 4];
        text[2 * i + 1] = hex_digits[seed.bytes[i] & 15];
    }
    text[SEED_TEXT_SIZE - 1] = '\0';
}

#include "tests/unit/engine/maze/support.h"

#include "base/random.h"

/* ChaCha8's published key stream for a zero 128-bit key starts e2 8a 5f a4 a6 7f 8c 5d. */
TEST(the_generator_is_chacha8)
{
    struct random random;
    random_init(&random, (struct seed){0}, 0);
    assert_int_equal(random_next(&random), 0xa45f8ae2);
    assert_int_equal(random_next(&random), 0x5d8c7fa6);
}

TEST(streams_and_blocks_differ)
{
    struct random a;
    struct random b;
    random_init(&a, seed_from_text("one"), 0);
    random_init(&b, seed_from_text("one"), 1);
    uint32_t first = random_next(&a);
    for (int i = 0; i < 4 * RANDOM_BLOCK_WORDS; i++) {
        assert_int_not_equal(random_next(&a), first);
        assert_int_not_equal(random_next(&b), first);
    }
}

/* A plain remainder would fall in the lowest third of this range half of the time. */
TEST(a_large_bound_is_not_biased)
{
    const uint32_t third = 1U << 30;
    struct random random;
    random_init(&random, seed_from_text("bias"), 0);
    int low = 0;
    for (int i = 0; i < 3000; i++) {
        uint32_t number = random_below(&random, 3 * third);
        assert_true(number < 3 * third);
        low += number < third;
    }
    assert_in_range(low, 900, 1100);
}

TEST(a_seed_is_its_hex_digits_or_a_hash_that_never_changes)
{
    static const char *const rows[][2] = {
        {"000102030405060708090a0b0c0d0eff", "000102030405060708090a0b0c0d0eff"},
        {"000102030405060708090A0B0C0D0EFF", "000102030405060708090a0b0c0d0eff"},
        {"000102030405060708090a0b0c0d0efg", "a7473223d2972bd592abe7ad0fa34a57"},
        {"000102030405060708090a0b0c0d0eff0", "da8b7fcff48694083b0bc303a77c55e5"},
        {"monday", "69175e033be60118466af19d0133d040"},
        {"", "587fc3fbde6f8d5be6a02ba31972d216"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[SEED_TEXT_SIZE];
        seed_to_text(seed_from_text(rows[i][0]), text);
        assert_string_equal(text, rows[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_chacha8),
        cmocka_unit_test(streams_and_blocks_differ),
        cmocka_unit_test(a_large_bound_is_not_biased),
        cmocka_unit_test(a_seed_is_its_hex_digits_or_a_hash_that_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

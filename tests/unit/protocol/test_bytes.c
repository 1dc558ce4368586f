/* The buffer, and the line splitter that reads from one. */
#include "tests/unit/harness.h"

#include "base/buffer.h"
#include "protocol/lines.h"

TEST(a_buffer_is_a_queue_whose_memory_follows_its_length)
{
    uint64_t dice = 1;
    struct buffer buffer = {0};
    uint8_t added = 0;
    uint8_t taken = 0;
    for (int i = 0; i < 5000; i++) {
        for (int count = buffer.length < 1000 ? roll(&dice, 600) : 0; count > 0; count--)
            buffer_add_byte(&buffer, (char)added++);
        size_t count = (size_t)int_min(roll(&dice, 500), (int)buffer.length);
        for (size_t at = 0; at < count; at++)
            assert_int_equal((uint8_t)buffer.bytes[at], taken++);
        buffer_take(&buffer, count);
        assert_in_range(buffer.taken + buffer.capacity, buffer.length, 2 * 1600);
        assert_int_equal(buffer.bytes == NULL, buffer.length == 0);
    }
    buffer_clear(&buffer);
}

TEST(printing_fits_at_every_distance_from_the_end_of_a_buffer)
{
    for (int width = 1; width < 1100; width++) {
        struct buffer buffer = {0};
        assert_string_equal(buffer_text(&buffer), "");
        buffer_printf(&buffer, "%*s", width, "a");
        buffer_printf(&buffer, "%d", 42);
        buffer_take(&buffer, (size_t)width - 1);
        assert_string_equal(buffer_text(&buffer), "a42");
        buffer_clear(&buffer);
    }
}

/* Each line is followed by |, and ! stands for one that is too long. */
static void assert_split(const char *bytes, size_t count, size_t step, const char *expected)
{
    struct buffer input = {0};
    struct buffer lines = {0};
    enum line_status status = LINE_INCOMPLETE;
    for (size_t fed = 0; fed < count && status != LINE_TOO_LONG; fed += step) {
        buffer_add(&input, bytes + fed, step < count - fed ? step : count - fed);
        do {
            struct line line;
            status = line_split(input.bytes, input.length, fed + step >= count, &line);
            if (status == LINE_FOUND)
                buffer_printf(&lines, "%.*s|", (int)line.length, line.text);
            buffer_take(&input, line.used);
        } while (status == LINE_FOUND);
    }
    buffer_add_text(&lines, status == LINE_TOO_LONG ? "!" : "");
    assert_string_equal(buffer_text(&lines), expected);
    buffer_clear(&input);
    buffer_clear(&lines);
}

#define BYTES(text) text, sizeof(text) - 1

TEST(lines_are_the_same_however_the_bytes_arrive)
{
    static const struct {
        const char *bytes;
        size_t count;
        const char *lines;
    } rows[] = {
        {BYTES("one\ntwo\r\nthree\r\0four\rfive\n"), "one|two|three|four|five|"},
        {BYTES("\n\r\n \t\n\r\0one\n\n"), "one|"},
        {BYTES(" \tone two \n"), "one two |"},
        {BYTES("\xEF\xBB\xBF{}\n \xEF\xBB\xBF x\n\xEF\xBB\xBF\n"), "{}|x|"},
        {BYTES("\xEF\xBB\n"), "\xEF\xBB|"},
        {BYTES("one\nunended"), "one|unended|"},
    };
    for (EACH_ROW(rows))
        for (size_t step = 1; step <= row->count; step++)
            assert_split(row->bytes, row->count, step, row->lines);
}

TEST(a_line_may_be_4096_bytes_and_no_more)
{
    static const size_t steps[] = {1, 4096, 4097, 5000};
    char bytes[4100];
    char expected[4100];
    sprintf(expected, "%04096d|", 0);
    for (EACH_ROW(steps)) {
        assert_split(bytes, (size_t)sprintf(bytes, "%04096d\r\n", 0), *row, expected);
        assert_split(bytes, (size_t)sprintf(bytes, "%04097d\r\n", 0), *row, "!");
        assert_split(bytes, (size_t)sprintf(bytes, "%4097s", ""), *row, "!");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_is_a_queue_whose_memory_follows_its_length),
        cmocka_unit_test(printing_fits_at_every_distance_from_the_end_of_a_buffer),
        cmocka_unit_test(lines_are_the_same_however_the_bytes_arrive),
        cmocka_unit_test(a_line_may_be_4096_bytes_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

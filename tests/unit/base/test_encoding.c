#include "tests/unit/harness.h"

#include "base/encoding.h"

#define BYTES(literal) literal, sizeof(literal) - 1
#define REPLACED "\xEF\xBF\xBD"

TEST(bytes_become_utf8)
{
    static const struct {
        const char *bytes;
        size_t length;
        const char *text;
    } rows[] = {
        {BYTES(""), ""},
        {BYTES("\xFF\xFE"), ""},
        {BYTES("Zoë"), "Zoë"},
        {BYTES("\xEF\xBB\xBFZoë"), "Zoë"},
        {BYTES("Zo\xEB \x80\x80\x80"), "Zoë €€€"},
        {BYTES("\xFF\xFEZ\0\xAC\x20\x3D\xD8\x00\xDE"), "Z€😀"},
        {BYTES("\xFE\xFF\0Z\x20\xAC"), "Z€"},
        {BYTES("Z\0\xEB\0"), "Zë"},
        {BYTES("\0Z\0\xEB"), "Zë"},
        {BYTES("\xEF\xBB\xBFZo\xEB!"), "Zo" REPLACED "!"},
        {BYTES("\xFF\xFE\0\xD8Z\0\0\xDC"), REPLACED "Z" REPLACED},
        {BYTES("\xFF\xFE\0\xD8Z"), REPLACED REPLACED},
        {BYTES("\x81"), REPLACED},
    };
    for (EACH_ROW(rows)) {
        struct decoded decoded =
            encoding_decode(encoding_of_mark(row->bytes, row->length), row->bytes, row->length);
        assert_string_equal(decoded.text, row->text);
        assert_int_equal(decoded.length, strlen(row->text));
        assert_int_equal(decoded.is_exact, !strstr(row->text, REPLACED));
        free(decoded.text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(bytes_become_utf8)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "client/tui/ember_intro.h"

#include "base/memory.h"
#include "client/tui/screen.h"

enum {
    WIDTH = 52
};

static const struct {
    enum ink_id ink;
    const char *sign, *text;
} lines[] = {
    {INK_TEXT, "", "Embers light up in the dark, and fade. You are told"},
    {INK_TEXT, "", "how far away each one is, but not where."},
    {INK_TEXT, "", ""},
    {INK_SELF, "@ ", " is you. Hold an arrow key to walk."},
    {INK_WARMER, "warmer", " means that your last step led nearer,"},
    {INK_COLDER, "colder", " that it led further off."},
    {INK_WARMER, RING_SIGN, " rings where one ember could be. e picks another."},
    {INK_GOLD, "◆ ", " is an ember. Step on it, and its worth is yours."},
    {INK_GOLD, "◆◆", " is a big one, and worth a longer walk."},
    {INK_TEXT, "", ""},
    {INK_TEXT, "", "The highest score when time runs out wins."},
};

static void draw(const struct dialog *dialog, const struct app *app, struct rect space)
{
    (void)dialog;
    struct rect inside = screen_box(&app->canvas, space, WIDTH, (int)COUNT_OF(lines), "Embers",
                                    "enter starts · q quits");
    for (int i = 0; i < (int)COUNT_OF(lines); i++) {
        struct pen pen = pen_at(&app->canvas, inside, i);
        pen_write(&pen, theme_ink(lines[i].ink), lines[i].sign);
        pen_write(&pen, theme_ink(INK_TEXT), lines[i].text);
    }
}

/* Not any key, since one may still be held from the game before. */
static bool on_key(struct dialog *dialog, struct app *app, int key)
{
    if (key == PRESS_ENTER || key == ' ') {
        app->dialog = NULL;
        CONTAINER_OF(dialog, struct ember_intro, dialog)->on_start(app);
    }
    return key != 'q';
}

void ember_intro_open(struct ember_intro *intro, struct app *app, void (*on_start)(struct app *app))
{
    *intro = (struct ember_intro){.dialog = {.draw = draw, .on_key = on_key}, .on_start = on_start};
    app->dialog = &intro->dialog;
}

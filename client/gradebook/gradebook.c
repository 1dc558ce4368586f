#include "client/gradebook/state.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/admin/headings.h"

#include <stdlib.h>
#include <string.h>

static const struct gradebook_format *const formats[] = {&canvas_format, &moodle_worksheet_format,
                                                         &moodle_export_format};

static int judge_heading(const char *cell, const void *context)
{
    (void)context;
    return heading_likeness(cell);
}

static const struct gradebook_format *format_of(const struct spreadsheet *spreadsheet)
{
    for (size_t i = 0; spreadsheet->header && i < COUNT_OF(formats); i++)
        if (formats[i]->recognises(spreadsheet))
            return formats[i];
    return NULL;
}

bool gradebook_open(struct gradebook **gradebook, const char *roster, const char *assignment,
                    struct error *error)
{
    struct gradebook *self = allocate(sizeof *self);
    bool is_read = spreadsheet_read(&self->spreadsheet, roster, judge_heading, NULL, error);
    self->format = is_read ? format_of(&self->spreadsheet) : NULL;
    bool is_plain_list = is_read && !self->format;
    if (!self->format || !self->format->plan(self, assignment, error)) {
        gradebook_free(self);
        *gradebook = NULL;
        return is_plain_list;
    }
    unicode_make_printable((char *)buffer_text(&self->instructions));
    *gradebook = self;
    return true;
}

void gradebook_free(struct gradebook *gradebook)
{
    if (!gradebook)
        return;
    for (size_t i = 0; i < gradebook->column_count; i++)
        free(gradebook->columns[i].heading);
    free(gradebook->columns);
    spreadsheet_release(&gradebook->spreadsheet);
    buffer_clear(&gradebook->instructions);
    free(gradebook);
}

void gradebook_add_column(struct gradebook *gradebook, enum output_kind kind, const char *heading,
                          int source)
{
    heading = heading ? heading : spreadsheet_cell(gradebook->spreadsheet.header, source);
    gradebook->columns = array_grow(gradebook->columns, &gradebook->column_capacity,
                                    gradebook->column_count + 1, sizeof *gradebook->columns);
    gradebook->columns[gradebook->column_count++] =
        (struct output_column){.kind = kind, .heading = must(strdup(heading)), .source = source};
}

void gradebook_add_identity(struct gradebook *gradebook)
{
    const struct spreadsheet_row *header = gradebook->spreadsheet.header;
    for (int column = 0; column < header->width; column++)
        if (heading_of(spreadsheet_cell(header, column)) != HEADING_UNKNOWN)
            gradebook_add_column(gradebook, OUTPUT_COPY, NULL, column);
}

const char *gradebook_file_name(const struct gradebook *gradebook)
{
    return gradebook->format->file_name;
}

const char *gradebook_instructions(const struct gradebook *gradebook)
{
    return gradebook->instructions.bytes;
}

double gradebook_most_points(const struct gradebook *gradebook)
{
    return gradebook->most_points;
}

/* An empty cell would erase a grade that the teacher gave by hand. */
static void write_points(const struct gradebook_format *format, const char *exported,
                         const struct gradebook_entry *entry, bool is_last, FILE *out)
{
    bool is_excused = format->excused && strcasecmp(exported, format->excused) == 0;
    bool has_grade = *exported && strcmp(exported, "'-") != 0;
    if (entry->has_points && !is_excused)
        cell_put_number(out, entry->points, is_last);
    else
        cell_put_text(out, has_grade ? exported : format->no_grade, is_last);
}

static void write_student(const struct gradebook *gradebook, const struct spreadsheet_row *row,
                          const struct gradebook_entry *entry, FILE *out)
{
    for (size_t i = 0; i < gradebook->column_count; i++) {
        const struct output_column *column = &gradebook->columns[i];
        const char *exported = spreadsheet_cell(row, column->source);
        bool is_last = i + 1 == gradebook->column_count;
        if (column->kind == OUTPUT_POINTS)
            write_points(gradebook->format, exported, entry, is_last, out);
        else if (column->kind == OUTPUT_COMMENT && entry->comment && *entry->comment)
            cell_put_html(out, entry->comment, is_last);
        else
            cell_put_text(out, exported, is_last);
    }
}

static const struct gradebook_entry *entry_at(const struct gradebook_entry *entries, size_t count,
                                              int line)
{
    for (size_t i = 0; i < count; i++)
        if (entries[i].line == line)
            return &entries[i];
    return NULL;
}

/* There is no byte order mark: with one, Canvas misses that the names are in two columns. */
void gradebook_write(const struct gradebook *gradebook, const struct gradebook_entry *entries,
                     size_t count, double most_points, FILE *out)
{
    const struct spreadsheet *spreadsheet = &gradebook->spreadsheet;
    for (size_t i = 0; i < gradebook->column_count; i++)
        cell_put_text(out, gradebook->columns[i].heading, i + 1 == gradebook->column_count);
    if (gradebook->format->write_below_header)
        gradebook->format->write_below_header(gradebook, most_points, out);
    const struct spreadsheet_row *end = spreadsheet->rows + spreadsheet->count;
    for (const struct spreadsheet_row *row = spreadsheet->header + 1; row < end; row++) {
        const struct gradebook_entry *entry = entry_at(entries, count, row->line);
        if (entry)
            write_student(gradebook, row, entry, out);
    }
}

#include "tui/record_rows.h"

#include "explorer/exhibit.h"
#include "model/text.h"

enum {
    MATCHES_WIDTH = 10,
    TERSE_MATCHES_WIDTH = 3,
    LONGEST_CLASS = 12,
    MOST_CLASSES_LISTED = 6
};

static const lode_dataset *data_of(const Specimen *specimen) {
    return specimen->binding->plan->space.data;
}

static const char *class_of(const lode_dataset *data, uint32_t record) {
    uint32_t index = data->classes ? data->classes[record] : LODE_NONE;
    return index == LODE_NONE ? "" : data->class_names.texts[index];
}

bool record_has_words(const lode_dataset *data, uint32_t record) {
    uint32_t position, count = data->trees ? lode_record(data, record).vertex_count : 0;
    return count > 0 && lode_vertex_word(data, record, count - 1, &position);
}

RecordRows record_rows_prepare(Subject *subject, const uint32_t *records, size_t count, int width) {
    const lode_dataset *data = data_of(subject->specimen);
    RecordRows rows = {subject, .sentences = count > 0 && record_has_words(data, records[0])};
    for (size_t i = 0; i < count; i++) {
        lode_name_buffer buffer;
        int name_width = paint_width(lode_record_name(data, records[i], &buffer));
        int class_width = paint_width(class_of(data, records[i]));
        rows.name_width = MAX(rows.name_width, name_width);
        rows.class_width = MAX(rows.class_width, MIN(class_width, LONGEST_CLASS));
    }
    int room = width - MATCHES_WIDTH - 2 - (rows.class_width ? rows.class_width + 2 : 0);
    rows.terse = rows.name_width > room;
    room += rows.terse ? MATCHES_WIDTH - TERSE_MATCHES_WIDTH : 0;
    if (rows.sentences) {
        room = width >= 120 ? width / 4 : 0;
    }
    rows.name_width = MIN(rows.name_width, room);
    subject_want_sightings(subject, records, count);
    return rows;
}

/* The first word to show so that the match is in view, with what leads up to it if there is room.
 */
static unsigned first_word_shown(const GArray *words, int room) {
    const Word *all = (const Word *)(const void *)words->data;
    unsigned first = 0, end = words->len;
    while (first < end && !all[first].matched) {
        first++;
    }
    while (end > first && !all[end - 1].matched) {
        end--;
    }
    if (first == words->len) {
        return 0;
    }
    for (unsigned i = first; i < end; i++) {
        room -= paint_width(all[i].text) + 1;
    }
    for (room -= 4; first > 0 && (room -= paint_width(all[first - 1].text) + 1) >= 0;) {
        first--;
    }
    return first;
}

void write_sentence(Pen *pen, const Specimen *specimen, uint32_t record, const uint32_t *match) {
    g_autoptr(GArray) words =
        sentence_words(data_of(specimen), record, match, specimen->pattern->vertex_count);
    unsigned first = first_word_shown(words, pen->end - pen->x);
    pen_write(pen, STYLE_FAINT, first > 0 ? "… " : "");
    for (unsigned i = first; i < words->len && pen->x < pen->end; i++) {
        const Word *word = &g_array_index(words, Word, i);
        if (i + 1 < words->len && pen->x + paint_width(word->text) + 2 > pen->end) {
            pen_write(pen, STYLE_FAINT, "…");
            break;
        }
        pen_write(pen, word->matched ? STYLE_MATCH | STYLE_UNDERLINE : STYLE_PLAIN, word->text);
        pen_write(pen, STYLE_PLAIN, " ");
    }
}

void record_rows_write(const RecordRows *rows, uint32_t record, Pen *pen) {
    const lode_dataset *data = data_of(rows->subject->specimen);
    const Sighting *sighting = subject_sighting(rows->subject, record);
    lode_name_buffer buffer;
    if (rows->name_width > 0) {
        pen_field(pen, rows->sentences ? STYLE_FAINT : STYLE_PLAIN, -rows->name_width,
                  lode_record_name(data, record, &buffer));
        pen_write(pen, STYLE_PLAIN, "  ");
    }
    if (rows->class_width > 0) {
        pen_field(pen, STYLE_BLUE, -rows->class_width, class_of(data, record));
        pen_write(pen, STYLE_PLAIN, "  ");
    }
    if (rows->sentences) {
        write_sentence(pen, rows->subject->specimen, record,
                       sighting ? sighting->first_match : NULL);
    } else if (sighting && sighting->match_count >= MOST_MATCHES) {
        pen_printf(pen, STYLE_FAINT, "%u+", sighting->match_count);
    } else if (sighting && rows->terse) {
        pen_printf(pen, STYLE_FAINT, "×%u", sighting->match_count);
    } else if (sighting) {
        pen_printf(pen, STYLE_FAINT, "%2u match%s", sighting->match_count,
                   sighting->match_count == 1 ? "" : "es");
    }
}

char *holders_by_class(const Subject *subject) {
    const lode_names *classes = &data_of(subject->specimen)->class_names;
    const uint32_t *supports = subject->census.found.class_supports;
    GString *text = g_string_new("");
    for (uint32_t c = 0; supports && c < classes->count && classes->count <= MOST_CLASSES_LISTED;
         c++) {
        g_string_append_printf(text, "%s%s: %s", c ? " · " : "", classes->texts[c],
                               text_thousands(supports[c]).text);
    }
    return g_string_free(text, FALSE);
}

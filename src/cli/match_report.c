/* For each pattern: its support, its matches and where they are. */
#include "cli/match_output.h"

#include "lode/match.h"
#include "model/statistics.h"
#include "model/text.h"
#include "write/encoder.h"
#include "write/escape.h"

typedef struct {
    uint32_t support;
    uint64_t matches;
    bool capped;
    Numbers holders, counts; /* only if they are listed: the records, and the matches in each */
} Tally;

typedef struct {
    MatchRun *run;
    const lode_dataset *data;
    bool lists_holders;
    Tally *tallies;
    uint32_t *class_supports; /* by pattern, and then by class */
    Pen *pen;                 /* for JSON */
} Findings;

static uint32_t *class_supports_of(const Findings *findings, size_t pattern) {
    return findings->class_supports + pattern * findings->data->class_names.count;
}

static lode_status tally_hits(void *context, uint32_t record, const Hit *hits, size_t count) {
    Findings *findings = context;
    const MatchRun *run = findings->run;
    uint32_t class_index = findings->data->classes ? findings->data->classes[record] : LODE_NONE;
    for (size_t i = 0; i < count; i++) {
        Tally *tally = &findings->tallies[hits[i].pattern];
        tally->support++;
        tally->matches += MIN(hits[i].matches, run->cap);
        tally->capped |= hits[i].matches > run->cap;
        if (class_index != LODE_NONE) {
            class_supports_of(findings, hits[i].pattern)[class_index]++;
        }
        if (findings->lists_holders && !(VECTOR_PUSH(run->job, &tally->holders, record) &&
                                         VECTOR_PUSH(run->job, &tally->counts, hits[i].matches))) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    return LODE_OK;
}

/* One pattern's matches, as they are written. */
typedef struct {
    const Findings *findings;
    const lode_graph *pattern;
    uint32_t record;
    uint64_t in_record, in_all;
    lode_status status;
} Listing;

static bool end_match(Listing *listing, lode_status status) {
    listing->in_all++;
    listing->status = status;
    return status == LODE_OK && ++listing->in_record < listing->findings->run->cap;
}

static lode_status list_matches(const Findings *findings, size_t pattern,
                                lode_match_visitor write) {
    MatchRun *run = findings->run;
    const lode_graph *graph = run->list->patterns.items[pattern];
    const Tally *tally = &findings->tallies[pattern];
    lode_matcher *matcher = lode_matcher_new(&run->plan->space, graph, run->job);
    Listing listing = {.findings = findings, .pattern = graph};
    for (size_t i = 0; i < tally->holders.count && listing.status == LODE_OK; i++) {
        listing.record = tally->holders.items[i];
        listing.in_record = 0;
        lode_graph record = lode_record(findings->data, listing.record);
        lode_matcher_each(matcher, &record, write, &listing);
        listing.status = listing.status == LODE_OK ? job_poll(run->job) : listing.status;
    }
    lode_matcher_free(matcher);
    return listing.status;
}

static bool write_text_match(void *context, const lode_match *match) {
    Listing *listing = context;
    const lode_dataset *data = listing->findings->data;
    GString *line = listing->findings->run->line;
    lode_name_buffer name;
    g_string_append(line, "  in ");
    text_append_safe(line, lode_record_name(data, listing->record, &name));
    g_string_append_c(line, ':');
    for (uint32_t v = 0; v < listing->pattern->vertex_count; v++) {
        uint32_t position = 0;
        const char *word = lode_vertex_word(data, listing->record, match->vertices[v], &position);
        g_string_append_c(line, ' ');
        text_append_safe(line, lode_vertex_name(data, listing->record, match->vertices[v], &name));
        g_string_append(line, word ? "/" : "");
        text_append_safe(line, word ? word : "");
    }
    g_string_append_c(line, '\n');
    return end_match(listing, match_run_flush(listing->findings->run));
}

static void append_matches(GString *line, uint64_t matches, bool capped) {
    g_string_append_printf(line, "%s%s match%s", capped ? "over " : "",
                           text_thousands(matches).text, matches == 1 ? "" : "es");
}

static void append_share(GString *line, uint32_t support, uint32_t size) {
    g_string_append_printf(line, "%s of %s (%.1f%%)", text_thousands(support).text,
                           text_thousands(size).text, 100 * share_of(support, size));
}

static void append_text_classes(const Findings *findings, size_t pattern) {
    const lode_dataset *data = findings->data;
    GString *line = findings->run->line;
    const uint32_t *supports = class_supports_of(findings, pattern);
    for (uint32_t c = 0; c < data->class_names.count; c++) {
        g_string_append(line, c > 0 ? ", " : "  by class: ");
        text_append_safe(line, data->class_names.texts[c]);
        g_string_append_c(line, ' ');
        append_share(line, supports[c], data->class_sizes[c]);
    }
    Contrast contrast = contrast_of(findings->run->plan, supports);
    g_string_append(line, "\n  enrichment in ");
    text_append_safe(line, data->class_names.texts[contrast.target]);
    g_string_append_printf(line, ": %.2f, uncorrected p %s\n", contrast_enrichment(&contrast),
                           p_value_text(contrast_log10_p(&contrast)).text);
}

static lode_status write_text(const Findings *findings, size_t pattern) {
    MatchRun *run = findings->run;
    const Tally *tally = &findings->tallies[pattern];
    text_append_safe(run->line, run->list->texts.items[pattern]);
    g_string_append(run->line, "\n  records: ");
    append_share(run->line, tally->support, findings->data->record_count);
    g_string_append(run->line, ", with ");
    append_matches(run->line, tally->matches, tally->capped);
    g_string_append_c(run->line, '\n');
    if (findings->data->class_names.count > 0 && tally->support > 0) {
        append_text_classes(findings, pattern);
    }
    if (run->arguments->embeddings) {
        return list_matches(findings, pattern, write_text_match);
    }
    for (size_t i = 0; i < tally->holders.count; i++) {
        uint32_t matches = tally->counts.items[i];
        lode_name_buffer name;
        g_string_append(run->line, "  in ");
        text_append_safe(run->line,
                         lode_record_name(findings->data, tally->holders.items[i], &name));
        g_string_append(run->line, ": ");
        append_matches(run->line, MIN(matches, run->cap), matches > run->cap);
        g_string_append_c(run->line, '\n');
        TRY(match_run_flush(run));
    }
    return LODE_OK;
}

static lode_status flush_pen(const Findings *findings) {
    Bytes *text = findings->pen->out;
    size_t size = text->count;
    text->count = 0;
    return findings->pen->failed ? LODE_OUT_OF_MEMORY
                                 : output_write(findings->run->output, text->items, size);
}

static bool write_json_match(void *context, const lode_match *match) {
    Listing *listing = context;
    jsonl_write_match(listing->findings->pen, listing->pattern, listing->record, match,
                      listing->in_all);
    return end_match(listing, flush_pen(listing->findings));
}

static void write_json_holders(Pen *pen, const Tally *tally, uint32_t cap) {
    jsonl_write_records(
        pen, &(lode_found){.records = tally->holders.items, .record_count = tally->support});
    pen_text(pen, ",\"record_matches\":[");
    for (size_t i = 0; i < tally->counts.count; i++) {
        pen_bytes(pen, ",", i > 0);
        pen_number(pen, MIN(tally->counts.items[i], cap));
    }
    pen_text(pen, "]");
}

static lode_status write_json(const Findings *findings, size_t pattern) {
    const MatchRun *run = findings->run;
    const Tally *tally = &findings->tallies[pattern];
    Pen *pen = findings->pen;
    pen_text(pen, "{\"id\":");
    pen_number(pen, pattern);
    pen_text(pen, ",\"support\":");
    pen_number(pen, tally->support);
    pen_text(pen, ",\"pattern\":");
    pen_escaped(pen, escape_json, run->list->texts.items[pattern]);
    pen_text(pen, ",\"matches\":");
    pen_number(pen, tally->matches);
    pen_text(pen, tally->capped ? ",\"capped\":true" : "");
    if (findings->data->class_names.count > 0) {
        jsonl_write_classes(pen, class_supports_of(findings, pattern));
    }
    write_json_holders(pen, tally, run->cap);
    if (run->arguments->embeddings) {
        pen_text(pen, ",\"embeddings\":[");
        TRY(list_matches(findings, pattern, write_json_match));
        pen_text(pen, "]");
    }
    pen_text(pen, "}\n");
    return flush_pen(findings);
}

static lode_status report(MatchRun *run, bool lists_holders,
                          lode_status (*write)(const Findings *findings, size_t pattern)) {
    size_t count = run->list->patterns.count;
    const lode_dataset *data = run->plan->space.data;
    Bytes text = {0};
    Pen pen = {.plan = run->plan, .job = run->job, .out = &text};
    Findings findings = {run,
                         data,
                         lists_holders,
                         job_alloc(run->job, count, sizeof(Tally)),
                         job_alloc(run->job, count * data->class_names.count, sizeof(uint32_t)),
                         &pen};
    lode_status status = findings.tallies && findings.class_supports
                             ? match_run_all(run, true, tally_hits, &findings)
                             : LODE_OUT_OF_MEMORY;
    for (size_t pattern = 0; findings.tallies && pattern < count; pattern++) {
        status = status == LODE_OK ? write(&findings, pattern) : status;
        status = status == LODE_OK ? match_run_flush(run) : status;
        VECTOR_FREE(run->job, &findings.tallies[pattern].holders);
        VECTOR_FREE(run->job, &findings.tallies[pattern].counts);
    }
    pen_free(&pen);
    VECTOR_FREE(run->job, &text);
    job_free(run->job, findings.tallies);
    job_free(run->job, findings.class_supports);
    return status;
}

lode_status match_write_text(MatchRun *run) {
    const Arguments *arguments = run->arguments;
    return report(run,
                  arguments->records || arguments->embeddings || run->list->patterns.count == 1,
                  write_text);
}

lode_status match_write_jsonl(MatchRun *run) {
    return report(run, true, write_json);
}

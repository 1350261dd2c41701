/* The gallery: one page that needs no other file and no network. */
#include "write/pictures.h"

#include "draw/sheet.h"
#include "lode/notation.h"
#include "model/statistics.h"
#include "model/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CARDS = 2000,
    MOST_CLASS_BARS = 8,
    MOST_RECORDS_NAMED = 200
};

static const char STYLE[] =
    ":root{color-scheme:light dark;--page:#f6f8fa;--card:#fff;--ink:#1f2328;--soft:#59636e;"
    "--line:#d1d9e0;--bar:#3b82f6}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#0d1117;--card:#171d26;--ink:#e6edf3;"
    "--soft:#9aa4af;--line:#3d444d}}\n"
    "body{margin:24px;background:var(--page);"
    "color:var(--ink);font:14px/1.4 system-ui,sans-serif}\n"
    "header{margin-bottom:16px}h1{margin:0 0 6px;font-size:20px}p{margin:6px 0;color:var(--soft)}\n"
    "code{font:12px/1.4 ui-monospace,monospace;overflow-wrap:anywhere}\n"
    "input,select{margin:8px 12px 0 4px;padding:5px 8px;font:inherit}\n"
    "main{display:grid;grid-template-columns:repeat(auto-fill,minmax(270px,1fr));gap:14px}\n"
    "article{padding:10px;background:var(--card);border:1px solid var(--line);border-radius:8px;"
    "break-inside:avoid;min-width:0}\n"
    "figure{display:flex;align-items:center;justify-content:center;height:200px;margin:0 0 8px;"
    "background:#fff;border-radius:4px;cursor:zoom-in}\n"
    "svg{max-width:100%;max-height:100%}\n"
    ".open{grid-column:1/-1}.open figure{height:70vh;cursor:zoom-out}"
    ".open svg{width:100%;height:100%}\n"
    "h2{display:flex;justify-content:space-between;margin:0 0 4px;font-size:14px}\n"
    "h2 span,small,summary{color:var(--soft);font-weight:400}\n"
    "table{width:100%;margin:4px 0;border-spacing:0;font-size:12px}\n"
    "td{white-space:nowrap;padding-right:6px;max-width:8em;overflow:hidden}\n"
    "td:nth-child(2){width:100%}td:last-child{text-align:right;padding:0}\n"
    "td div{height:8px;background:var(--bar);border-radius:2px}\n"
    "@media print{nav{display:none}}\n";

static const char SCRIPT[] =
    "const cards=[...document.querySelectorAll('article')],find=document.getElementById('find'),"
    "order=document.getElementById('order');\n"
    "function show(){const key=order.value,sign=key=='id'||key=='p'?1:-1;\n"
    "cards.sort((a,b)=>sign*(a.dataset[key]-b.dataset[key])||a.dataset.id-b.dataset.id);\n"
    "for(const card of cards){card.hidden=!card.querySelector('code').textContent"
    ".includes(find.value);card.parentNode.append(card)}\n"
    "document.getElementById('shown').textContent=cards.filter(c=>!c.hidden).length+' shown'}\n"
    "find.oninput=order.onchange=show;\n"
    "for(const card of cards)card.querySelector('figure').onclick=()=>{"
    "card.classList.toggle('open');card.scrollIntoView({block:'nearest'})};\n";

static void append_text(GString *html, const char *text) {
    g_autofree char *safe = text_safe(text);
    g_autofree char *escaped = g_markup_escape_text(safe, -1);
    g_string_append(html, escaped);
}

static void append_number(GString *html, const char *before, const char *format, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(g_string_append(html, before),
                    g_ascii_formatd(digits, sizeof digits, format, number));
}

/* Ids would repeat from one picture to the next, and titles would show as tool tips. Users' text
 * cannot match, since its brackets and quotes are escaped. */
static lode_status append_picture(GString *html, const Report *report, const lode_graph *pattern,
                                  const GRegex *clutter) {
    lode_picture picture;
    TRY(lode_draw_pattern(&report->plan->space, pattern, NULL, LODE_PICTURE_SVG, report->job,
                          &picture));
    const char *svg = strstr(picture.bytes, "<svg");
    g_autofree char *bare = g_regex_replace_literal(clutter, svg ? svg : "", -1, 0, "", 0, NULL);
    g_string_append_printf(html, "<figure>%s</figure>", bare ? bare : "");
    free(picture.bytes);
    return LODE_OK;
}

static void append_classes(GString *html, const lode_dataset *data, const uint32_t *supports,
                           const Contrast *contrast) {
    g_string_append(html, "<table>");
    for (uint32_t c = 0; c < data->class_names.count; c++) {
        double percent = 100 * share_of(supports[c], data->class_sizes[c]);
        if (data->class_names.count <= MOST_CLASS_BARS || c == contrast->target) {
            append_text(g_string_append(html, "<tr><td>"), data->class_names.texts[c]);
            append_number(html, "<td><div style=\"width:", "%.1f", percent);
            g_string_append_printf(html, "%%\"></div><td>%s", text_thousands(supports[c]).text);
            append_number(html, "<td>", "%.1f", percent);
            g_string_append_c(html, '%');
        }
    }
    append_number(html, "</table><small>", "%.2f", contrast_enrichment(contrast));
    append_text(g_string_append(html, "× in "), data->class_names.texts[contrast->target]);
    g_string_append_printf(html, ", p = %s, uncorrected</small><br>",
                           p_value_text(contrast_log10_p(contrast)).text);
}

static void append_records(GString *html, const lode_dataset *data, const lode_found *found) {
    g_string_append_printf(html, "<details><summary>%s</summary>",
                           text_count(found->record_count, "record").text);
    for (uint32_t i = 0; i < MIN(found->record_count, MOST_RECORDS_NAMED); i++) {
        lode_name_buffer name;
        append_text(g_string_append(html, i > 0 ? ", " : ""),
                    lode_record_name(data, found->records[i], &name));
    }
    if (found->record_count > MOST_RECORDS_NAMED) {
        g_string_append_printf(html, " and %s more",
                               text_thousands(found->record_count - MOST_RECORDS_NAMED).text);
    }
    g_string_append(html, "</details>");
}

static lode_status add_card(const Report *report, const lode_pattern_list *list, size_t index,
                            const GRegex *clutter, Bytes *cards) {
    const lode_plan *plan = report->plan;
    lode_found found;
    TRY(list->get(list->context, index, &found));
    g_autoptr(GString) html = g_string_new("");
    g_string_printf(html, "<article data-id=%zu data-support=%u data-edges=%u", index,
                    found.support, found.pattern.edge_count);
    Contrast contrast =
        found.class_supports ? contrast_of(plan, found.class_supports) : (Contrast){0};
    if (found.class_supports) {
        append_number(html, " data-enrichment=", "%.4f", contrast_enrichment(&contrast));
        append_number(html, " data-p=", "%.4f", contrast_log10_p(&contrast));
    }
    TRY(append_picture(g_string_append(html, ">"), report, &found.pattern, clutter));
    g_string_append_printf(html, "<h2>support %s", text_thousands(found.support).text);
    append_number(html, " (", "%.1f", 100 * share_of(found.support, plan->population));
    g_string_append_printf(html, "%%)<span>%s · #%zu</span></h2>",
                           text_count(found.pattern.edge_count, "edge").text, index);
    if (found.class_supports) {
        append_classes(html, plan->space.data, found.class_supports, &contrast);
    }
    g_autofree char *line = lode_pattern_text(&plan->space, &found.pattern);
    append_text(g_string_append(html, "<code>"), line ? line : "");
    g_string_append(html, "</code>");
    if (report_needs_records(report)) {
        append_records(html, plan->space.data, &found);
    }
    g_string_append(html, "</article>\n");
    return bytes_append(report->job, cards, html->str, html->len) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status write_head(const Report *report, const lode_pattern_list *list, size_t count) {
    g_autofree char *summary = pictures_summary(report, list, count);
    g_autoptr(GString) html = g_string_new(
        "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
        "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n<title>lode: ");
    append_text(html, summary);
    g_string_append_printf(html, "</title>\n<style>\n%s</style>\n<header><h1>", STYLE);
    append_text(html, summary);
    append_text(g_string_append(html, "</h1><p><code>"),
                report->options->command ? report->options->command : "");
    g_string_append_printf(
        html,
        "</code></p>\n<nav><label>Find<input id=find type=search placeholder=\"part of a pattern\">"
        "</label><label>Order<select id=order><option value=id>as written<option value=support>"
        "support<option value=edges>size%s</select></label><small "
        "id=shown></small></nav></header>\n"
        "<main>\n",
        report_needs_classes(report) ? "<option value=enrichment>enrichment<option value=p>p-value"
                                     : "");
    return output_text(report->output, html->str);
}

/* The head says how many cards there are, so they are made first. */
static lode_status write_page(const Report *report, const lode_pattern_list *list, Bytes *cards,
                              Outcome *outcome) {
    g_autoptr(GRegex) clutter =
        g_regex_new("<title>.*</title>\n|<!--.*-->\n| (id|class|xmlns(:xlink)?)=\"[^\"]*\"",
                    G_REGEX_RAW, 0, NULL);
    /* The rest is for drawing a card, and for the moment when `cards` grows. */
    size_t room = sheet_memory_left(report->job) / 3;
    for (; outcome->count < MIN(list->count, MOST_CARDS) && cards->count <= room &&
           pictures_have_time(report, 0, outcome);
         outcome->count++) {
        TRY(add_card(report, list, outcome->count, clutter, cards));
    }
    TRY(write_head(report, list, outcome->count));
    TRY(output_write(report->output, cards->items, cards->count));
    return output_printf(report->output, "</main>\n<script>\n%s</script>\n</html>\n", SCRIPT);
}

Outcome html_write_list(const Report *report, const lode_pattern_list *list) {
    Outcome outcome = {0};
    Bytes cards = {0};
    outcome.writing = write_page(report, list, &cards, &outcome);
    VECTOR_FREE(report->job, &cards);
    return outcome;
}

#include "read/xml.h"

#include <expat.h>

typedef struct {
    XML_Parser parser;
    Input *input;
    XmlHandlers handlers;
    void *context;
    lode_status status;
    size_t quiet_bytes;  /* fed since the last event */
    size_t lines_before; /* blank ones, that expat was not given */
} XmlParse;

static size_t current_line(const XmlParse *parse) {
    return parse->lines_before + XML_GetCurrentLineNumber(parse->parser);
}

const char *xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return NULL;
}

static const char *local_name(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

/* expat may call a handler or two more after it is told to stop. */
static bool begin_event(XmlParse *parse) {
    parse->input->line = current_line(parse);
    parse->quiet_bytes = 0;
    return parse->status == LODE_OK;
}

static void end_event(XmlParse *parse, lode_status status) {
    parse->status = status;
    if (status != LODE_OK) {
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlParse *parse = context;
    if (begin_event(parse)) {
        end_event(parse, parse->handlers.start(parse->context, local_name(name), attributes));
    }
}

static void on_end(void *context, const char *name) {
    XmlParse *parse = context;
    if (begin_event(parse)) {
        end_event(parse, parse->handlers.end(parse->context, local_name(name)));
    }
}

static void on_text(void *context, const char *text, int length) {
    XmlParse *parse = context;
    if (begin_event(parse) && parse->handlers.text) {
        end_event(parse, parse->handlers.text(parse->context, (Slice){text, (size_t)length}));
    }
}

/* One that an outer DTD defines, such as &uuml;. Left as it is, it keeps two labels apart. */
static void on_skipped_entity(void *context, const char *name, int is_parameter) {
    if (!is_parameter) {
        g_autofree char *spelled = g_strconcat("&", name, ";", NULL);
        on_text(context, spelled, (int)strlen(spelled));
    }
}

/* Other files are never fetched, and expat would by default go on without their elements. */
static int on_external_entity(XML_Parser parser, G_GNUC_UNUSED const char *context,
                              G_GNUC_UNUSED const char *base, const char *file,
                              G_GNUC_UNUSED const char *public_id) {
    XmlParse *parse = XML_GetUserData(parser);
    if (begin_event(parse)) {
        parse->status = input_fail(parse->input,
                                   "an entity stands for the file '%.*s', which lode does not "
                                   "open; put its text in place, as xmllint --noent does",
                                   SHOWN(slice_of(file)));
    }
    return XML_STATUS_ERROR;
}

static lode_status explain_failure(const XmlParse *parse) {
    TRY(parse->status);
    enum XML_Error error = XML_GetErrorCode(parse->parser);
    size_t line = current_line(parse);
    if (error == XML_ERROR_NO_MEMORY) {
        return LODE_OUT_OF_MEMORY;
    }
    if (error == XML_ERROR_UNKNOWN_ENCODING) {
        return input_fail_encoding(parse->input, line);
    }
    return input_fail_at(parse->input, line, "the XML is broken at column %lu: %s; correct it",
                         (unsigned long)XML_GetCurrentColumnNumber(parse->parser) + 1,
                         XML_ErrorString(error));
}

static lode_status feed(XmlParse *parse) {
    Input *input = parse->input;
    for (bool last = false; !last;) {
        if (parse->quiet_bytes > LONGEST_LINE) {
            return input_fail_at(input, current_line(parse),
                                 "a tag or comment is longer than the limit of %d MiB; close it",
                                 LONGEST_LINE >> 20);
        }
        /* expat scans an unfinished token again at each call, so the blocks grow with it. */
        Slice block = input_peek(input, MAX(parse->quiet_bytes, INPUT_BLOCK));
        TRY(input->status);
        last = block.length == 0;
        parse->quiet_bytes += block.length;
        if (XML_Parse(parse->parser, block.start, (int)block.length, last) != XML_STATUS_OK) {
            return explain_failure(parse);
        }
        input_skip(input, block.length);
    }
    return LODE_OK;
}

lode_status xml_parse(Input *input, XmlHandlers handlers, void *context) {
    XmlParse parse = {.parser = XML_ParserCreate(input->encoding ? "UTF-8" : NULL),
                      .input = input,
                      .handlers = handlers,
                      .context = context};
    if (!parse.parser) {
        return LODE_OUT_OF_MEMORY;
    }
    /* A declaration must be the very first thing. */
    Slice head = input_head(input);
    input_skip(input, (size_t)(slice_trim(head).start - head.start));
    parse.lines_before = input->line;
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetSkippedEntityHandler(parse.parser, on_skipped_entity);
    XML_SetExternalEntityRefHandler(parse.parser, on_external_entity);
    lode_status status = feed(&parse);
    XML_ParserFree(parse.parser);
    return status;
}

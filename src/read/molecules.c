#include "read/molecules.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BATCH_MOLECULES = 2048,
    BATCH_BYTES = 8 << 20,
    MOLECULES_A_THREAD = 16,
    RDKIT_BYTES = 9 << 20 /* that its code and tables take */
};

/* For a program that links the shared library, wherever that was installed. */
static char *folder_by_library(void) {
    static const char landmark;
    Dl_info library;
    g_autofree char *folder = g_path_get_dirname(
        dladdr(&landmark, &library) && library.dli_fname[0] == '/' ? library.dli_fname
                                                                   : LODE_MODULE_FOLDER);
    return g_build_filename(folder, "lode", NULL);
}

/* Beside the program, as in a build tree, or where it is installed. */
static char *module_path(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *beside = program ? g_path_get_dirname(program) : g_strdup(LODE_MODULE_FOLDER);
    g_autofree char *installed = g_build_filename(beside, LODE_MODULE_FROM_PROGRAM, NULL);
    g_autofree char *with_library = folder_by_library();
    const char *folders[] = {beside, installed, with_library, LODE_MODULE_FOLDER};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        char *path = g_build_filename(folders[i], "lode-rdkit.so", NULL);
        if (access(path, F_OK) == 0) {
            return path;
        }
        g_free(path);
    }
    return NULL;
}

lode_status molecules_open(MoleculeBatch *batch, Loader *loader, bool molfiles) {
    *batch = (MoleculeBatch){.loader = loader, .molfiles = molfiles};
    g_autofree char *path = module_path();
    if (!path) {
        return input_fail_at(loader->input, 0,
                             "reading molecules needs RDKit, and this lode was built without it; "
                             "install librdkit-dev and build lode again");
    }
    if (!loader->charged_for_rdkit && !job_charge(loader->job, RDKIT_BYTES)) {
        return LODE_OUT_OF_MEMORY;
    }
    loader->charged_for_rdkit = true;
    /* It stays loaded: RDKit's tables are made once, and are not safe to tear down. */
    void *module = dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    void *symbol = module ? dlsym(module, "lode_rdkit_parse") : NULL;
    if (!symbol) {
        return input_fail_at(loader->input, 0,
                             "reading molecules needs RDKit, which did not load (%s); install it",
                             dlerror());
    }
    memcpy(&batch->parse, &symbol, sizeof symbol);
    dlclose(module);
    loader_assume(loader, "Hydrogens are %s, and bonds are aromatic where RDKit finds them so.",
                  loader->options->hydrogens ? "vertices" : "left out");
    return LODE_OK;
}

static void parse_pending(void *context, unsigned worker) {
    (void)worker;
    MoleculeBatch *batch = context;
    while (job_poll(batch->loader->job) == LODE_OK) {
        size_t index = batch->next_to_parse++;
        if (index >= batch->pending.count) {
            return;
        }
        PendingMolecule *pending = &batch->pending.items[index];
        pending->molecule = batch->parse(batch->texts.items + pending->text, batch->molfiles,
                                         batch->loader->options->hydrogens);
    }
}

static lode_status add_structure(Loader *loader, const Molecule *molecule) {
    Builder *builder = &loader->builder;
    for (unsigned i = 0; i < molecule->atom_count; i++) {
        Atom atom = molecule->atoms[i].atom;
        atom.aromatic &= loader->options->aromatic_atoms && atom.element != 0;
        atom.charge = loader->options->charges ? atom.charge : 0;
        char label[ATOM_LABEL_SIZE];
        atom_label(atom, label);
        TRY(builder_add_vertex(builder, slice_of(label)));
        TRY(builder_number_vertex(builder, i, molecule->atoms[i].number));
    }
    for (unsigned i = 0; i < molecule->bond_count; i++) {
        Bond bond = molecule->bonds[i];
        TRY(builder_add_edge(builder, bond.from, bond.to, slice_of(bond_name(bond.kind))));
    }
    return LODE_OK;
}

static lode_status reject(const MoleculeBatch *batch, const PendingMolecule *pending,
                          const char *problem) {
    Slice rest = slice_trim(slice_of(problem)), cause = slice_trim(slice_until(&rest, '\n'));
    Slice known_as =
        slice_of(batch->texts.items + (batch->molfiles ? pending->name : pending->text));
    g_autofree char *message =
        known_as.length > 0
            ? g_strdup_printf("the molecule '%.*s' cannot be read: %.*s", SHOWN(known_as),
                              (int)cause.length, cause.start)
            : g_strdup_printf("the molecule cannot be read: %.*s", (int)cause.length, cause.start);
    return loader_skip_record(batch->loader, pending->line, message);
}

static lode_status add_parsed(const MoleculeBatch *batch, const PendingMolecule *pending) {
    Loader *loader = batch->loader;
    const char *texts = batch->texts.items;
    if (texts[pending->text] == '\0') {
        return reject(batch, pending, "it is missing");
    }
    if (pending->molecule.problem) {
        return reject(batch, pending, pending->molecule.problem);
    }
    if (!pending->molecule.atoms) {
        return LODE_OUT_OF_MEMORY;
    }
    TRY(loader_begin_record(loader));
    TRY(loader_name_record(loader, slice_of(texts + pending->name)));
    TRY(loader_set_class(loader, slice_of(texts + pending->class_value), pending->line));
    return add_structure(loader, &pending->molecule);
}

static lode_status flush(MoleculeBatch *batch) {
    lode_job *job = batch->loader->job;
    batch->next_to_parse = 0;
    size_t useful = batch->pending.count / MOLECULES_A_THREAD + 1;
    job_run_parallel((unsigned)MIN(useful, job_threads(job)), parse_pending, batch);
    lode_status status = job_poll(job);
    for (size_t i = 0; i < batch->pending.count; i++) {
        PendingMolecule *pending = &batch->pending.items[i];
        if (status == LODE_OK) {
            status = add_parsed(batch, pending);
        }
        free(pending->molecule.problem);
        free(pending->molecule.atoms);
        free(pending->molecule.bonds);
    }
    batch->pending.count = batch->texts.count = 0;
    return status;
}

static bool keep_text(MoleculeBatch *batch, Slice text, size_t *place) {
    *place = batch->texts.count;
    return bytes_append(batch->loader->job, &batch->texts, text.start, text.length) &&
           VECTOR_PUSH(batch->loader->job, &batch->texts, '\0');
}

lode_status molecules_add(MoleculeBatch *batch, Slice text, Slice name, Slice class_value,
                          size_t line) {
    PendingMolecule pending = {.line = line};
    if (!keep_text(batch, text, &pending.text) || !keep_text(batch, name, &pending.name) ||
        !keep_text(batch, class_value, &pending.class_value) ||
        !VECTOR_PUSH(batch->loader->job, &batch->pending, pending)) {
        return LODE_OUT_OF_MEMORY;
    }
    bool full = batch->pending.count == BATCH_MOLECULES || batch->texts.count >= BATCH_BYTES;
    return full ? flush(batch) : LODE_OK;
}

lode_status molecules_close(MoleculeBatch *batch, lode_status status) {
    if (status == LODE_OK) {
        status = flush(batch);
    }
    VECTOR_FREE(batch->loader->job, &batch->texts);
    VECTOR_FREE(batch->loader->job, &batch->pending);
    return status;
}

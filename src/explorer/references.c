#include "explorer/references.h"

#include <glib.h>
#include <malloc.h>
#include <pthread.h>

enum {
    QUICKLY_FREED_BYTES = 32 << 20
};

typedef struct {
    void (*release)(void *thing);
    void *thing;
} Errand;

static void *run_errand(void *argument) {
    g_autofree Errand *errand = argument;
    errand->release(errand->thing);
    malloc_trim(0);
    return NULL;
}

void release_unhurried(void (*release)(void *thing), void *thing, size_t bytes) {
    if (bytes <= QUICKLY_FREED_BYTES) {
        release(thing);
        return;
    }
    Errand *errand = g_memdup2(&(Errand){release, thing}, sizeof *errand);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_errand, errand) == 0) {
        pthread_detach(thread);
    } else {
        run_errand(errand);
    }
}

#include "draw/graphviz_lock.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void graphviz_lock(void) {
    pthread_mutex_lock(&lock);
}

void graphviz_unlock(void) {
    pthread_mutex_unlock(&lock);
}

/* PER_PROCESSOR compiles a static function twice, and the loader picks the copy that suits the
 * processor. Sanitized builds have only the portable copy, which is how it gets tested. */
#ifndef LODE_MODEL_PROCESSOR_H
#define LODE_MODEL_PROCESSOR_H

#include <features.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 &&          \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define PER_PROCESSOR __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define PER_PROCESSOR
#endif

#endif

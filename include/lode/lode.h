/* The whole library; see lode(3). */
#ifndef LODE_LODE_H
#define LODE_LODE_H

#include "lode/draw.h"
#include "lode/match.h"
#include "lode/mine.h"
#include "lode/notation.h"
#include "lode/read.h"
#include "lode/write.h"

#endif

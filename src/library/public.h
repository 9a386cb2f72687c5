/* The library's own files include its header through this one, so that its functions, and no others, are exported. */
#ifndef IMITAK_LIBRARY_PUBLIC_H
#define IMITAK_LIBRARY_PUBLIC_H

#pragma GCC visibility push(default)
#include "src/library/imitak.h"
#pragma GCC visibility pop

#endif

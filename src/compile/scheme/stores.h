/* Compiles RESOURCE and MEMORY, either of which may declare an array. */
#ifndef IMITAK_COMPILE_SCHEME_STORES_H
#define IMITAK_COMPILE_SCHEME_STORES_H

#include "src/compile/scheme/builder.h"

void stores_declare_resources(SchemeBuilder *builder, const Statement *statement);
void stores_declare_memory(SchemeBuilder *builder, const Statement *statement);

/* Compiles the number of a resource's units. Call it in the second stage. */
void stores_read_resource(SchemeBuilder *builder, int object);

#endif

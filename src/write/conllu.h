#ifndef SY_CONLLU_H
#define SY_CONLLU_H

#include "base/buffer.h"
#include "sayso.h"

/* A result that was read back, or is not in English, has no parse and gives only its heading. */
void sy_write_conllu(sy_buffer *out, const sayso_result *result);

#endif

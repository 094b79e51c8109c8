/* Fonts in which a letter stands for another sign. */
#ifndef SY_FONTS_H
#define SY_FONTS_H

#include "base/slice.h"

/* In the last two, a letter stands for a sign: "m" in Symbol is μ. */
typedef enum { SY_FONT_INHERITED, SY_FONT_TEXT, SY_FONT_SYMBOL, SY_FONT_DINGBATS } sy_font;

/* NULL gives SY_FONT_INHERITED. */
sy_font sy_font_named(const char *name);

/* Where word processors move the codes of a symbol font. */
static inline bool sy_in_symbol_area(uint32_t code_point) { return code_point >> 8 == 0xF0; }
/* What the code shows in SY_FONT_SYMBOL or SY_FONT_DINGBATS. U+FFFD for a sign that is not known.
 */
uint32_t sy_font_sign(sy_font font, uint32_t code_point);
void sy_add_font_signs(sy_buffer *out, sy_font font, sy_slice text);

/* Word saves an inserted μ as the field SYMBOL 109 \f "Symbol", and leaves its result empty. Gives
 * that number, and sets `*font` if it names one of signs; 0 for the code of any other field. */
uint32_t sy_read_symbol_field(sy_slice code, sy_font *font);

#endif

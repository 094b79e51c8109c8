#include "base/decimal.h"

#include <math.h>

void sy_add_decimal(sy_buffer *out, double value, int places) {
    uint64_t scale = 1;
    for (int i = 0; i < places; i++)
        scale *= 10;
    double rounded = round(fabs(value) * (double)scale);
    uint64_t scaled = rounded < 1e19 ? (uint64_t)rounded : 0;
    if (value < 0 && scaled)
        sy_buffer_add_byte(out, '-');
    sy_buffer_add_number(out, scaled / scale);
    if (scaled % scale)
        sy_buffer_add_byte(out, '.');
    for (uint64_t rest = scaled % scale; rest && scale >= 10; rest %= scale) {
        scale /= 10;
        sy_buffer_add_byte(out, (char)('0' + rest / scale));
    }
}

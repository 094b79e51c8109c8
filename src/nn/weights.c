#include "nn/weights.h"

#include <math.h>
#include <string.h>

enum { ALIGNMENT = 64, LARGEST_NUMBER = 10000 /* keeps every sum finite */ };

const void *sy_take_bytes(sy_weights *in, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!in->fault && size > (size_t)(in->end - in->at))
        in->fault = "it has fewer weights than its layers need";
    if (in->fault)
        return NULL;
    in->at += size;
    return in->at - size;
}

const float *sy_take_floats(sy_weights *in, size_t count) {
    const float *values = sy_take_bytes(in, count * sizeof *values);
    uint32_t wild = 0;
    for (size_t i = 0; values && i < count; i++)
        wild += !(fabsf(values[i]) <= LARGEST_NUMBER);
    if (wild)
        in->fault = "a weight is out of range";
    return values;
}

sy_embedding sy_take_embedding(sy_weights *in, size_t rows, size_t width) {
    const int8_t *values = sy_take_bytes(in, rows * width);
    return (sy_embedding){values, sy_take_floats(in, rows)};
}

enum { QUAD_BYTES = 4 * SY_OUTPUT_STEP }; /* four inputs of a step of outputs */

/* Adds one packed step of inputs to its outputs' offsets. False if a lane could overflow. */
static bool add_offsets(const int8_t *restrict step, int32_t *restrict offsets) {
    int16_t above[QUAD_BYTES] = {0}, below[QUAD_BYTES] = {0}, most = 0;
    for (size_t quad = 0; quad < SY_INPUT_STEP / 4; quad++, step += QUAD_BYTES) {
        for (size_t i = 0; i < QUAD_BYTES; i++) {
            above[i] = (int16_t)(above[i] + SY_MAX(step[i], 0));
            below[i] = (int16_t)(below[i] - SY_MIN(step[i], 0));
        }
    }
    for (size_t i = 0; i < QUAD_BYTES; i += 2) {
        int16_t larger =
            SY_MAX((int16_t)(above[i] + above[i + 1]), (int16_t)(below[i] + below[i + 1]));
        most = SY_MAX(most, larger);
    }
    for (size_t output = 0; output < SY_OUTPUT_STEP; output++)
        for (size_t i = 4 * output; i < 4 * output + 4; i++)
            offsets[output] += SY_ZERO * (above[i] - below[i]);
    return most <= SY_LANE_LIMIT;
}

sy_matrix sy_take_matrix(sy_weights *in, uint32_t inputs, uint32_t outputs) {
    const int8_t *row = sy_take_bytes(in, (size_t)inputs * outputs);
    sy_matrix matrix = {
        .inputs = inputs, .outputs = outputs, .scales = sy_take_floats(in, outputs)};
    matrix.biases = sy_take_floats(in, outputs);
    if (in->fault)
        return matrix;
    int8_t *packed = SY_SCRATCH(in->arena, int8_t, (size_t)inputs * outputs);
    int32_t *offsets = SY_NEW(in->arena, int32_t, outputs);
    if (!packed || !offsets)
        return matrix;
    for (uint32_t output = 0; output < outputs; output++, row += inputs)
        for (uint32_t input = 0; input < inputs; input += 4)
            memcpy(packed + sy_packed_index(inputs, output, input), row + input, 4);
    for (uint32_t output = 0; output < outputs; output += SY_OUTPUT_STEP)
        for (uint32_t input = 0; input < inputs; input += SY_INPUT_STEP)
            if (!add_offsets(packed + sy_packed_index(inputs, output, input), offsets + output))
                in->fault = "its weights could overflow the vector kernels";
    matrix.weights = packed;
    matrix.offsets = offsets;
    return matrix;
}

sy_matrix sy_take_packed_matrix(sy_weights *in, uint32_t inputs, uint32_t outputs) {
    sy_matrix matrix = {.inputs = inputs, .outputs = outputs};
    matrix.weights = sy_take_bytes(in, (size_t)inputs * outputs);
    matrix.offsets = sy_take_bytes(in, outputs * sizeof *matrix.offsets);
    matrix.scales = sy_take_bytes(in, outputs * sizeof *matrix.scales);
    matrix.biases = sy_take_bytes(in, outputs * sizeof *matrix.biases);
    return matrix;
}

sy_layer sy_take_layer(sy_weights *in, uint32_t width, uint32_t hidden) {
    sy_layer layer;
    for (int direction = 0; direction < 2; direction++) {
        layer.input[direction] = sy_take_matrix(in, width, 4 * hidden);
        layer.recurrent[direction] = sy_take_matrix(in, hidden, 4 * hidden);
    }
    layer.output = sy_take_matrix(in, 2 * hidden, width);
    return layer;
}

void sy_take_end(sy_weights *in) {
    if (!in->fault && in->at != in->end)
        in->fault = "it has more weights than its layers need";
}

/* A loop runs along one axis in chunks that fit the first cache, an instruction at a time, so that the cost of
 * interpreting is shared by the chunk's points. Adjacent slots are used where they lie; any other place is spread into
 * a buffer. A loop too short to repay that runs point by point, as ordinary bytecode. */
#include "runtime/evaluate/loop.h"

#include "runtime/base/memory.h"
#include "runtime/evaluate/bytecode.h"
#include "runtime/evaluate/call.h"
#include "runtime/run.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE = 8,         /* the doubles in a cache line, and so the shortest chunk */
    MAX_CHUNK = 256,  /* points */
    BUDGET = 1 << 15, /* doubles: a body with many places takes shorter chunks */
    SHORTEST_ROW = 3, /* points: anything less runs point by point */
    AMPLE_ROW = 16,   /* points: the last axis is the one in memory's order, so it is kept if it has this many */
};

static size_t chunk_size(const Loop *loop)
{
    const size_t size = BUDGET / (loop->place_count + 1) / LINE * LINE;
    return size < LINE ? LINE : size > MAX_CHUNK ? MAX_CHUNK : size;
}

Workspace workspace_new(const Model *model, bool portable)
{
    Workspace workspace = {.kernels = kernels_choose(portable)};
    if (!model->loops.count && !model->sweeps.count)
        return workspace;

    size_t places = 0, doubles = 0, depths = 0;
    for (size_t i = 0; i < model->loops.count; i++) {
        const Loop *loop = &model->loops.items[i];
        if (loop->place_count > places)
            places = loop->place_count;
        if (loop->place_count * chunk_size(loop) > doubles)
            doubles = loop->place_count * chunk_size(loop);
    }
    for (size_t i = 0; i < model->sweeps.count; i++)
        if ((size_t)model->sweeps.items[i].depth >= depths)
            depths = (size_t)model->sweeps.items[i].depth + 1;

    workspace.cursors = memory_alloc(depths, sizeof(int64_t));
    workspace.rows = (double **)memory_alloc(places, sizeof(double *));
    workspace.point = memory_resize(NULL, places + LINE + doubles, sizeof(double));
    double *rest = workspace.point + places;
    workspace.buffers = rest + -((uintptr_t)rest / sizeof(double)) % LINE;
    return workspace;
}

void workspace_free(Workspace *workspace)
{
    free(workspace->cursors);
    free((void *)workspace->rows);
    free(workspace->point);
}

bool walk_start(Walk *walk, const Loop *loop, const int64_t *cursors)
{
    walk->axis_count = loop->axis_count;
    for (int i = 0; i < loop->axis_count; i++) {
        const Axis *axis = &loop->axes[i];
        const int64_t end = (int64_t)axis->first + axis->count;
        const int64_t first = axis->sweep < 0 ? axis->first : cursors[axis->sweep] - axis->shift;
        if (first < axis->first || first >= end)
            return false;
        walk->at[i] = walk->first[i] = first;
        walk->end[i] = axis->sweep < 0 ? end : first + 1;
    }
    return true;
}

bool walk_next(Walk *walk)
{
    for (int axis = walk->axis_count - 1; axis >= 0; axis--) {
        if (++walk->at[axis] < walk->end[axis])
            return true;
        walk->at[axis] = walk->first[axis];
    }
    return false;
}

void walk_read(const Walk *walk, const Loop *loop, const double *slots, double *point)
{
    for (size_t i = 0; i < loop->place_count; i++) {
        const Place *place = &loop->places[i];
        if (place->kind == PLACE_SLOT)
            point[i] = slots[walk_place(walk, place)];
        else if (place->kind == PLACE_NUMBER)
            point[i] = (double)walk_place(walk, place);
    }
}

static void run_points(Run *run, const Loop *loop, Walk *walk)
{
    double *point = run->workspace.point;
    const Operand result = loop_result(loop);
    do {
        walk_read(walk, loop, run->slots, point);
        bytecode_run(run, loop->body.items, point);
        if (loop->places[result].kind == PLACE_SLOT)
            run->slots[walk_place(walk, &loop->places[result])] = point[result];
    } while (walk_next(walk));
}

static void call_along(Run *run, const Site *site, double *to, size_t count)
{
    double *const *rows = run->workspace.rows, *point = run->workspace.point;
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < site->argument_count; k++)
            point[site->arguments[k]] = rows[site->arguments[k]][i];
        for (int k = 0; k < site->list_count; k++)
            point[site->lists[k].first] = rows[site->lists[k].first][i];
        if (site->routine->cells)
            point[site->element] = rows[site->element][i];
        to[i] = call_routine(run, site, point);
    }
}

/* For the instructions that have no kernel. */
static void interpret_along(Run *run, const Instruction *instruction, size_t count)
{
    double *const *rows = run->workspace.rows, *point = run->workspace.point;
    const Instruction code[] = {*instruction, {.op = OP_END}};
    const bool has_b = ir_operand_count(instruction->op) > 1;
    for (size_t i = 0; i < count; i++) {
        point[code->a] = rows[code->a][i];
        if (has_b)
            point[code->b] = rows[code->b][i];
        bytecode_run(run, code, point);
        rows[code->to][i] = point[code->to];
    }
}

static void run_body(Run *run, const Instruction *code, size_t count)
{
    double *const *rows = run->workspace.rows;
    for (; code->op != OP_END; code++) {
        double *to = rows[code->to];
        if (ir_is_arithmetic(code->op)) {
            const int operands = ir_operand_count(code->op);
            run->workspace.kernels->arithmetic[code->op](count, to, rows[code->a], operands > 1 ? rows[code->b] : NULL,
                                                         operands > 2 ? rows[code->c] : NULL);
        } else if (code->op == OP_TABLE) {
            for (size_t i = 0; i < count; i++)
                to[i] = ir_table(rows[code->a][i], run->slots + code->b, code->c);
        } else if (code->op == OP_CALL) {
            call_along(run, &run->model->sites.items[code->c], to, count);
        } else {
            interpret_along(run, code, count);
        }
    }
}

/* The points from the walk's own, along one axis. */
typedef struct {
    const Walk *walk;
    int axis;
    size_t offset, count;
    size_t size; /* of each place's buffer */
} Chunk;

static int64_t chunk_start(const Chunk *chunk, const Place *place)
{
    return walk_place(chunk->walk, place) + (int64_t)chunk->offset * place_stride(place, chunk->axis);
}

/* Returns a place's values over the chunk. One that is the same all along is still there from the first chunk. */
static double *read_row(double *slots, const Chunk *chunk, const Place *place, double *buffer)
{
    const int64_t stride = place_stride(place, chunk->axis), count = (int64_t)chunk->count;
    if (place->kind == PLACE_TEMPORARY || (stride == 0 && chunk->offset > 0))
        return buffer;
    const int64_t start = chunk_start(chunk, place);
    if (place->kind == PLACE_NUMBER) {
        for (int64_t i = 0; i < count; i++)
            buffer[i] = (double)(start + i * stride);
        return buffer;
    }
    if (stride == 1)
        return slots + start;
    for (int64_t i = 0; i < count; i++)
        buffer[i] = slots[start + i * stride];
    return buffer;
}

static void copy_up_to(Run *run, size_t end)
{
    Copying *copying = &run->workspace.copying;
    if (end <= copying->done)
        return;
    memcpy(run->slots + copying->to + copying->done, run->slots + copying->from + copying->done,
           (end - copying->done) * sizeof(double));
    copying->done = end;
}

/* Copies just what a chunk will touch, on either side. Then both sides are in the cache when it runs. */
static void copy_ahead(Run *run, const Loop *loop, const Chunk *chunk)
{
    const Copying *copying = &run->workspace.copying;
    size_t end = 0;
    for (const Place *place = loop->places; place < loop->places + loop->place_count; place++) {
        if (place->kind != PLACE_SLOT)
            continue;
        const size_t last =
            (size_t)(chunk_start(chunk, place) + (int64_t)(chunk->count - 1) * place_stride(place, chunk->axis));
        const size_t element = last - (last >= copying->to ? copying->to : copying->from);
        end = element < copying->count && element >= end ? element + 1 : end;
    }
    copy_up_to(run, end);
}

/* Tables, calls and computed subscripts read slots that are not among the places. */
static bool reads_only_places(const Loop *loop)
{
    for (const Instruction *code = loop->body.items; code->op != OP_END; code++)
        if (code->op == OP_TABLE || code->op == OP_LOAD || code->op == OP_CALL)
            return false;
    return true;
}

static void run_chunk(Run *run, const Loop *loop, const Chunk *chunk)
{
    const Workspace *workspace = &run->workspace;
    if (workspace->copying.done < workspace->copying.count)
        copy_ahead(run, loop, chunk);
    for (size_t i = 0; i < loop->place_count; i++)
        workspace->rows[i] = read_row(run->slots, chunk, &loop->places[i], workspace->buffers + i * chunk->size);
    run_body(run, loop->body.items, chunk->count);

    const Place *result = &loop->places[loop_result(loop)];
    const int64_t stride = place_stride(result, chunk->axis);
    if (result->kind != PLACE_SLOT || stride == 1)
        return;
    double *to = run->slots + chunk_start(chunk, result);
    for (int64_t i = 0; i < (int64_t)chunk->count; i++)
        to[i * stride] = workspace->rows[loop_result(loop)][i];
}

static int64_t extent(const Walk *walk, int axis)
{
    return walk->end[axis] - walk->first[axis];
}

/* Whether every place goes on from the end of the inner axis straight to the next value of the outer. */
static bool axes_join(const Loop *loop, int outer, int inner, int64_t inner_extent)
{
    for (size_t i = 0; i < loop->place_count; i++)
        if (place_stride(&loop->places[i], outer) != place_stride(&loop->places[i], inner) * inner_extent)
            return false;
    return true;
}

/* Picks the axis to run along, and lengthens it by any before it that it joins: a whole matrix is then one row. */
static int choose_axis(const Loop *loop, Walk *walk)
{
    int best = walk->axis_count - 1;
    for (int outer = best - 1; outer >= 0 && axes_join(loop, outer, best, extent(walk, best)); outer--) {
        walk->end[best] = walk->first[best] + extent(walk, best) * extent(walk, outer);
        walk->end[outer] = walk->first[outer] + 1;
    }
    for (int axis = best - 1; axis >= 0 && extent(walk, best) < AMPLE_ROW; axis--)
        if (extent(walk, axis) > extent(walk, best))
            best = axis;
    return best;
}

static void run_all(Run *run, const Loop *loop)
{
    Walk walk = {0};
    if (!walk_start(&walk, loop, run->workspace.cursors))
        return;
    const int axis = choose_axis(loop, &walk);
    if (axis < 0 || extent(&walk, axis) < SHORTEST_ROW) {
        copy_up_to(run, run->workspace.copying.count);
        run_points(run, loop, &walk);
        return;
    }

    const size_t length = (size_t)extent(&walk, axis);
    walk.end[axis] = walk.first[axis] + 1;
    Chunk chunk = {.walk = &walk, .axis = axis, .size = chunk_size(loop)};
    do {
        for (chunk.offset = 0; chunk.offset < length; chunk.offset += chunk.size) {
            chunk.count = length - chunk.offset < chunk.size ? length - chunk.offset : chunk.size;
            run_chunk(run, loop, &chunk);
        }
    } while (walk_next(&walk));
}

void loop_run(Run *run, const Loop *loop)
{
    const Copying *copying = &run->workspace.copying;
    if (copying->done < copying->count && !reads_only_places(loop))
        copy_up_to(run, copying->count);
    run_all(run, loop);
    copy_up_to(run, copying->count);
}

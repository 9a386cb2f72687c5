/* A ring is checked against a range of whole numbers, whose ends move as the ring's do. */
#include "runtime/ring.h"
#include "runtime/random.h"
#include "tests/unit/suite.h"

static bool holds_range(const Ring *ring, uint64_t first, uint64_t end)
{
    for (size_t i = 0; i < ring->count; i++)
        if (ring_at(ring, i)[1].bits != first + i)
            return false;
    return ring->count == end - first;
}

START_TEST(a_ring_keeps_its_order_as_it_grows_and_shrinks)
{
    Cell random[RANDOM_CELLS];
    random_seed(random, 1, 1, 1);
    Ring ring = {.width = 2};
    uint64_t first = 0, end = 0;
    for (int turn = 0; turn < 40000; turn++) {
        if (!ring.count || random_uniform(random) < (turn / 5000 % 2 ? 0.25 : 0.75)) {
            ring_push(&ring)[1].bits = end++;
        } else if (random_below(random, 2)) {
            ring_drop_head(&ring);
            first++;
        } else {
            ring_drop_tail(&ring);
            end--;
        }
        if (turn % 97)
            continue;
        Ring copy = ring_copy(&ring);
        ck_assert(holds_range(&ring, first, end) && holds_range(&copy, first, end));
        ck_assert_uint_le(ring.capacity, 64 + 4 * ring.count);
        ring_free(&copy);
    }
    ring_free(&ring);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_ring_keeps_its_order_as_it_grows_and_shrinks);
}

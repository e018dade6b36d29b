# Memory for the boards of a batch.
#
# A tree search makes and drops a batch in every round. The system would take its pages back each
# time and fault them in again, which costs more than the moves, so one dropped block is kept.

cdef enum:
    SMALLEST_KEPT = 1 << 16
    LARGEST_KEPT = 1 << 24


cdef struct Block:
    void* memory
    size_t size


cdef Block spare_block
cdef cython.pymutex spare_lock


cdef Block exchange_spare(Block block) noexcept:
    global spare_block
    with spare_lock:
        block, spare_block = spare_block, block
    return block


cdef Block new_block(uint64_t size) noexcept:
    """Its memory is NULL if there is none to be had."""
    cdef Block block = Block(NULL, 0)
    if SMALLEST_KEPT <= size <= LARGEST_KEPT:
        block = exchange_spare(block)
        if size <= block.size <= 2 * size:
            return block
        free(block.memory)
    if size != <size_t>size:
        return Block(NULL, 0)
    block = Block(allocate(size), size)
    if block.memory:
        prefer_huge_pages(block.memory, size)
    return block


cdef void drop_block(Block block) noexcept:
    if block.memory and SMALLEST_KEPT <= block.size <= LARGEST_KEPT:
        block = exchange_spare(block)
    free(block.memory)

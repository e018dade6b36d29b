# Sets of squares that fit every board, memory, errors, and what Python must know of files.

cdef extern from *:
    "#define WORD_BITS 128"


cdef extern from "word.h" nogil:
    cppclass Word:
        Word operator&(Word)
        Word operator|(Word)
        Word operator^(Word)
        Word operator~()

    Word nowhere "Word"()
    Word word_of(checkers_bits bits)
    checkers_bits bits_of(Word x)
    Word only_bit(int index)
    Word lowest(Word x)
    int lowest_index(Word x)
    bint any(Word x)


cdef enum:
    TOO_LONG = -100  # an error code beside the public ones

cdef const checkers_api* api = checkers_import()


cdef void* zeroed(uint64_t count, size_t size) except NULL:
    cdef void* block = allocate_zeroed(count * size) if count <= <size_t>-1 // size else NULL
    if not block:
        raise MemoryError(f"no room for another {<object>count * size >> 20:,} MB")
    prefer_huge_pages(block, count * size)
    return block


cdef int raise_for(int code) except -1:
    if code >= 0:
        return 0
    if code == TOO_LONG:
        raise ValueError(f"a distance reaches {MOST_PLIES} plies, which a table cannot hold")
    if code == CHECKERS_ERROR_DAMAGED_TABLE:
        raise DamagedTableError(checkers_error_text(code).decode())
    return checked(code)


cdef const checkers_variant* variant_of(rules) except NULL:
    cdef const checkers_variant* variant
    api.from_board(Board(None, rules), &variant, NULL, NULL)
    return variant


cdef int key_of(material) except -1:
    cdef int[GROUPS] counts = list(material)
    if min(material) < 0 or max(material) >= MOST_PIECES or sum(material) > MOST_PIECES:
        raise ValueError(f"no table has the pieces {material}")
    return material_key(counts)


def materials(rules):
    """The counts of men and kings, by side, that name this variant's files."""
    cdef const checkers_info* info = checkers_variant_info(variant_of(rules))
    cdef int[GROUPS] counts
    found = []
    for key in range(MATERIALS):
        if names_file(info, key):
            unpack_material(key, counts)
            found.append(counts)
    return found


def file_name(rules, material, bint distances):
    cdef char[NAME_BYTES] name
    write_file_name(variant_of(rules), key_of(material), distances, name)
    return name.decode()


def rules_in_header(rules):
    cdef const checkers_variant* variant = variant_of(rules)
    cdef const checkers_info* info = checkers_variant_info(variant)
    return info.size, is_inverted(info), deciding_rules(variant)


def find_fault(rules, material, bint distances, bytes data not None):
    """What is wrong with a file and whether it was merely damaged, or None if it is whole."""
    cdef int key = key_of(material)
    cdef Shelf* shelf = new_shelf(variant_of(rules))
    cdef Fault fault = add_file(shelf, key, distances, data, len(data)) if shelf else NO_MEMORY
    with nogil:
        if not fault and not checked_bytes(&shelf.files.pages, 0, shelf.files.pages.length):
            fault = DAMAGED
    free_shelf(shelf)
    if fault == NO_MEMORY:
        raise MemoryError
    if fault:
        return fault_text(fault).decode(), fault in (WRONG_LENGTH, DAMAGED, NOT_A_TABLE)
    return None

# Sharing a range of work between threads that last for one call, so that a fork finds none.

from cpython.pythread cimport (
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)


cdef extern from "pythread.h":
    unsigned long PyThread_start_new_thread(void (*)(void*) noexcept nogil, void*)
    const unsigned long PYTHREAD_INVALID_THREAD_ID


cdef enum:
    MAX_THREADS = 256

MOST_THREADS = MAX_THREADS


cdef struct Portion:
    void (*work)(Portion*) noexcept nogil
    void* job
    Py_ssize_t start
    Py_ssize_t stop
    PyThread_type_lock running
    int error
    Py_ssize_t culprit  # the item that met the error


cdef void run_portion(void* context) noexcept nogil:
    cdef Portion* portion = <Portion*>context
    portion.work(portion)
    PyThread_release_lock(portion.running)


cdef void hand_over(Portion* portion) noexcept:
    """Leaves `running` NULL if the system has no thread to give."""
    portion.running = PyThread_allocate_lock()
    if not portion.running:
        return
    PyThread_acquire_lock(portion.running, WAIT_LOCK)
    if PyThread_start_new_thread(run_portion, portion) == PYTHREAD_INVALID_THREAD_ID:
        drop_lock(portion)


cdef void drop_lock(Portion* portion) noexcept:
    PyThread_release_lock(portion.running)
    PyThread_free_lock(portion.running)
    portion.running = NULL


cdef Portion run_in_portions(
    void (*work)(Portion*) noexcept nogil, void* job, Py_ssize_t count, Py_ssize_t threads
) noexcept:
    """Works through `count` items without the GIL. Returns the first portion that failed."""
    cdef Portion[MAX_THREADS] portions
    cdef Py_ssize_t index
    threads = max(1, min(threads, MAX_THREADS))
    for index in range(threads):
        portions[index] = Portion(
            work, job, count * index // threads, count * (index + 1) // threads, NULL, 0, 0
        )
        if index:
            hand_over(&portions[index])
    with nogil:
        for index in range(threads):
            if portions[index].running:
                PyThread_acquire_lock(portions[index].running, WAIT_LOCK)
            else:
                work(&portions[index])
    for index in range(threads):
        if portions[index].running:
            drop_lock(&portions[index])
    for index in range(threads):
        if portions[index].error:
            return portions[index]
    return portions[0]

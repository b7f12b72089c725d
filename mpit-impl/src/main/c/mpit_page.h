/*
 * Reads the performance variables in an mpit page, from C or C++. There is nothing to link.
 *
 *     mpit_page page;
 *     mpit_pvar sent;
 *     int64_t messages;
 *     if (mpit_page_open(&page, path) == MPIT_OK && mpit_pvar_find(&page, "comm_messages_sent", &sent) == MPIT_OK)
 *         mpit_pvar_read(&sent, 0, &messages);
 *
 * Apart from mpit_page_self, mpit_page_open and mpit_page_close, every function is safe in a signal handler: none
 * locks, allocates or waits. Values are totals since the process began. spec-notes/page-format.md has the format.
 * It needs POSIX.1-2008, a 64-bit little-endian machine, and GCC or Clang.
 */
#ifndef MPIT_PAGE_H
#define MPIT_PAGE_H

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MPIT_PAGE_VERSION 1

typedef enum {
    MPIT_OK,
    MPIT_SYSTEM,        /* errno says why */
    MPIT_NOT_A_PAGE,
    MPIT_OTHER_VERSION,
    MPIT_DAMAGED,
    MPIT_NOT_FOUND,     /* no such page, variable, object, element or item, or none yet */
    MPIT_NO_TOTAL,      /* the variable belongs to objects, and this call cannot choose one */
    MPIT_BUSY           /* the writer is moving values, or stopped while it did; the next call may succeed */
} mpit_status;

typedef struct {
    const uint64_t *words;
    uint64_t size; /* in words, when last looked at */
    int fd;        /* -1 for this process's own page, whose mapping is borrowed from the JVM */
} mpit_page;

typedef struct {
    mpit_page *page;
    uint32_t record, kind;
    uint64_t place;
} mpit_pvar;

/* The elements of a variable of the whole process. They never move. */
typedef struct {
    const uint64_t *first;
    uint32_t length;
    uint64_t place;
} mpit_elements;

static inline const char *mpit_status_text(mpit_status status) {
    switch (status) {
    case MPIT_OK: return "ok";
    case MPIT_SYSTEM: return "a system call failed";
    case MPIT_NOT_A_PAGE: return "not an mpit page";
    case MPIT_OTHER_VERSION: return "the page has another format version";
    case MPIT_DAMAGED: return "the page is damaged or cut off";
    case MPIT_NOT_FOUND: return "not found";
    case MPIT_NO_TOTAL: return "name one object";
    default: return "the writer is moving values";
    }
}

/* ---- The format. Names that end in an underscore are not for callers. ---- */

#define MPIT_MAGIC_VALUE_ UINT64_C(0x454741505449504D)
#define MPIT_MOST_BYTES_ ((size_t)1 << 30)
#define MPIT_BROKEN_ UINT32_MAX

enum { MPIT_MAGIC_, MPIT_VERSION_, MPIT_SIZE_, MPIT_IDENTITY_, MPIT_CATALOG_, MPIT_RECORDS_ };
enum { MPIT_NEXT_, MPIT_TYPE_, MPIT_INFO_, MPIT_NAME_, MPIT_KIND_, MPIT_PLACE_, MPIT_ACTIVE_ };
enum { MPIT_SEQUENCE_ = 3, MPIT_OBJECTS_, MPIT_FIRST_OBJECT_, MPIT_TOTALS_ };
enum { MPIT_LIVE_ = 3, MPIT_VALUES_, MPIT_SLOTS_, MPIT_MORE_ };
enum { MPIT_ADDED_, MPIT_KEPT_, MPIT_SINGLE_ };
enum { MPIT_ARRAY_BIT_ = 56, MPIT_SIGNED_BIT_, MPIT_DOUBLE_BIT_ };
enum { MPIT_HEADER_WORDS_ = 32, MPIT_RECORD_WORDS_ = 8, MPIT_TYPE_PVAR_ = 2, MPIT_MOST_EXTENTS_ = 32, MPIT_TRIES_ = 100 };

static inline uint64_t mpit_load_(const mpit_page *page, uint64_t word) {
    return __atomic_load_n(page->words + word, __ATOMIC_ACQUIRE);
}

/* The number in a sealed word, or MPIT_BROKEN_. */
static inline uint32_t mpit_number_(const mpit_page *page, uint64_t word) {
    uint64_t sealed = mpit_load_(page, word);
    uint32_t number = (uint32_t)sealed;
    return number <= INT32_MAX && sealed >> 32 == ((number * 0x9E3779B1u) ^ 0x5BD1E995u) ? number : MPIT_BROKEN_;
}

/* Takes up the page's growth. False if the file is shorter than the page says. */
static inline int mpit_resize_(mpit_page *page) {
    uint64_t size = mpit_number_(page, MPIT_SIZE_);
    struct stat file;
    if (size < MPIT_HEADER_WORDS_ || size > MPIT_MOST_BYTES_ / 8) return 0;
    if (page->fd >= 0 && (fstat(page->fd, &file) != 0 || (uint64_t)file.st_size < 8 * size)) return 0;
    __atomic_store_n(&page->size, size, __ATOMIC_RELAXED);
    return 1;
}

static inline int mpit_within_(mpit_page *page, uint64_t word, uint64_t count) {
    if (word < MPIT_HEADER_WORDS_) return 0;
    if (word + count <= __atomic_load_n(&page->size, __ATOMIC_RELAXED)) return 1;
    return mpit_resize_(page) && word + count <= __atomic_load_n(&page->size, __ATOMIC_RELAXED);
}

/* The record, object or extension behind a link, or 0. */
static inline uint32_t mpit_record_(mpit_page *page, uint64_t link) {
    uint32_t record = mpit_number_(page, link);
    return mpit_within_(page, record, MPIT_RECORD_WORDS_) ? record : 0;
}

/* The length of a list of records, or MPIT_BROKEN_ if so many cannot fit. */
static inline uint32_t mpit_count_(mpit_page *page, uint64_t word) {
    uint32_t count = mpit_number_(page, word);
    return mpit_within_(page, MPIT_HEADER_WORDS_, (uint64_t)count * MPIT_RECORD_WORDS_) ? count : MPIT_BROKEN_;
}

/* What is left to read of a text. `at` is null if it is damaged, or was read past its end. */
typedef struct {
    const unsigned char *at;
    uint64_t left;
} mpit_text_;

static inline mpit_text_ mpit_text_at_(mpit_page *page, uint64_t link) {
    mpit_text_ broken = {NULL, 0};
    uint64_t start = mpit_number_(page, link);
    if (!mpit_within_(page, start, 1)) return broken;
    uint64_t header = mpit_load_(page, start);
    mpit_text_ text = {(const unsigned char *)(page->words + start + 1), (uint32_t)header};
    if (!mpit_within_(page, start + 1, (text.left + 7) / 8)) return broken;
    uint32_t crc = UINT32_MAX;
    for (uint64_t i = 0; i < text.left; i++) {
        crc ^= text.at[i];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320u : 0);
    }
    return crc == header >> 32 ? text : broken;
}

static inline mpit_text_ mpit_take_bytes_(mpit_text_ *text, uint64_t count) {
    mpit_text_ taken = {text->at, count};
    if (text->at == NULL || count > text->left) {
        text->at = taken.at = NULL;
        text->left = taken.left = 0;
    } else {
        text->at += count;
        text->left -= count;
    }
    return taken;
}

static inline uint64_t mpit_take_number_(mpit_text_ *text) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const unsigned char *next = mpit_take_bytes_(text, 1).at;
        if (next == NULL) break;
        number |= (uint64_t)(*next & 0x7F) << shift;
        if (*next < 0x80) break;
    }
    return number;
}

static inline mpit_text_ mpit_take_string_(mpit_text_ *text) {
    return mpit_take_bytes_(text, mpit_take_number_(text));
}

static inline int mpit_equals_(mpit_text_ text, const char *string) {
    return text.at != NULL && text.left == strlen(string) && memcmp(text.at, string, text.left) == 0;
}

static inline int64_t mpit_bits_(uint64_t place, uint64_t word) {
    unsigned shift = place >> 32 & 63, unused = (64 - (place >> 40)) & 63;
    uint64_t top = word >> shift << unused;
    return place >> MPIT_SIGNED_BIT_ & 1 ? (int64_t)top >> unused : (int64_t)(top >> unused);
}

/* Finds one object's value. Its length is 0 if nothing has been written. */
static inline mpit_status mpit_locate_(const mpit_pvar *pvar, uint32_t object, mpit_elements *found) {
    mpit_page *page = pvar->page;
    uint32_t slot = (uint32_t)pvar->place;
    found->first = NULL;
    found->length = 0;
    found->place = pvar->place;
    for (int extent = 0; extent < MPIT_MOST_EXTENTS_ && object != 0; extent++) {
        uint32_t slots = mpit_number_(page, object + MPIT_SLOTS_);
        if (slots == 0) return MPIT_OK;
        uint64_t word = mpit_number_(page, object + MPIT_VALUES_);
        if (!mpit_within_(page, word, slots)) break;
        if (slot >= slots) {
            if (mpit_number_(page, object + MPIT_MORE_) == 0) return MPIT_OK;
            object = mpit_record_(page, object + MPIT_MORE_);
            slot -= slots;
            continue;
        }
        uint32_t length = 1;
        word += slot;
        if (pvar->place >> MPIT_ARRAY_BIT_ & 1) {
            if (mpit_load_(page, word) == 0) return MPIT_OK;
            word = mpit_number_(page, word);
            if (!mpit_within_(page, word, 1)) break;
            length = mpit_number_(page, word++);
            if (!mpit_within_(page, word, length)) break;
        }
        found->first = page->words + word;
        found->length = length;
        return MPIT_OK;
    }
    return MPIT_DAMAGED;
}

/* ---- Reading. ---- */

/* One element, below elements->length, in one load. */
static inline int64_t mpit_element(const mpit_elements *elements, uint32_t index) {
    return mpit_bits_(elements->place, __atomic_load_n(elements->first + index, __ATOMIC_ACQUIRE));
}

/* Whether the values that are read are the bits of doubles. */
static inline int mpit_pvar_is_double(const mpit_pvar *pvar) {
    return pvar->place >> MPIT_DOUBLE_BIT_ & 1;
}

static inline double mpit_as_double(int64_t value) {
    double real;
    memcpy(&real, &value, sizeof real);
    return real;
}

static inline mpit_status mpit_add_(const mpit_pvar *pvar, uint32_t object, uint32_t element, int64_t *sum) {
    mpit_elements found;
    mpit_status status = mpit_locate_(pvar, object, &found);
    if (status != MPIT_OK || found.length == 0) return status;
    if (element >= found.length) return MPIT_NOT_FOUND;
    int64_t value = mpit_element(&found, element);
    if (mpit_pvar_is_double(pvar)) {
        double real = mpit_as_double(*sum) + mpit_as_double(value);
        memcpy(sum, &real, sizeof real);
    } else {
        *sum = (int64_t)((uint64_t)*sum + (uint64_t)value);
    }
    return MPIT_OK;
}

/* One try at the total, or at the value of the object with an id. It counts only if the kind's sequence stands. */
static inline mpit_status mpit_try_(const mpit_pvar *pvar, const int64_t *id, uint32_t element, int64_t *sum) {
    mpit_page *page = pvar->page;
    unsigned total = pvar->place >> 48 & 0xFF;
    uint32_t count = id == NULL && total == MPIT_KEPT_ ? 0 : mpit_count_(page, pvar->kind + MPIT_OBJECTS_);
    uint32_t link = pvar->kind + MPIT_FIRST_OBJECT_, live = 0;
    if (count == MPIT_BROKEN_) return MPIT_DAMAGED;
    for (; count > 0; count--) {
        uint32_t object = mpit_record_(page, link);
        uint32_t is_live = object == 0 ? MPIT_BROKEN_ : mpit_number_(page, object + MPIT_LIVE_);
        if (is_live == MPIT_BROKEN_) return MPIT_DAMAGED;
        link = object + MPIT_NEXT_;
        if (!is_live) continue;
        if (id != NULL) {
            mpit_text_ info = mpit_text_at_(page, object + MPIT_INFO_);
            mpit_take_number_(&info); /* the serial */
            int matches = mpit_take_number_(&info) == (uint64_t)*id;
            if (info.at == NULL) return MPIT_DAMAGED;
            if (matches) return mpit_add_(pvar, object, element, sum);
            continue;
        }
        if (++live > 1 && total == MPIT_SINGLE_) return MPIT_NO_TOTAL;
        mpit_status status = mpit_add_(pvar, object, element, sum);
        if (status != MPIT_OK) return status;
    }
    if (id != NULL) return MPIT_NOT_FOUND;
    return mpit_add_(pvar, mpit_record_(page, pvar->kind + MPIT_TOTALS_), element, sum);
}

static inline mpit_status mpit_read_(const mpit_pvar *pvar, const int64_t *id, uint32_t element, int64_t *value) {
    uint32_t active = mpit_number_(pvar->page, pvar->record + MPIT_ACTIVE_);
    if (active != 1) return active == 0 ? MPIT_NOT_FOUND : MPIT_DAMAGED;
    for (int tries = 0; tries < MPIT_TRIES_; tries++) {
        uint64_t sequence = mpit_load_(pvar->page, pvar->kind + MPIT_SEQUENCE_);
        int64_t sum = 0;
        if (sequence % 2 != 0) continue;
        mpit_status status = mpit_try_(pvar, id, element, &sum);
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
        if (mpit_load_(pvar->page, pvar->kind + MPIT_SEQUENCE_) != sequence) continue;
        if (status == MPIT_OK) *value = sum;
        return status;
    }
    return MPIT_BUSY;
}

/*
 * The total of the process, freed objects included. A scalar has only element 0; a histogram has its sum and then the
 * count of each bucket.
 */
static inline mpit_status mpit_pvar_read(const mpit_pvar *pvar, uint32_t element, int64_t *value) {
    return mpit_read_(pvar, NULL, element, value);
}

/* The value of the live object with an id: a communicator's id, or a peer's rank. */
static inline mpit_status mpit_pvar_read_object(const mpit_pvar *pvar, int64_t id, uint32_t element, int64_t *value) {
    return mpit_read_(pvar, &id, element, value);
}

/* For mpit_element: where a variable of the whole process lies, once its owner has begun to write it. */
static inline mpit_status mpit_pvar_elements(const mpit_pvar *pvar, mpit_elements *elements) {
    mpit_text_ info = mpit_text_at_(pvar->page, pvar->kind + MPIT_INFO_);
    if (!mpit_equals_(mpit_take_string_(&info), "process")) return info.at == NULL ? MPIT_DAMAGED : MPIT_NO_TOTAL;
    mpit_status status = mpit_locate_(pvar, mpit_record_(pvar->page, pvar->kind + MPIT_TOTALS_), elements);
    return status == MPIT_OK && elements->length == 0 ? MPIT_NOT_FOUND : status;
}

/* Finds a pvar by the name that `mpit vars` lists. It walks all declarations, so keep the result. */
static inline mpit_status mpit_pvar_find(mpit_page *page, const char *name, mpit_pvar *pvar) {
    uint32_t count = mpit_count_(page, MPIT_RECORDS_), link = MPIT_CATALOG_;
    if (count == MPIT_BROKEN_) return MPIT_DAMAGED;
    for (; count > 0; count--) {
        uint32_t record = mpit_record_(page, link);
        uint32_t type = record == 0 ? MPIT_BROKEN_ : mpit_number_(page, record + MPIT_TYPE_);
        if (type == MPIT_BROKEN_) return MPIT_DAMAGED;
        link = record + MPIT_NEXT_;
        if (type != MPIT_TYPE_PVAR_) continue;
        mpit_text_ text = mpit_text_at_(page, record + MPIT_NAME_);
        if (text.at == NULL) return MPIT_DAMAGED;
        if (!mpit_equals_(text, name)) continue;
        pvar->page = page;
        pvar->record = record;
        pvar->kind = mpit_record_(page, record + MPIT_KIND_);
        pvar->place = mpit_load_(page, record + MPIT_PLACE_);
        return pvar->kind == 0 ? MPIT_DAMAGED : MPIT_OK;
    }
    return MPIT_NOT_FOUND;
}

/* Copies the name of a state's value, cut to fit `size` bytes with its terminator. */
static inline mpit_status mpit_pvar_item(const mpit_pvar *pvar, int64_t value, char *name, size_t size) {
    mpit_text_ info = mpit_text_at_(pvar->page, pvar->record + MPIT_INFO_);
    mpit_take_number_(&info);                             /* the sort of declaration */
    mpit_take_number_(&info);                             /* its index */
    for (int i = 0; i < 5; i++) mpit_take_string_(&info); /* name, description, category, verbosity, binding */
    for (uint64_t items = mpit_take_number_(&info); items > 0 && size > 0; items--) {
        mpit_text_ item = mpit_take_string_(&info);
        int matches = mpit_take_number_(&info) == (uint64_t)value;
        if (info.at == NULL) break;
        if (matches) {
            size_t length = item.left < size ? item.left : size - 1;
            memcpy(name, item.at, length);
            name[length] = '\0';
            return MPIT_OK;
        }
    }
    return info.at == NULL ? MPIT_DAMAGED : MPIT_NOT_FOUND;
}

/* ---- Opening and closing: not in a signal handler. ---- */

static inline mpit_status mpit_check_header_(mpit_page *page) {
    if (mpit_load_(page, MPIT_MAGIC_) != MPIT_MAGIC_VALUE_) return MPIT_NOT_A_PAGE;
    if (mpit_load_(page, MPIT_VERSION_) != MPIT_PAGE_VERSION) return MPIT_OTHER_VERSION;
    return mpit_resize_(page) ? MPIT_OK : MPIT_DAMAGED;
}

/* Borrows the JVM's mapping, the only writable one of a page; with an inode, only if it is of that file. */
static inline mpit_status mpit_borrow_(mpit_page *page, const ino_t *inode) {
    FILE *maps = fopen("/proc/self/maps", "re");
    if (maps == NULL) return MPIT_SYSTEM;
    char *line = NULL;
    size_t room = 0;
    mpit_status status = MPIT_NOT_FOUND;
    while (status == MPIT_NOT_FOUND && getline(&line, &room, maps) > 0) {
        unsigned long start, offset, mapped;
        char access[5];
        if (sscanf(line, "%lx-%*x %4s %lx %*s %lu", &start, access, &offset, &mapped) != 4) continue;
        if (strcmp(access, "rw-s") != 0 || offset != 0 || (inode != NULL && *inode != mapped)) continue;
        if (strstr(line, ".mpit\n") == NULL && strstr(line, ".mpit (deleted)\n") == NULL) continue;
        page->words = (const uint64_t *)start;
        page->fd = -1;
        status = mpit_check_header_(page);
    }
    free(line);
    fclose(maps);
    return status;
}

/* The page of the JVM that this code is loaded in, on Linux. MPIT_NOT_FOUND until the JVM has made one. */
static inline mpit_status mpit_page_self(mpit_page *page) {
    return mpit_borrow_(page, NULL);
}

static inline void mpit_page_close(mpit_page *page) {
    if (page->fd < 0) return;
    if (page->words != MAP_FAILED) munmap((void *)page->words, MPIT_MOST_BYTES_);
    close(page->fd);
    page->fd = -1;
}

/* The page in a file, whether its process is running, stopped or dead. The file must not be cut while it is open. */
static inline mpit_status mpit_page_open(mpit_page *page, const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return MPIT_SYSTEM;
    if (!S_ISREG(file.st_mode) || file.st_size < 8 * MPIT_HEADER_WORDS_) return MPIT_NOT_A_PAGE;
    /* A process that closes any descriptor of its own page loses the lock that shows it to be alive. */
    if (mpit_borrow_(page, &file.st_ino) == MPIT_OK) return MPIT_OK;
    page->fd = open(path, O_RDONLY | O_CLOEXEC);
    if (page->fd < 0) return MPIT_SYSTEM;
    /* Room for all growth, so that the mapping never moves under a signal handler. */
    page->words = (const uint64_t *)mmap(NULL, MPIT_MOST_BYTES_, PROT_READ, MAP_SHARED, page->fd, 0);
    mpit_status status = page->words == MAP_FAILED ? MPIT_SYSTEM : mpit_check_header_(page);
    if (status != MPIT_OK) {
        int cause = errno;
        mpit_page_close(page);
        errno = cause;
    }
    return status;
}

#endif

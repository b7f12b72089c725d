/*
 * page_reader FILE: answers each line "NAME ID ELEMENT" of its input from a page. An ID of - asks for the total.
 * page_reader FILE NAME...: reads the variables from every copy of the page that has one bit flipped in one word.
 */
#include <inttypes.h>

#include "mpit_page.h"

static void answer(mpit_page *page, const char *name, const char *id, uint32_t element) {
    mpit_pvar pvar;
    int64_t value = 0;
    char item[64];
    mpit_status status = mpit_pvar_find(page, name, &pvar);
    if (status == MPIT_OK && strcmp(id, "-") == 0) status = mpit_pvar_read(&pvar, element, &value);
    else if (status == MPIT_OK) status = mpit_pvar_read_object(&pvar, atoll(id), element, &value);
    if (status != MPIT_OK) puts(mpit_status_text(status));
    else if (mpit_pvar_is_double(&pvar)) printf("%g\n", mpit_as_double(value));
    else if (mpit_pvar_item(&pvar, value, item, sizeof item) == MPIT_OK) puts(item);
    else printf("%" PRId64 "\n", value);
}

/* The copy lies on the heap and ends with the page, so that the address sanitizer sees any stray load. */
static void damage(const mpit_page *whole, char **names) {
    uint64_t *words = (uint64_t *)memcpy(malloc(8 * whole->size), whole->words, 8 * whole->size);
    mpit_page page = {words, whole->size, -1};
    for (uint64_t word = MPIT_IDENTITY_; word < page.size; word++) {
        if (words[word] == 0) continue;
        uint64_t bit = UINT64_C(1) << word * 7 % 64;
        words[word] ^= bit;
        for (char **name = names; *name != NULL; name++) answer(&page, *name, word % 2 ? "-" : "2", 0);
        words[word] ^= bit;
    }
    free(words);
}

int main(int count, char **arguments) {
    mpit_page page;
    mpit_status status = mpit_page_open(&page, arguments[1]);
    if (status != MPIT_OK) {
        fprintf(stderr, "%s\n", mpit_status_text(status));
        return 1;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    char name[200], id[32];
    uint32_t element;
    while (scanf("%199s %31s %" SCNu32, name, id, &element) == 3) answer(&page, name, id, element);
    if (count > 2) damage(&page, arguments + 2);
    mpit_page_close(&page);
    return 0;
}

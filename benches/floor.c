// The floor: a catalog's bare system calls, each relative to the open folder, which is the fastest way to make them.
// Reads lines of "cold|warm ITERATIONS FOLDER" and answers each with the nanoseconds that all iterations took.
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MOST_SKILLS 100000

static char *paths[MOST_SKILLS];
static int count;

static void check(int succeeded, const char *what) {
    if (!succeeded) {
        perror(what);
        exit(1);
    }
}

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static int by_name(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

// Not timed. Name order is the order of creation, and so the kindest to the kernel's caches.
static void prepare_paths(const char *folder) {
    while (count > 0) free(paths[--count]);
    DIR *listing = opendir(folder);
    check(listing != NULL, folder);
    for (struct dirent *entry; count < MOST_SKILLS && (entry = readdir(listing));) {
        if (entry->d_name[0] == '.') continue;
        paths[count] = malloc(strlen(entry->d_name) + sizeof "/SKILL.md");
        sprintf(paths[count++], "%s/SKILL.md", entry->d_name);
    }
    closedir(listing);
    qsort(paths, count, sizeof *paths, by_name);
}

static void cold(const char *folder) {
    char head[4096];
    struct stat status;
    DIR *listing = opendir(folder);
    while (readdir(listing)) {}
    for (int i = 0; i < count; i++) {
        int file = openat(dirfd(listing), paths[i], O_RDONLY);
        check(fstat(file, &status) == 0 && read(file, head, sizeof head) > 0, paths[i]);
        close(file);
    }
    closedir(listing);
}

static void warm(int root) {
    struct stat status;
    for (int i = 0; i < count; i++) check(fstatat(root, paths[i], &status, 0) == 0, paths[i]);
}

int main(void) {
    char kind[8], folder[4096];
    for (int iterations; scanf("%7s %d %4095[^\n]", kind, &iterations, folder) == 3;) {
        prepare_paths(folder);
        int root = open(folder, O_RDONLY), is_cold = strcmp(kind, "cold") == 0;
        long long start = now();
        for (int i = 0; i < iterations; i++) is_cold ? cold(folder) : warm(root);
        printf("%lld\n", now() - start);
        fflush(stdout);
        close(root);
    }
}

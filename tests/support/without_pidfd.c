// scripts/test-aarch64 preloads this. The qemu-user of Debian 12 lets Qt believe that processes can be started with a pidfd
// and then refuses to start one, so this fails Qt's probe, and QProcess falls back on fork().
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>

enum { waitForPidfd = 3 };

// Programs of the host, which the tests also start, could not load this library.
__attribute__((constructor)) static void keepToThisProcess(void) {
    unsetenv("LD_PRELOAD");
}

long syscall(long number, long a, long b, long c, long d, long e, long f) {
    if (number == SYS_waitid && (int)a == waitForPidfd) {
        errno = EINVAL;
        return -1;
    }
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    return real(number, a, b, c, d, e, f);
}

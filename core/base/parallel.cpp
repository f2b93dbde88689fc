#include "core/base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <locale>
#include <thread>
#include <vector>

namespace ringside {
namespace {

/// libstdc++ fills this cache on demand and with no lock, so regular expressions on two threads would race for it.
bool fillNarrowingCache() {
    const auto& characters = std::use_facet<std::ctype<char>>(std::locale::classic());
    for (int code = CHAR_MIN; code <= CHAR_MAX; ++code) {
        characters.narrow(static_cast<char>(code), '\0');
    }
    return true;
}

} // namespace

std::size_t usableCores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
    return std::max(1U, std::thread::hardware_concurrency());
}

void repeatInParallel(std::size_t mostThreads, const std::function<bool()>& step) {
    [[maybe_unused]] static const bool filled = fillNarrowingCache();
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto repeat = [&] {
        try {
            while (!failed && step()) {
            }
        } catch (...) {
            if (!failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        for (std::size_t thread = 1; thread < mostThreads && thread < usableCores(); ++thread) {
            helpers.emplace_back(repeat);
        }
        repeat();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& step, std::size_t mostThreads) {
    std::atomic<std::size_t> next = 0;
    repeatInParallel(std::min(count, mostThreads), [&] {
        const std::size_t mine = next++;
        if (mine < count) {
            step(mine);
        }
        return mine < count;
    });
}

std::size_t threadsFor(std::size_t cells) {
    constexpr std::size_t fewestForAThread = 100'000;
    return cells < 2 * fewestForAThread ? 1 : std::min(cells / fewestForAThread, usableCores());
}

} // namespace ringside

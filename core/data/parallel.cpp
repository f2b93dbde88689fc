#include "core/data/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace ringside {

std::size_t usableCores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
    return std::max(1U, std::thread::hardware_concurrency());
}

void repeatInParallel(std::size_t mostThreads, const std::function<bool()>& step) {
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
        for (std::size_t thread = 1; thread < std::min(mostThreads, usableCores()); ++thread) {
            helpers.emplace_back(repeat);
        }
        repeat();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace ringside

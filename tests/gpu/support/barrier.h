#pragma once

#include <pthread.h>

#include <cstddef>

namespace ringside {

/// Works between processes too, if it stands in shared memory.
class Barrier {
public:
    explicit Barrier(std::size_t parties) {
        pthread_barrierattr_t attributes;
        pthread_barrierattr_init(&attributes);
        pthread_barrierattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
        pthread_barrier_init(&m_barrier, &attributes, static_cast<unsigned>(parties));
    }
    Barrier(const Barrier&) = delete;
    Barrier& operator=(const Barrier&) = delete;

    void wait() { pthread_barrier_wait(&m_barrier); }

private:
    pthread_barrier_t m_barrier{};
};

} // namespace ringside

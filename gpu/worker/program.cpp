#include "gpu/worker/program.h"

#include "core/sweep/messages.h"
#include "gpu/host/mpi_group.h"
#include "gpu/worker/measure.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

namespace ringside {
namespace {

/// Keeps standard output for events, since NCCL logs to it and could split one.
class EventChannel {
public:
    EventChannel() { dup2(STDERR_FILENO, STDOUT_FILENO); }

    void send(const Event& event) const {
        const std::string line = encodeEvent(event);
        for (std::string_view rest = line; !rest.empty();) {
            const ssize_t written = write(m_descriptor, rest.data(), rest.size());
            // Nobody is left to measure for.
            if (written < 0 && errno != EINTR) {
                _exit(EXIT_FAILURE);
            }
            rest.remove_prefix(std::max<ssize_t>(written, 0));
        }
    }

private:
    int m_descriptor = dup(STDOUT_FILENO);
};

Machine probe(const WorkerKind& kind) {
    Machine machine{.backend = kind.backend};
    describeProcessor(machine);
    for (const Strategy& strategy : strategiesOver(kind.library)) {
        machine.strategies.push_back(strategy.name);
    }
    try {
        machine.versions["mpi"] = mpiVersion();
        kind.probe(machine);
    } catch (const std::exception& error) {
        machine.obstacle = error.what();
    }
    return machine;
}

void measure(const Job& job, Backend& backend, RankGroup& group, const EventChannel& events) {
    std::vector<Strategy> strategies = strategiesOver(backend.library());
    std::erase_if(strategies,
                  [&job](const Strategy& strategy) { return !isOneOf(strategy.name, job.plan.strategies); });
    group.barrier();
    if (group.rank() == 0) {
        events.send(Ready());
    }
    const std::vector<Shape> shapes = job.plan.shapes();
    for (std::size_t at = job.firstShape; at < shapes.size(); ++at) {
        for (const Point& point : measureShape(backend, group, shapes[at], strategies)) {
            if (group.rank() == 0) {
                events.send(point);
            }
        }
    }
}

void runRank(const WorkerKind& kind, std::string_view jobText, const EventChannel& events) {
    // A rank that is stuck in a collective would otherwise outlive mpirun.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::unique_ptr<Backend> backend;
    try {
        const Job job = decodeJob(jobText);
        MpiGroup group;
        backend = kind.makeBackend(group);
        measure(job, *backend, group, events);
        backend.reset();
        MpiGroup::finish();
    } catch (const std::exception& error) {
        events.send(Failure{error.what()});
        // No orderly teardown: it would wait for ranks that are waiting for this one.
        _exit(EXIT_FAILURE);
    }
}

} // namespace

int runWorker(const WorkerKind& kind, std::span<char*> arguments) {
    const EventChannel events;
    const std::string_view mode = arguments.size() > 1 ? arguments[1] : "";
    if (mode == "--probe") {
        events.send(probe(kind));
    } else if (mode == "--job" && arguments.size() == 3) {
        runRank(kind, arguments[2], events);
    } else {
        std::cerr << "This program is started by 'ringside sweep'.\n";
        return 2;
    }
    return EXIT_SUCCESS;
}

} // namespace ringside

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
        if (strategy.byDefault) {
            machine.defaultStrategies.push_back(strategy.name);
        }
        if (strategy.sole) {
            machine.soleStrategies.push_back(strategy.name);
        }
    }
    try {
        machine.versions["mpi"] = mpiVersion();
        kind.probe(machine);
    } catch (const std::exception& error) {
        machine.obstacle = error.what();
    }
    return machine;
}

std::vector<Point> pointsAt(const Job& job, std::size_t index, const Shape& shape, Backend& backend,
                            const std::function<void(const Event&)>& report) {
    std::vector<Strategy> strategies;
    for (const std::string& name : job.strategiesAt(index)) {
        strategies.push_back(strategyNamed(backend.library(), name));
    }
    if (strategies.empty()) {
        return {};
    }
    const auto announce = [&](const std::string& strategy) { report(Working{index, strategy}); };
    announce({});
    if (!job.survey) {
        return measureShape(backend, shape, strategies, {job.plan.budgetSeconds, job.plan.trials, announce});
    }
    const std::optional<Point> refused = surveyShape(backend, shape, strategies.front());
    return refused ? std::vector{*refused} : std::vector<Point>();
}

void carryOut(const Job& job, Backend& backend, const EventChannel& events) {
    const auto report = [&](const Event& event) {
        if (backend.group().rank() == 0) {
            events.send(event);
        }
    };
    backend.group().barrier();
    const std::vector<Shape> shapes = job.plan.shapes();
    for (std::size_t index = job.firstShape; index < job.firstShape + job.wanted.size(); ++index) {
        std::ranges::for_each(pointsAt(job, index, shapes.at(index), backend, report), report);
    }
    report(Finished());
}

BackendOptions optionsFor(const WorkerKind& kind, const Job& job) {
    const Strategy& first = strategyNamed(kind.library, job.strategies.at(0));
    return {.soleStrategy = first.sole ? first.name : "",
            .survey = job.survey,
            .graphs = !job.plan.eager,
            .deadlineSeconds = job.plan.timeoutSeconds};
}

void runRank(const WorkerKind& kind, std::string_view jobText, const EventChannel& events) {
    // A rank that is stuck in a collective would otherwise outlive mpirun.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::unique_ptr<Backend> backend;
    try {
        const Job job = decodeJob(jobText);
        const BackendOptions options = optionsFor(kind, job);
        if (kind.setUp) {
            kind.setUp(options);
        }
        MpiGroup group;
        backend = kind.makeBackend(group, options);
        carryOut(job, *backend, events);
        backend->finish();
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

#include "gpu/launch/probe.h"

#include "core/sweep/messages.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace ringside {
namespace {

constexpr int probeTimeoutMs = 60'000;

Machine probe(const std::string& backend) {
    const auto blocked = [&backend](std::string obstacle) {
        return Machine{.backend = backend, .obstacle = std::move(obstacle)};
    };
    const QFileInfo worker(workerPath(backend));
    if (!worker.isExecutable()) {
        return blocked(backend == "cuda" ? "Ringside was built without the CUDA Toolkit"
                                         : worker.filePath().toStdString() + " is missing");
    }
    if (mpirunPath().isEmpty()) {
        return blocked("mpirun was not found; install Open MPI");
    }

    QProcess process;
    process.start(worker.filePath(), {"--probe"});
    if (!process.waitForFinished(probeTimeoutMs)) {
        return blocked("its worker does not answer: " + process.errorString().toStdString());
    }
    const std::optional<Event> event = decodeEvent(process.readAllStandardOutput().toStdString());
    if (const Machine* machine = event ? std::get_if<Machine>(&*event) : nullptr) {
        return *machine;
    }
    return blocked("its worker does not start: " + process.readAllStandardError().simplified().toStdString());
}

} // namespace

QString workerPath(const std::string& backend) {
    return QCoreApplication::applicationDirPath() + (backend == "cuda" ? "/ringside-worker-cuda" : "/ringside-worker");
}

QString mpirunPath() {
    return QStandardPaths::findExecutable("mpirun");
}

Machines probeMachines() {
    return {probe("host"), probe("cuda")};
}

} // namespace ringside

#include "app/console.h"
#include "core/analysis/views.h"
#include "core/data/error.h"
#include "gpu/launch/probe.h"
#include "gpu/launch/sweep_run.h"

#include <QCoreApplication>

namespace ringside {
namespace {

SweepTally measure(const Plan& plan, const Machine& machine, const std::string& folder) {
    SweepRun run(plan, machine, folder);
    QObject::connect(&run, &SweepRun::measured, [&run](const QString& outcome) {
        tell(fmt::format("[{}/{}] {}", run.tally().done(), run.tally().planned, outcome.toStdString()));
    });
    QObject::connect(&run, &SweepRun::finished, &QCoreApplication::quit);

    catchInterruptions();
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&run] {
        if (isInterrupted()) {
            run.stop();
        }
    });
    poll.start(50);
    QCoreApplication::exec();
    return run.tally();
}

void tellDeterminism(const std::string& folder) {
    const ViewResult result =
        tabulate(datasetsOf(openAndTell({.paths = {folder + "/run.json"}})), {.view = "determinism"});
    tell(result.finding);
    for (const std::string& note : result.notes) {
        tell(note);
    }
}

} // namespace

ExitStatus runSweep(const Request& request) {
    if (request.output.empty() && !request.dryRun) {
        throw Error("sweep needs a run folder: -o DIR");
    }
    QtArguments arguments(request);
    const QCoreApplication application(arguments.count(), arguments.values());
    const Machines machines = probeMachines();
    const Machine machine = chooseMachine(request.plan.backend, machines.host, machines.cuda);
    const Plan plan = resolvePlan(request.plan, machine);
    tell(explainChoice(machine, machines.cuda));
    tell(describePlan(plan));
    for (const std::string& warning : planWarnings(plan, machine)) {
        tell("warning: " + warning);
    }
    if (request.dryRun) {
        return Done;
    }

    const SweepTally tally = measure(plan, machine, request.output);
    tell(fmt::format("{} {}. Results: {}", tally.stopped ? "Stopped after" : "Finished", tally.summary(),
                     request.output));
    if (!tally.error.empty()) {
        throw Error("{}", tally.error);
    }
    if (tally.stopped) {
        return Interrupted;
    }
    if (plan.trials > 0 && tally.ok > 0) {
        tellDeterminism(request.output);
    }
    return tally.bad > 0 ? BadResult : Done;
}

} // namespace ringside

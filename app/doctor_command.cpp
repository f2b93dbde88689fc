#include "app/console.h"
#include "core/sweep/ready_report.h"
#include "gpu/launch/probe.h"
#include "gpu/launch/trial.h"

#include <QCoreApplication>

#include <iostream>

namespace ringside {

ExitStatus runDoctor(const Request& request) {
    QtArguments arguments(request);
    const QCoreApplication application(arguments.count(), arguments.values());
    Machines machines = probeMachines(request.hostfile);
    if (request.shareGpu) {
        machines.cuda = withSharedGpu(machines.cuda, {});
    }
    machines = afterTrials(machines, request.hostfile);
    if (request.json) {
        std::cout << readyReportJson(machines) << '\n';
    } else {
        std::cout << join(readyReport(machines), "\n") << "\n\n" << printable(readyVerdict(machines)) << '\n';
    }
    return Done;
}

} // namespace ringside

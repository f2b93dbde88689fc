#include "app/console.h"
#include "cli/wording.h"
#include "core/sweep/machine/ready_report.h"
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
        std::cout << readyReportJson(machines, consoleText) << '\n';
    } else {
        std::cout << join(readyReport(machines, consoleText), "\n") << "\n\n"
                  << printable(consoleText(readyVerdict(machines))) << '\n';
    }
    return Done;
}

} // namespace ringside

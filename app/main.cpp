#include "app/bundled_data.h"
#include "app/commands.h"
#include "app/console.h"
#include "cli/wording.h"
#include "core/base/allocation.h"
#include "core/base/error.h"

#include <csignal>

int main(int argc, char** argv) {
    using namespace ringside;
    keepFreedMemory();
    useBundledData();
    // Past a limit on file sizes, a write then fails as on a full disk.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    try {
        const Request request = parseCommandLine(argc, argv);
        const ExitStatus status = request.command ? request.command(request) : Done;
        flushOutput();
        return status;
    } catch (const std::exception& error) {
        tell("ringside: " + consoleText(messageOf(error)));
        return Unusable;
    }
}

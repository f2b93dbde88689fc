#include "app/commands.h"
#include "app/console.h"

int main(int argc, char** argv) {
    using namespace ringside;
    try {
        const Request request = parseCommandLine(argc, argv);
        const ExitStatus status = request.command ? request.command(request) : Done;
        flushOutput();
        return status;
    } catch (const std::exception& error) {
        tell(std::string("ringside: ") + error.what());
        return Unusable;
    }
}

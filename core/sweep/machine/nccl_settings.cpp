#include "core/sweep/machine/nccl_settings.h"

#include "core/base/numbers.h"
#include "core/catalog/nccl.h"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

namespace ringside {

bool disablesPeerAccess(const Variables& variables) {
    const auto found = variables.find(peerAccessSwitch);
    return found != variables.end() && parseNumber(found->second) == 1;
}

Names ncclConfigFiles() {
    const char* named = std::getenv("NCCL_CONF_FILE");
    // NCCL asks the user database for the home folder, and ignores HOME.
    const passwd* user = getpwuid(getuid());
    const std::string usual = user ? std::string(user->pw_dir) + "/.nccl.conf" : "";
    return without({named && *named != 0 ? named : usual, "/etc/nccl.conf"}, {""});
}

Variables ncclSettings(const Names& configFiles) {
    Variables settings;
    for (const std::string& name : ncclTuningVariables()) {
        if (const char* value = std::getenv(name.c_str())) {
            settings[name] = value;
        }
    }
    // As in NCCL, the first value of a variable holds, and a name with spaces round it is another name.
    for (const std::string& path : configFiles) {
        std::ifstream file(path);
        for (std::string line; std::getline(file, line);) {
            const std::size_t sign = line.find('=');
            if (sign != std::string::npos && isOneOf(line.substr(0, sign), ncclTuningVariables())) {
                settings.emplace(line.substr(0, sign), trim(line.substr(sign + 1)));
            }
        }
    }
    return settings;
}

} // namespace ringside
